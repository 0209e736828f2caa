// Setting a name in a box. We break its lines ourselves, and so know beforehand whether it fits.

// In CSS pixels. A smaller font is hard to read; with a larger, fewer tiles can be named.
const LEAST_FONT = 11;
const LINE_HEIGHT = 1.2;
// A longer name is shortened, since it would take the room of several others.
const MAX_NAME = 110;
// A line may end after a space or a joining sign, within a very long word, or between CJK words.
const UNBROKEN = /[^\s\-_/—–]{1,24}[\s\-_/—–]*|[\s\-_/—–]+/gu;
const WITHOUT_SPACES = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]/;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
const measured = new Map();

/** The pieces that a text may break into, with their widths in ems. */
function piecesOf(text) {
  if (!measured.has(text)) {
    const letters = [...text];
    const name = letters.length > MAX_NAME ? `${letters.slice(0, MAX_NAME).join("")}…` : text;
    const pieces = WITHOUT_SPACES.test(name) ? wordsWithSigns(name) : (name.match(UNBROKEN) ?? []);
    const ems = (piece) => ruler.measureText(piece).width / 100;
    measured.set(
      text,
      pieces.map((piece) => ({ piece, width: ems(piece), inked: ems(piece.trimEnd()) })),
    );
  }
  return measured.get(text);
}

function wordsWithSigns(text) {
  const found = [];
  for (const { segment, isWordLike } of segmenter.segment(text)) {
    found.push(isWordLike || !found.length ? segment : found.pop() + segment);
  }
  return found;
}

/** The text in lines of this many ems, or null if a word is longer. */
function wrapped(text, room) {
  const lines = [];
  let used = Infinity;
  for (const { piece, width, inked } of piecesOf(text)) {
    if (inked > room) return null;
    if (used + inked > room) [used, lines[lines.length]] = [0, ""];
    lines[lines.length - 1] += piece;
    used += width;
  }
  return lines;
}

/** The largest font up to `largest` in which all the text fits, with its lines; or null. */
function lettering(text, { w, h }, largest) {
  for (let size = largest; size >= LEAST_FONT; size--) {
    const lines = wrapped(text, w / size);
    const height = lines?.length * size * LINE_HEIGHT;
    // Large letters that fill their tile look crowded.
    if (height <= (size > LEAST_FONT + 1 ? 0.7 * h : h)) return { size, lines, height };
  }
  return null;
}

function lettered({ size, lines }) {
  const name = el("span.name", {}, siteText(lines.map((line) => el("span", {}, line))));
  name.style.fontSize = `${size}px`;
  return name;
}
