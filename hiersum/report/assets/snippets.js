// The place on a page that answers a query, as retrieval/snippets.py finds it by words.

// In characters: all of a snippet, and what it shows before its first match.
const SNIPPET = { length: 170, lead: 50 };

/** The best line, and the largest share of the query that one holds with what is around it. */
function placeIn(indexed, { needs, rarities, index }) {
  const isHead = ({ field }) => [TITLE, ADDRESS, ANCHOR, ABOUT].includes(field);
  const [own, around] = [new Map(), new Map()];
  const add = (to, lines, share) =>
    lines.forEach((line) => to.set(line, (to.get(line) ?? 0) + share));
  let inHead = 0;
  needs.forEach((need, n) => {
    const share = rarities[n] / sum(rarities);
    const places = [...need.keys()].filter((at) => index.lineAt[at].indexed === indexed);
    const lines = new Set(places.map((at) => index.lineAt[at]));
    if (!lines.has(indexed.lines[0])) add(own, lines, share);
    const by = (at) => index.lineAt.slice(Math.max(at - RANKING.AROUND, 0), at + RANKING.AROUND);
    if ([...lines].some(isHead)) inHead += share;
    else add(around, new Set(places.flatMap((at) => [...new Set(by(at))])), share);
  });
  let [best, most] = [{ score: -1 }, 0];
  for (const line of indexed.lines) {
    most = Math.max(most, around.get(line) ?? 0);
    if (isHead(line) || line.field === TERMS || indexed.page.title.includes(line.text)) continue;
    const fullness = Math.min(line.text.length / SNIPPET.length, 1);
    const found = (own.get(line) ?? 0) + (around.get(line) ?? 0) / 2;
    const score = found + ((line.field === TEXT) + fullness) / 8;
    if (score > best.score) best = { score, line };
  }
  return { text: best.line?.text, isFound: own.has(best.line), coverage: inHead + most };
}

/** A piece of a line, and that as an element with the query's words marked. */
function snippet(line, { query, spellings }) {
  const wanted = new Set(query.keywords.flatMap((n) => [...spellings.get(query.words[n])]));
  const marks = [...line.matchAll(WORD)].filter(([word]) => wanted.has(folded(word)));
  const atWord = (at) => segmenter.segment(line).containing(at)?.index ?? line.length;
  const lead = Math.min((marks[0]?.index ?? 0) - SNIPPET.lead, line.length - SNIPPET.length);
  const start = atWord(Math.max(lead, 0));
  const end = atWord(start + SNIPPET.length);
  const pieces = [start > 0 && "…"];
  let shown = start;
  for (const { 0: word, index: at } of marks) {
    if (at < shown || at + word.length > end) continue;
    pieces.push(line.slice(shown, at), el("mark", {}, word));
    shown = at + word.length;
  }
  pieces.push(line.slice(shown, end).trimEnd(), end < line.length && "…");
  return { text: line.slice(start, end).trim(), element: el("p.snippet", {}, siteText(pieces)) };
}
