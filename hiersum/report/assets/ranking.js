// Ranking by words, step for step as retrieval/ranking.py does. Matches are a Map from each
// position to whether the word is spelt there as in the query.

// What lacks a word is a hit only with this share of the best score. Lower, and a common word
// lights up the whole map; higher, and one word too many loses the right page.
const PARTIAL = 0.4;

class Lookup {
  constructor(index, query) {
    Object.assign(this, { index, query, spellings: new Map() });
    this.found = new Map(query.words.map((word) => [word, this.matches(word)]));
    for (const pair of query.compounds.filter((pair) => pair.every((w) => this.found.has(w)))) {
      for (const [at, isExact] of this.matches(pair.join(""))) {
        pair.forEach((word, step) => this.found.get(word).set(at + step, isExact));
      }
    }
    this.needs = query.needs.map((run) => this.run(run));
    this.holders = this.needs.map((need) => this.holdersOf(need));
    this.rarities = this.needs.map((need) => this.idf(this.pagesOf(need.keys()).size));
  }

  /** A word that the site lacks may be half typed, or have an ending that it has not taught us. */
  matches(word) {
    const { positions, lineAt } = this.index;
    const forms = [word, ...variants(word, FORMS)].filter((form) => positions.has(form));
    const stems = variants(word, STEMS).filter((stem) => positions.has(stem));
    const isLike = (w) => w.startsWith(word) || (w.length > MIN_ROOT && w === word.slice(0, -1));
    if (!forms.length) for (const other of positions.keys()) if (isLike(other)) forms.push(other);
    this.spellings.set(word, new Set(forms));
    const found = new Map();
    for (const stem of stems) {
      for (const at of positions.get(stem)) if (lineAt[at].field === TERMS) found.set(at, true);
    }
    for (const form of forms) for (const at of positions.get(form)) found.set(at, form === word);
    return found;
  }

  run(words) {
    const parts = words.map((word) => this.found.get(word));
    const starts = [...parts[0].keys()].filter((at) => parts.every((part, n) => part.has(at + n)));
    return new Map(starts.map((at) => [at, parts.every((part, n) => part.get(at + n))]));
  }

  near(one, other) {
    const { lineAt } = this.index;
    const steps = Array.from({ length: 2 * RANKING.NEAR + 1 }, (_, n) => n - RANKING.NEAR);
    const isBy = (at, to) => other.has(to) && lineAt[to].indexed === lineAt[at].indexed;
    return new Map([...one].filter(([at]) => steps.some((step) => isBy(at, at + step))));
  }

  pagesOf = (places) => new Set(Array.from(places, (at) => this.index.lineAt[at].indexed));
  idf = (having) => Math.log1p((this.index.all.length - having + 0.5) / (having + 0.5));

  /** A listing repeats other pages, so it has only what is in its name, or nowhere else. */
  holdersOf(matches) {
    const lines = Array.from(matches.keys(), (at) => this.index.lineAt[at]);
    const isOwn = ({ indexed }) => indexed.page.code !== "listing";
    const counts = (line) => isOwn(line) || RANKING.NAMES_PAGE.includes(line.field);
    return new Set((lines.some(isOwn) ? lines.filter(counts) : lines).map((line) => line.indexed));
  }

  *clauses() {
    const { words, keywords, phrases } = this.query;
    for (const [word, matches] of this.found) {
      yield [keywords.some((n) => words[n] === word) ? 1 : RANKING.STOP_WORD, matches, 1];
    }
    for (const [n, second] of keywords.slice(1).entries()) {
      const run = words.slice(keywords[n], second + 1);
      yield [RANKING.PAIR, this.run(run), run.length];
      yield [RANKING.PAIR, this.near(this.found.get(run[0]), this.found.get(run.at(-1))), 2];
    }
    for (const phrase of phrases) yield [1, this.run(phrase), phrase.length];
  }

  bm25f(matches, size) {
    const frequencies = new Map();
    for (const [at, isExact] of matches) {
      const { indexed, field, start, length } = this.index.lineAt[at];
      const filled = length < RANKING.LONG_LINE ? Math.min(size / length, 1) : 0;
      const dilution = 1 + RANKING.LENGTH_PENALTY * (indexed.length / this.index.meanLength - 1);
      const count =
        (RANKING.FIELD_WEIGHTS[field === TERMS ? TEXT : field] *
          (isExact ? 1 : RANKING.OTHER_FORM) *
          (field === TEXT && at === start ? RANKING.OPENING : 1) *
          (1 + RANKING.FILLING * filled)) /
        (RANKING.GROWS_WITH_PAGE.includes(field) ? dilution : 1);
      frequencies.set(indexed, (frequencies.get(indexed) ?? 0) + count);
    }
    const idf = this.idf(frequencies.size);
    return [...frequencies].map(([indexed, f]) => [indexed, (idf * f) / (f + RANKING.SATURATION)]);
  }

  /** The indexed pages that match, best first. */
  ranked() {
    const totals = new Map();
    for (const [weight, matches, size] of this.clauses()) {
      for (const [indexed, score] of this.bm25f(matches, size)) {
        totals.set(indexed, (totals.get(indexed) ?? 0) + weight * score);
      }
    }
    let wanted = [...totals.keys()];
    for (const literal of this.query.literals) {
      const having = this.holdersOf(this.run(literal));
      if (wanted.some((page) => having.has(page))) wanted = wanted.filter((p) => having.has(p));
    }
    const rarity = (holds) => sum(this.rarities.filter((_, n) => holds(this.holders[n])));
    const known = rarity((holders) => holders.size) || 1;
    const hits = wanted.map((indexed) => {
      const coverage = rarity((holders) => holders.has(indexed)) / known;
      const factor = ["listing", "utility"].includes(indexed.page.code) ? RANKING.MINOR_PAGE : 1;
      return { indexed, coverage, score: totals.get(indexed) * coverage * factor };
    });
    hits.sort((a, b) => b.score - a.score);
    const counts = ({ coverage, score }) => coverage === 1 || score > PARTIAL * hits[0].score;
    return hits.filter(counts).map(({ indexed }) => indexed);
  }

  /** Those whose names have all of the query's keywords, the shortest name first. */
  namedTopics() {
    const wanted = this.query.keywords.map((n) => this.spellings.get(this.query.words[n]));
    const isNamed = (words) => wanted.every((forms) => words.some((word) => forms.has(word)));
    const size = ({ name }) => wordsOf(name).filter((word) => !stopWords.has(word)).length;
    const named = [...topics.values()].filter(({ name }) => isNamed(wordsOf(name)));
    return named.sort((a, b) => size(a) - size(b)).slice(0, RANKING.MAX_TOPICS);
  }
}

/** The lookup of a query, with its misspelt words replaced by the site's nearest. */
function understood(typed, index) {
  const lookup = new Lookup(index, parseQuery(typed));
  const isUnknown = (word) =>
    lookup.spellings.get(word)?.size === 0 &&
    !lookup.found.get(word)?.size &&
    !stopWords.has(word) &&
    !lookup.query.literals.flat().includes(word);
  const nearest = (word) => (isUnknown(folded(word)) && nearestWord(folded(word), index)) || word;
  const corrected = typed.replace(/[\p{L}\p{N}]+/gu, nearest);
  if (corrected === typed) return { lookup };
  return { lookup: new Lookup(index, parseQuery(corrected)), corrected };
}
