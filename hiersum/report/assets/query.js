// Reading a query as people type it, into patterns. There is no syntax to get wrong.

// The words after these are ignored. More, and a pasted paragraph takes seconds.
const MAX_WORDS = 12;
// The letters that stay when an ending is changed. Fewer, and "is" finds "it".
const MIN_ROOT = 3;

// In these scripts no space says where a word ends, or in Korean where its particle begins.
const UNSPACED =
  "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005\\u3041-\\u30fc\\u3400-\\u9fff\\uac00-\\ud7a3";
const LETTER = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`;
const isLetter = RegExp.prototype.test.bind(new RegExp(LETTER, "v"));
const WORD = new RegExp(`${LETTER}+|[${UNSPACED}]+`, "gv");
const BETWEEN_WORDS = "[^\\p{L}\\p{N}\\n]{0,3}";
const QUOTES = /["“”„«»「」『』]/;

const stopWords = new Set(searched.stop_words.map(folded));
const [FORMS, STEMS] = [searched.forms, searched.stems].map((pairs) =>
  pairs.map((pair) => pair.map(folded)),
);

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

const wordsOf = (text) =>
  (text.match(WORD) ?? []).flatMap((run) => (isLetter(run) ? run : byDictionary(run)));

/** A word that the dictionary lacks comes out as lone characters, which are joined again. */
function byDictionary(run) {
  const words = [];
  let wasLone = false;
  for (const { segment } of segmenter.segment(run)) {
    const isLone = segment.length === 1 && !stopWords.has(segment);
    words.push(isLone && wasLone ? words.pop() + segment : segment);
    wasLone = isLone;
  }
  return words;
}

/** The word with each ending that may take the place of its own. */
function variants(word, endings) {
  const fitting = endings.filter(
    ([own]) => word.endsWith(own) && word.length - own.length >= MIN_ROOT,
  );
  return fitting.map(([own, other]) => word.slice(0, word.length - own.length) + other);
}

/** Something to look for: it is spelt as `typed`, or else in another way that `source` allows. */
function sought(typed, source = escaped(typed), onlyInTerms = []) {
  const end = isLetter(typed.at(-1)) ? `(?!${LETTER})` : "";
  return { typed, pattern: new RegExp(source + end, "gv"), onlyInTerms: new Set(onlyInTerms) };
}

const formsOf = (word) => [word, ...(isLetter(word) ? variants(word, FORMS) : [])];
const anyOf = (words) => `(?:${[...new Set(words)].map(escaped).join("|")})`;

function wordInAnyForm(word) {
  const forms = formsOf(word);
  const stems = variants(word, STEMS).filter((stem) => !forms.includes(stem));
  return sought(word, anyOf([...forms, ...stems]), stems);
}

/** For a word that is half typed, or whose ending the site has not taught us. */
function wordLike(word) {
  const shorter = [1, 2].map((n) => word.slice(0, -n)).filter((root) => root.length > MIN_ROOT);
  return sought(word, `(?:${[`${escaped(word)}${LETTER}*`, ...shorter.map(escaped)].join("|")})`);
}

const inARow = (words) =>
  sought(
    words.join(isLetter(words[0]) ? " " : ""),
    words.map((word) => anyOf(formsOf(word))).join(BETWEEN_WORDS),
  );

/**
 * `telling` are the places of the words that are no stop words. `literals` are meant letter for
 * letter: quotations, and names with a sign, such as max_wal_size, C++ or just ->.
 */
function parseQuery(typed) {
  const text = folded(typed).replace(/\s+/g, " ").trim();
  const words = wordsOf(text).slice(0, MAX_WORDS);
  // In capitals, it is meant: the WHERE of SQL, or the US.
  const meant = new Set(typed.match(/\b[A-Z]{2,}\b/g)?.map(folded));
  const places = [...words.keys()];
  const telling = places.filter((n) => meant.has(words[n]) || !stopWords.has(words[n]));
  const parts = text.split(QUOTES);
  const quotations = parts.filter((part, n) => n % 2 && n + 1 < parts.length);
  const names = parts.join(" ").match(/[\p{L}\p{N}]+(?:[_.][\p{L}\p{N}]+)+|\b[a-z]+[+#]+/gu) ?? [];
  const literals = (words.length ? [...quotations, ...names] : parts)
    .map((part) => part.trim())
    .filter(Boolean);
  return {
    text: parts.join("").replace(/[?!.\s]+$/, ""),
    words,
    telling: telling.length ? telling : places,
    literals: literals.slice(0, MAX_WORDS).map((literal) => sought(literal)),
  };
}
