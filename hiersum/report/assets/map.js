// The treemap of the chosen topic, and the path above it.

// The largest fonts, in CSS pixels, by how deep a tile lies.
const FONTS = { topic: [20, 15, 13], heading: [14, 12], page: [15, 12, 11] };
// A tile shows its parts only if it can name this many, or all. Fewer, and it shows little but a
// count; more, and the first screen has only the main topics.
const LEAST_NAMED = 3;

/** The topic that fills the map, and the box of each topic in it. */
let drawn = { topic: null, boxes: new Map() };

function tile(selector, attributes, topic, { x, y, w, h }, holds, ...content) {
  const element = tinted(el(`a.tile.${selector}`, attributes, content), topic);
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${w}px`,
    height: `${h}px`,
  });
  // Where nothing on the map was found, fading it all would tell nothing.
  if (holdsFound(drawn.topic)) element.classList.add(holds.some(isFound) ? "found" : "faded");
  return element;
}

function tilesOf(topic, { placed }, level) {
  // The pages of the chosen topic link to the site; deeper ones zoom to their topic.
  const toTopic = { href: `#${topic.id}`, tabindex: -1 };
  return placed.map(({ child, own, page, rest, name, box }) => {
    if (child) return topicTiles(child, box, level);
    if (own) return tilesOf(topic, arrangedPages(topic, box, level), level);
    const letters = lettering(name, padded(box), FONTS.page[level]);
    if (page) {
      const link = level ? toTopic : { ...linkAttributes(page.url), tabindex: -1 };
      return tile(
        "page",
        { ...link, title: name },
        topic,
        box,
        [page],
        lettered(letters),
        pageMark(page),
      );
    }
    const isChanged = rest.some((item) =>
      item.id ? changeWords(item) : marked.pages.has(item.url),
    );
    const content = [letters && lettered(letters), isChanged && mark("changed")];
    const others = tile("page.rest", toTopic, topic, box, rest, content);
    if (!level) others.addEventListener("click", (event) => showList(event, rest[0]));
    return others;
  });
}

/** A topic's tile, and after it the tiles that lie on it. */
function topicTiles(topic, box, level) {
  drawn.boxes.set(topic, box);
  const pagesFound = found?.counts.get(topic);
  const note = pagesFound
    ? `${numeral(pagesFound)} of ${counted(topic.size, "page")}`
    : counted(topic.size, "page");
  const title = `${topic.name}, ${note}`;
  const link = {
    href: `#${topic.id}`,
    title,
    "aria-label": title,
    tabindex: level ? -1 : undefined,
  };
  const own = (state, content) =>
    tile(`level${level}.${state}`, link, topic, box, [topic], content, topicMark(topic));

  // A heading leaves room at its side for the count and the mark, and has at most two lines.
  const mayOpen = level < (topic.children.length ? 2 : 1);
  const heading = mayOpen && lettering(topic.name, { w: box.w - 66, h: 32 }, FONTS.heading[level]);
  if (heading) {
    const inner = inset(box, GAPS[1] + 1, heading.height + 2 * PADDING.heading);
    const parts = arrangedParts(topic, inner, level + 1);
    if (parts.named >= Math.min(LEAST_NAMED, topic.children.length || topic.size)) {
      const content = el("span.heading", {}, lettered(heading), count(topic.size));
      return [own("open", content), tilesOf(topic, parts, level + 1)];
    }
  }
  const room = padded(box);
  const letters = lettering(topic.name, room, FONTS.topic[level]);
  const hasNote = lettering(
    note,
    { w: room.w, h: Math.min(room.h - letters.height, 14) },
    LEAST_FONT,
  );
  return own("shut", [lettered(letters), hasNote && el("small", {}, note)]);
}

function drawMap(topic) {
  const map = byId("map");
  const { width, height } = map.getBoundingClientRect();
  if (!width || !height) return;
  const whole = { x: 0, y: 0, w: width, h: height };
  const [before, hadFocus] = [drawn, map.contains(document.activeElement)];
  drawn = { topic, boxes: new Map() };
  const layer = el("div", { tabindex: -1 }, tilesOf(topic, arrangedParts(topic, whole, 0), 0));
  map.replaceChildren(layer);
  if (hadFocus) layer.focus({ preventScroll: true });
  if (before.topic && before.topic !== topic) {
    // Inwards, the map grows out of its old tile. Outwards, the old map shrinks into its new tile.
    const [inwards, outwards] = [before.boxes.get(topic), drawn.boxes.get(before.topic)];
    zoom(layer, outwards ?? whole, inwards ?? whole);
  }
}

/** Start with the part `from` of the layer laid on the box `onto`, and glide into place. */
function zoom(layer, from, onto) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const scale = `scale(${onto.w / from.w}, ${onto.h / from.h})`;
  const transform = `translate(${onto.x}px, ${onto.y}px) ${scale} translate(${-from.x}px, ${-from.y}px)`;
  layer.animate([{ transform, opacity: 0.3 }, {}], {
    duration: 280,
    easing: "cubic-bezier(0.2, 0.7, 0.2, 1)",
  });
}

/** The detail lists what the map has no room for. */
function showList(click, { id }) {
  click.preventDefault();
  const list = byId("detail").querySelector(id ? ".subtopics" : ".pages");
  list.closest("section").scrollIntoView({ behavior: "smooth" });
}

function drawTrail(topic) {
  const steps = lineage(topic).map((above) => topicLink(above));
  steps[0].replaceChildren("All topics");
  steps.at(-1).setAttribute("aria-current", "location");
  byId("trail").replaceChildren(...steps);
}
