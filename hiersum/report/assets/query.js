// Reading a query, as retrieval/query.py and spelling.py do. There is no syntax to get wrong.

// The letters that stay when an ending is changed. Fewer, and "is" finds "it".
const MIN_ROOT = 3;
const QUOTES = /["“”„«»「」『』＂]/;
const isCharacter = (word) => new RegExp(`^${UNSPACED}`, "v").test(word);
const isSign = (word) => RANKING.SIGNS.includes(word);
const stopWords = new Set(searched.stop_words.map(folded));
const [FORMS, STEMS] = [searched.forms, searched.stems].map((pairs) =>
  pairs.map((pair) => pair.map(folded)),
);

const distinct = (runs) => [...new Map(runs.map((run) => [run.join(" "), run])).values()];

function parseQuery(text) {
  const [words, meant, names, quotations] = [[], [], [], []];
  text.split(QUOTES).forEach((part, n, parts) => {
    const start = words.length;
    for (const typed of part.split(/\s+/)) {
      const name = wordsOf(typed).slice(0, RANKING.MAX_WORDS - words.length);
      const isCapitals = typed === typed.toUpperCase() && typed !== typed.toLowerCase();
      for (const word of name) {
        const counts = (isCapitals && word.length > 1) || isCharacter(word) || !stopWords.has(word);
        if (counts && !isSign(word)) meant.push(words.length);
        words.push(word);
      }
      if (name.length) names.push(name);
    }
    if (n % 2 && n + 1 < parts.length && words.length > start) quotations.push(words.slice(start));
  });
  const keywords = meant.length ? meant : [...words.keys()];
  const needs = keywords.flatMap((n) => {
    const isWhole = !isCharacter(words[n]) || names.some((name) => `${name}` === words[n]);
    return isWhole ? [[words[n]]] : keywords.includes(n + 1) ? [words.slice(n, n + 2)] : [];
  });
  return {
    words,
    keywords,
    needs: distinct(needs.length ? needs : keywords.map((n) => [words[n]])),
    phrases: distinct([...names, ...quotations, words]).filter((run) => run.length > 1),
    literals: [...quotations, ...names.filter((name) => name.slice(1).some(isSign))],
    compounds: compoundsIn(text),
  };
}

/** A browser has no stemmer, so this gives the word each ending that may take its own's place. */
const variants = (word, endings) =>
  endings
    .filter(([own]) => word.endsWith(own) && word.length - own.length >= MIN_ROOT)
    .map(([own, other]) => word.slice(0, word.length - own.length) + other);

/** The letters that are added, lost, replaced or swapped between two words. */
function slips(one, other) {
  const table = [[...Array(other.length + 1).keys()]];
  for (let i = 1; i <= one.length; i++) {
    const [above, row] = [table[i - 1], (table[i] = [i])];
    for (let j = 1; j <= other.length; j++) {
      const isSwap = i > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      const replaced = isSwap
        ? table[i - 2][j - 2] + 1
        : above[j - 1] + (one[i - 1] !== other[j - 1]);
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, replaced);
    }
  }
  return table[one.length][other.length];
}

const consonants = (word) => word.replace(/(?<=.)[aeiouy]|(.)(?=\1)/g, "");

/** The site's nearest word. With no dictionary, only a long word may have other consonants. */
function nearestWord(word, { positions }) {
  if (word.length < RANKING.ONE_SLIP || /\P{L}/u.test(word)) return null;
  let best = { odds: 0 };
  for (const [other, { length: uses }] of positions) {
    if (Math.abs(other.length - word.length) > 2 || other[0] !== word[0]) continue;
    const [all, hard] = [slips(word, other), slips(consonants(word), consonants(other))];
    if (hard && word.slice(0, -1) === other.slice(0, -1)) continue; // An ending, and no slip.
    const isLong = word.length >= RANKING.TWO_SLIPS;
    const mayHaveTwo = (isLong && !hard) || word.length >= RANKING.ANY_TWO_SLIPS;
    const odds = uses ** 0.25 / RANKING.SLIP_ODDS ** (all + hard);
    if (all <= 1 + mayHaveTwo && (isLong || !hard) && odds > best.odds) best = { odds, other };
  }
  return best.other;
}
