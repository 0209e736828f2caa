// The squarified treemap of Bruls, Huizing and van Wijk (2000).

/** A box {x, y, w, h} for each size, filling `box`. Sizes should come largest first. */
function squarify(sizes, { x, y, w, h }) {
  const scale = (w * h) / sum(sizes);
  const areas = sizes.map((size) => size * scale);
  const boxes = [];
  while (boxes.length < areas.length) {
    const upright = w > h * WIDENESS;
    const side = upright ? h : w;
    const strip = nextStrip(areas, boxes.length, side, upright);
    const thickness = sum(strip) / side;
    let along = 0;
    for (const area of strip) {
      const length = area / thickness;
      boxes.push(
        upright
          ? { x, y: y + along, w: thickness, h: length }
          : { x: x + along, y, w: length, h: thickness },
      );
      along += length;
    }
    if (upright) [x, w] = [x + thickness, w - thickness];
    else [y, h] = [y + thickness, h - thickness];
  }
  return boxes;
}

// Names fit better in boxes that are somewhat wider than square.
const WIDENESS = 1.5;

/** The areas from `start` on that share a strip: as many as improve its worst shape. */
function nextStrip(areas, start, side, upright) {
  const worst = (end) => {
    const strip = areas.slice(start, end);
    const thickness = sum(strip) / side;
    const shapes = strip.map((area) => (thickness ** 2 / area) ** (upright ? 1 : -1) / WIDENESS);
    return Math.max(...shapes.map((shape) => Math.max(shape, 1 / shape)));
  };
  let end = start + 1;
  while (end < areas.length && worst(end + 1) <= worst(end)) end += 1;
  return areas.slice(start, end);
}
