// Sharing a box among a topic's parts. Each gets room for its whole name, and those that cannot
// are gathered in one that counts them.

// In CSS pixels, and by how deep a tile lies.
const GAPS = [6, 3, 3];
const PADDING = { x: 6, y: 3, heading: 5 };
// Area stands for pages, but no tile gets less than this. Lower, and small topics go unnamed;
// higher, and they look as large as the others.
const LEAST_AREA = { topic: [9000, 3800, 3200], page: [3600, 2800, 2800] };
// A tile too small for its name grows. By more, and area misleads; by less, and it goes unnamed.
const ENLARGING = { by: 1.25, times: 5 };

const inset = ({ x, y, w, h }, by, top = by) => ({
  x: x + by,
  y: y + top,
  w: w - 2 * by,
  h: h - by - top,
});
const padded = ({ w, h }) => ({ w: w - 2 * PADDING.x, h: h - 2 * PADDING.y });

/**
 * Boxes for as many of the parts, from the first on, as can be named in them. Each part has a
 * name and a size, and `gather` makes one such of those that are left.
 */
function arranged(parts, box, level, leastArea, gather) {
  const area = box.w * box.h;
  const most = Math.min(parts.length, Math.floor(area / leastArea));
  for (let named = most; named > 0; named -= Math.ceil(named / 15)) {
    const shown = parts.slice(0, named).sort((a, b) => b.size - a.size);
    if (named < parts.length) shown.push(gather(parts.slice(named)));
    const least = (sum(shown.map(({ size }) => size)) * leastArea) / area;
    const placed = fitted(
      shown,
      shown.map(({ size }) => Math.max(size, least)),
      box,
      GAPS[level],
    );
    if (placed) return { named, placed };
  }
  return { named: 0, placed: [{ ...gather(parts), box }] };
}

/** The parts with their boxes, if a few enlargements let each hold its name. */
function fitted(parts, sizes, box, gap) {
  for (let attempt = 0; attempt <= ENLARGING.times; attempt++) {
    const boxes = squarify(sizes, inset(box, -gap / 2)).map((cell) => inset(cell, gap / 2));
    const fits = parts.map(({ name }, n) => lettering(name, padded(boxes[n]), LEAST_FONT));
    if (fits.every(Boolean)) return parts.map((part, n) => ({ ...part, box: boxes[n] }));
    sizes = sizes.map((size, n) => (fits[n] ? size : size * ENLARGING.by));
  }
  return null;
}

/** What a search has found comes first, so that it is named. */
const foundFirst = (items) => items.toSorted((a, b) => isFound(b) - isFound(a));

function arrangedPages(topic, box, level) {
  const parts = foundFirst(topic.pages).map((page) => ({ page, name: titleOf(page.url), size: 1 }));
  const gather = (rest) => ({
    name: counted(rest.length, rest.length < parts.length ? "more page" : "page"),
    size: 1,
    rest: rest.map(({ page }) => page),
  });
  return arranged(parts, box, level, LEAST_AREA.page[level], gather);
}

/** A topic's subtopics, with its own pages as one more part; or else just its pages. */
function arrangedParts(topic, box, level) {
  if (!topic.children.length) return arrangedPages(topic, box, level);
  const children = foundFirst(topic.children.toSorted((a, b) => b.size - a.size));
  const parts = children.map((child) => ({ child, name: child.name, size: child.size }));
  const size = topic.pages.length;
  const place = parts.findIndex((part) => part.size < size);
  const own = { own: topic.pages, name: counted(size, "page"), size };
  if (size) parts.splice(place < 0 ? parts.length : place, 0, own);
  const gather = (rest) => {
    const subtopics = rest.filter(({ child }) => child).length;
    return {
      name: subtopics
        ? counted(subtopics, rest.length < parts.length ? "more topic" : "topic")
        : own.name,
      size: sum(rest.map((part) => part.size)),
      rest: rest.flatMap((part) => part.own ?? part.child),
    };
  };
  return arranged(parts, box, level, LEAST_AREA.topic[level], gather);
}
