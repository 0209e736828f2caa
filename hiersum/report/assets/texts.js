// The text that is searched: all topics and pages in one string, which is only made when needed.

// The first character of a line says what it is. pipeline/report_texts.py writes the last five.
const [TITLE, ADDRESS, HEADING, TEXT, CODE, MENU, TERMS] = "=/# `>~";

// Latin and Greek accents, Hebrew and Arabic vowel points and hints for breaking lines, which people
// leave out when they type. The breve of Russian й makes a letter of its own.
const ACCENTS =
  /(?<![\u0400-\u04ff])[\u0300-\u036f]+|[\u0301\u0308\u05b0-\u05bd\u064b-\u0652\xad\u2060]/g;

/** The same for any case, accents and width of characters. */
function folded(text) {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  return bare.replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("’", "'");
}

const fileName = (url) =>
  readable(
    url
      .replace(/(\/index)?(\.\w+)?\/?$/, "")
      .split("/")
      .at(-1),
  );

async function readCorpus() {
  byId("search").ariaBusy = true;
  const shards = byId("texts").textContent.split("\n").filter(Boolean);
  const bodies = new Map((await Promise.all(shards.map(inflate))).flatMap(Object.entries));
  const entries = [
    ...[...pages.values()].map((page) => ({
      page,
      title: page.title,
      head: ADDRESS + fileName(page.url),
      body: bodies.get(page.url) ?? "",
    })),
    ...[...topics.values()].map((topic) => ({
      topic,
      title: topic.name,
      head: MENU + topic.keywords.join(", "),
      body: "",
    })),
  ];
  const texts = entries.map(({ title, head, body }) =>
    folded(`\n${TITLE}${title}\n${head}\n${body}`),
  );
  const pageLength = sum(texts.slice(0, pages.size).map((text) => text.length)) / pages.size;
  let end = 0;
  entries.forEach((entry, n) => {
    entry.end = end += texts[n].length;
    entry.relativeLength = texts[n].length / pageLength;
  });
  byId("search").ariaBusy = false;
  return { entries, text: `${texts.join("")}\n` };
}

let corpusRead;
const loadCorpus = () => (corpusRead ??= readCorpus());

function searchedRemark() {
  const kept = searched.has_openings ? "title, headings, first lines" : "title";
  const which =
    searched.abridged < pages.size ? `the ${numeral(searched.abridged)} longest` : "its";
  const words =
    `To keep this file small, ${which} pages are searched only by their ${kept} and most ` +
    "frequent words. For all the text, use ";
  return remark(words, command("search"), ".");
}
