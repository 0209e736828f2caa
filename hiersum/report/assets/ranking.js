// Ranking by BM25F over words, pairs and the whole phrase. retrieval/ranking.py does the same for
// the command line, and says what each weight governs.

const FIELD_WEIGHTS = {
  [TITLE]: 6,
  [ADDRESS]: 4,
  [HEADING]: 3,
  [TEXT]: 1,
  [TERMS]: 1,
  [CODE]: 0.4,
  [MENU]: 0.15,
};
const GROWS_WITH_PAGE = [TEXT, CODE, MENU];
const [SATURATION, LENGTH_PENALTY, OTHER_FORM, OPENING, FILLING] = [2.5, 0.4, 0.4, 3, 4];
const [PAIR, MINOR_PAGE] = [0.3, 0.4];
// In characters: how far apart two words are near, and the longest line that a match can fill.
const [WINDOW, SHORT_LINE] = [45, 90];
// The factor for a title that is just the query. Lower, and a page that keeps using a name beats
// the page of that name; higher, and a stub does whatever else there is.
const SAME_TITLE = 1.25;
// The factor for a topic. Higher, and it comes before the page that bears its name.
const TOPIC = 0.9;
// What lacks a word is a hit only with this share of the best score. Lower, and a common word
// lights up the whole map; higher, and one word too many loses the right page.
const PARTIAL = 0.4;

/** Where something stands in a text, in order, each place with the kind of its line. */
function placesOf({ typed, pattern, onlyInTerms }, text) {
  const places = [];
  let [start, end] = [0, -1];
  const needsEdge = isLetter(typed[0]);
  for (const { 0: spelling, index: at } of text.matchAll(pattern)) {
    if (needsEdge && isLetter(text[at - 1])) continue;
    if (at > end) [start, end] = [text.lastIndexOf("\n", at) + 2, text.indexOf("\n", at)];
    const field = text[start - 1];
    if (field !== TERMS && onlyInTerms.has(spelling)) continue;
    const filled = end - start < SHORT_LINE ? spelling.length / Math.max(end - start, 1) : 0;
    const weight =
      FIELD_WEIGHTS[field] *
      (spelling === typed || field === TERMS ? 1 : OTHER_FORM) *
      (at === start && field === TEXT ? OPENING : 1) *
      (1 + FILLING * filled);
    places.push({ at, length: spelling.length, field, weight });
  }
  return places;
}

/** Those of the first places that have one of the others close by. */
function near(places, others) {
  let next = 0;
  return places.filter(({ at, field }) => {
    while (others[next]?.at < at - WINDOW) next++;
    return field !== TERMS && others[next]?.at <= at + WINDOW;
  });
}

/** How rare something is, and the score for it of each entry that has it. */
function bm25f(places, entries) {
  const frequencies = new Map();
  let n = 0;
  for (const { at, field, weight } of places) {
    while (entries[n].end <= at) n++;
    const entry = entries[n];
    const dilution = GROWS_WITH_PAGE.includes(field)
      ? 1 + LENGTH_PENALTY * (entry.relativeLength - 1)
      : 1;
    frequencies.set(entry, (frequencies.get(entry) ?? 0) + weight / dilution);
  }
  const rarity = Math.log1p((entries.length - frequencies.size + 0.5) / (frequencies.size + 0.5));
  const scores = [...frequencies].map(([entry, f]) => [entry, (rarity * f) / (f + SATURATION)]);
  return { rarity, scores: new Map(scores) };
}

function factorOf({ page, title }, query) {
  const name = folded(title).replace(/^(\w+ )?([a-z]|\d+)\.[\d.]* /, "");
  const isMinor = page?.code === "listing" || page?.code === "utility";
  return (name === query.text ? SAME_TITLE : 1) * (page ? 1 : TOPIC) * (isMinor ? MINOR_PAGE : 1);
}

/** The entries that match, best first; what to mark in them; and the words that are nowhere. */
function rank(query, { entries, text }) {
  const located = (what) => ({ what, places: placesOf(what, text) });
  const words = query.telling.map((n) => {
    const word = located(wordInAnyForm(query.words[n]));
    return word.places.length ? word : located(wordLike(query.words[n]));
  });
  const literals = query.literals.map(located).filter(({ places }) => places.length);
  const needs = [...words, ...literals].map(({ places }) => bm25f(places, entries));

  const clauses = needs.map((need) => [1, need]);
  const add = (weight, places) => clauses.push([weight, bm25f(places, entries)]);
  query.telling.slice(1).forEach((second, n) => {
    add(PAIR, placesOf(inARow(query.words.slice(query.telling[n], second + 1)), text));
    add(PAIR, near(words[n].places, words[n + 1].places));
  });
  if (query.words.length > 1) add(1, placesOf(inARow(query.words), text));

  const met = needs.filter(({ scores }) => scores.size);
  const wholeRarity = sum(met.map(({ rarity }) => rarity));
  const hasLiterals = (entry) => needs.slice(words.length).every(({ scores }) => scores.has(entry));
  const candidates = [...new Set(met.flatMap(({ scores }) => [...scores.keys()]))];
  const wanted = candidates.some(hasLiterals) ? candidates.filter(hasLiterals) : candidates;
  const hits = wanted.map((entry) => {
    const held = met.filter(({ scores }) => scores.has(entry));
    const score = sum(clauses.map(([weight, { scores }]) => weight * (scores.get(entry) ?? 0)));
    const coverage = sum(held.map(({ rarity }) => rarity)) / wholeRarity;
    return {
      entry,
      isFull: held.length === met.length,
      score: score * coverage * factorOf(entry, query),
    };
  });
  hits.sort((a, b) => b.score - a.score);
  return {
    hits: hits
      .filter(({ isFull, score }) => isFull || score >= PARTIAL * hits[0].score)
      .map(({ entry }) => entry),
    marks: [...literals, ...words].map(({ what }) => what),
    unknown: words.filter(({ places }) => !places.length).map(({ what }) => what.typed),
  };
}
