// The index of the pages' words, as retrieval/segment.py makes it. It is only built when needed.

/** The numbers of retrieval/weights.py, which says what each governs. */
const RANKING = report.ranking;
// A line's first character is its field. TERMS is what an abridged page keeps of its text.
const { TITLE, ANCHOR, ADDRESS, TEXT, ABOUT, TERMS } = report.fields;

const UNSPACED = `[${RANKING.UNSPACED}]`;
const WORD = new RegExp(
  `[[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]+|[${RANKING.SIGNS}]|${UNSPACED}`,
  "gv",
);
const ACCENTS = new RegExp(RANKING.ACCENTS, "g");

/** The same for any case, accents and width of characters. */
function folded(text) {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  return bare.replaceAll("ß", "ss").replaceAll("ς", "σ");
}

const wordsOf = (text) => folded(text).match(WORD) ?? [];
/** Each pair that a hyphen joins, as it does in "e-mail". */
const compoundsIn = (text) =>
  (text.includes("-")
    ? (text.match(/(?<![\p{L}\p{N}-])\p{L}+-\p{L}+(?![\p{L}\p{N}-])/gu) ?? [])
    : []
  )
    .map(wordsOf)
    .filter((pair) => pair.length === 2);

const fileName = (url) =>
  readable(
    url
      .replace(/(\/index)?(\.\w+)?\/?(#[^/]*)?$/, "")
      .split("/")
      .at(-1),
  );

async function readIndex() {
  byId("search").ariaBusy = true;
  const shards = byId("texts").textContent.split("\n").filter(Boolean);
  const bodies = new Map((await Promise.all(shards.map(inflate))).flatMap(Object.entries));
  const [positions, lineAt] = [new Map(), []];
  const postings = (word) => positions.get(word) ?? positions.set(word, []).get(word);

  function addLine(indexed, marked) {
    const [field, text, start] = [Number(marked[0]), marked.slice(1), lineAt.length];
    const words = wordsOf(text);
    const line = { indexed, field, text, start, length: words.length };
    for (const word of words) postings(word).push(lineAt.push(line) - 1);
    lineAt.push(line); // A gap, so that no phrase spans two lines.
    for (const [first, second] of compoundsIn(text)) {
      const place = words.findIndex((word, n) => word === first && words[n + 1] === second);
      postings(first + second).push(start + place);
    }
    indexed.length += field === ANCHOR ? 0 : words.length;
    return line;
  }

  const all = [...pages.values()].map((page) => {
    const indexed = { page, length: 0 };
    const body = bodies.get(page.url)?.split("\n").filter(Boolean) ?? [];
    const lines = [TITLE + page.title, ADDRESS + fileName(page.url), ...body];
    return Object.assign(indexed, { lines: lines.map((line) => addLine(indexed, line)) });
  });
  for (const topic of topics.values()) wordsOf(topic.name).forEach(postings);
  byId("search").ariaBusy = false;
  const meanLength = sum(all.map(({ length }) => length)) / all.length;
  return { all, positions, lineAt, meanLength: Math.max(meanLength, 1) };
}

let indexRead;
const loadCorpus = () => (indexRead ??= readIndex());

function searchedRemark() {
  const kept = searched.has_openings ? "title, headings, first lines" : "title";
  const which =
    searched.abridged < pages.size ? `the ${numeral(searched.abridged)} longest` : "its";
  const words =
    `To keep this file small, ${which} pages are searched only by their ${kept} and most ` +
    "frequent words. For all the text, use ";
  return remark(words, command("search"), ".");
}
