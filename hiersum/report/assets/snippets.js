// The passage of a page that best shows why it was found.

// In characters: all of a snippet, and what it shows before its first match.
const SNIPPET = { length: 170, lead: 50 };
// What a line of this kind is worth. A heading or a menu says less of the page than a sentence.
const LINE_WORTH = { [TEXT]: 1, [HEADING]: 0.7, [CODE]: 0.6, [MENU]: 0.5 };

const placesIn = (line, marks) => marks.map((what) => placesOf(what, `\n${line}\n`));

/** The first line with the most of what is sought; a sentence rather than a few words. */
function bestLine({ body, title }, marks) {
  let best = { worth: 0 };
  for (const line of body.split("\n")) {
    if (!(line[0] in LINE_WORTH) || line.slice(1) === title) continue;
    const held = placesIn(folded(line), marks).filter((places) => places.length).length;
    const fullness = Math.min(line.length, SNIPPET.lead) / SNIPPET.lead;
    const worth = (held + 0.1) * LINE_WORTH[line[0]] * (1 + fullness);
    if (worth > best.worth) best = { worth, line };
    if (held === marks.length && line[0] === TEXT && fullness === 1) break;
  }
  return best.line;
}

/** Where the marks stand in a line as it is written, which folding may have made longer. */
function spansIn(line, marks) {
  let [text, offset] = ["", 0];
  const origins = [];
  for (const letter of line) {
    text += folded(letter);
    while (origins.length < text.length) origins.push(offset);
    offset += letter.length;
  }
  const spans = placesIn(text, marks)
    .flat()
    .map(({ at, length }) => [origins[at - 1], origins[at - 1 + length] ?? offset]);
  return spans.sort((a, b) => a[0] - b[0] || b[1] - a[1]);
}

function snippet(entry, marks) {
  const line = bestLine(entry, marks);
  if (!line) return null;
  const spans = spansIn(line, marks);
  const atWord = (at) => segmenter.segment(line).containing(at)?.index ?? line.length;
  const lead = Math.min((spans[0]?.[0] ?? 0) - SNIPPET.lead, line.length - SNIPPET.length);
  const start = lead > 1 ? atWord(lead) : 1;
  const end = atWord(start + SNIPPET.length);
  const pieces = [];
  let shown = start;
  for (const [from, to] of spans) {
    if (from < shown || to > end) continue;
    pieces.push(line.slice(shown, from), el("mark", {}, line.slice(from, (shown = to))));
  }
  const text = [
    start > 1 && "…",
    pieces,
    line.slice(shown, end).trimEnd(),
    end < line.length && "…",
  ];
  return el("p.snippet", {}, siteText(text));
}
