// The treemap: the chosen topic's subtopics and pages, nested as deep as there is room to name them.

// In CSS pixels.
const HEADING = 26;
const PADDING = 4;
const GAPS = [6, 3];
const ROOM_FOR_A_NAME = { topic: 2600, page: 3300, link: 150 };
const FONT_SIZES = { least: 10, page: 13, topic: [20, 15, 13] };
const LINE_HEIGHT = 1.2;
// Area stands for pages, but a smaller share than this would be a sliver that nobody can hit.
const LEAST_SHARE = 0.025;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
const ems = (text) => ruler.measureText(text).width / 100;

/** The topic that fills the map, and the box of each topic in it. */
let drawn = { topic: null, boxes: new Map() };

const inset = ({ x, y, w, h }, by, top = by) => ({
  x: x + by,
  y: y + top,
  w: w - 2 * by,
  h: h - by - top,
});

function placed(tile, { x, y, w, h }) {
  Object.assign(tile.style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
  return tile;
}

/** Text as large as fits the box with no word broken, or else cut short. */
function fitted(text, box, largest, note) {
  const [w, h] = [box.w - 10, box.h - 6];
  if (w < 22 || h < 12) return null;
  // Lines break at spaces and hyphens, and around any CJK character but katakana.
  const widest = Math.max(1, ...text.split(/[\s\-\u3000-\u309f\u3100-\u9fff]/).map(ems));
  const size = Math.max(
    FONT_SIZES.least,
    Math.min(largest, w / widest, Math.sqrt((w * h) / ems(text) / 2.8)),
  );
  const lines = Math.floor(h / size / LINE_HEIGHT);
  const name = el("span.name", {}, siteText(text));
  name.style.cssText = `font-size: ${size}px; -webkit-line-clamp: ${Math.max(lines, 1)}`;
  const spare = h - Math.ceil((1.25 * ems(text) * size) / w) * size * LINE_HEIGHT;
  return [name, note && spare > 20 && w > 48 && el("small", {}, note)];
}

/** A topic's tile, and after it the tiles that lie on it. */
function topicTiles(topic, box, level) {
  drawn.boxes.set(topic, box);
  const inner = inset(box, PADDING, HEADING);
  const fits = inner.w > Math.min(240, ems(topic.name) * 13 + 40) && inner.h > 44 && level < 2;
  const room = fits ? inner.w * inner.h : 0;
  const opens = topic.children.length
    ? room / topic.children.length > ROOM_FOR_A_NAME.topic
    : room / topic.size > ROOM_FOR_A_NAME.page && level === 0;
  const content = opens
    ? el("span.heading", {}, siteText(topic.name), el("span.count", {}, numeral(topic.size)))
    : fitted(topic.name, box, FONT_SIZES.topic[level], counted(topic.size, "page"));
  const title = `${topic.name}, ${counted(topic.size, "page")}`;
  const attributes = {
    href: `#${topic.id}`,
    title,
    "aria-label": title,
    tabindex: level ? -1 : undefined,
  };
  const tile = el(
    `a.tile.level${level}.${opens ? "open" : "shut"}`,
    attributes,
    content,
    topicMark(topic),
  );
  tile.classList.toggle("faded", !isFound(topic));
  return [placed(tinted(tile, topic), box), opens ? innerTiles(topic, inner, level + 1) : []];
}

/** The pages of the chosen topic link to the site; deeper ones zoom to their topic. */
function pageTiles(topic, box, level) {
  const gap = GAPS[Math.min(level, 1)];
  const room = (box.w * box.h) / topic.pages.length;
  const toTopic = { href: `#${topic.id}`, tabindex: -1 };
  const tile = (text, attributes, where, found, mark) => {
    const named = el(
      "a.tile.page",
      { title: text, ...attributes },
      fitted(text, where, FONT_SIZES.page),
      mark,
    );
    named.classList.toggle("faded", !found);
    return placed(tinted(named, topic), where);
  };
  if (room < (level ? ROOM_FOR_A_NAME.page : ROOM_FOR_A_NAME.link)) {
    return tile(counted(topic.pages.length, "page"), toTopic, box, topic.pages.some(isFound));
  }
  return squarify(
    topic.pages.map(() => 1),
    inset(box, -gap / 2),
  ).map((where, n) => {
    const page = topic.pages[n];
    const link = level ? toTopic : { ...linkAttributes(page.url), tabindex: -1 };
    return tile(page.title || page.url, link, inset(where, gap / 2), isFound(page), pageMark(page));
  });
}

function innerTiles(topic, box, level) {
  const gap = GAPS[Math.min(level, 1)];
  const ownPages = { size: topic.pages.length };
  const parts = [...topic.children, ownPages]
    .filter(({ size }) => size)
    .sort((a, b) => b.size - a.size);
  const sizes = parts.map(({ size }) => Math.max(size, topic.size * LEAST_SHARE));
  return squarify(sizes, inset(box, -gap / 2)).map((cell, n) => {
    const where = inset(cell, gap / 2);
    return parts[n] === ownPages
      ? pageTiles(topic, where, level)
      : topicTiles(parts[n], where, level);
  });
}

function drawMap(topic) {
  const map = byId("map");
  const { width, height } = map.getBoundingClientRect();
  if (!width || !height) return;
  const whole = { x: 0, y: 0, w: width, h: height };
  const [before, hadFocus] = [drawn, map.contains(document.activeElement)];
  drawn = { topic, boxes: new Map() };
  const layer = el("div", { tabindex: -1 }, innerTiles(topic, whole, 0));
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

function drawTrail(topic) {
  const steps = lineage(topic).map((above) => topicLink(above));
  steps[0].replaceChildren("All topics");
  steps.at(-1).setAttribute("aria-current", "location");
  byId("trail").replaceChildren(...steps);
}
