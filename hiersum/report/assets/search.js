// The search box and its results, and what the other panes make of them.

// Hits before the reader asks for more. Each costs a snippet, at every key that is typed.
const FIRST_HITS = 20;
// In milliseconds. Shorter, and a large site is scanned for each letter; longer, and typing lags.
const TYPING_PAUSE = 90;

/** The last search: its hits, the topics and pages that are or hold one, and pages by topic. */
let found = null;
let typing;

const isFound = (topicOrPage) => found?.all.has(topicOrPage) ?? false;
const holdsFound = (topic) =>
  isFound(topic) && (topic.children.some(isFound) || topic.pages.some(isFound));

function topicResult(topic) {
  const where = topic.parent?.parent && [" in ", topicLink(topic.parent)];
  const facts = el("small", {}, `Topic of ${counted(topic.size, "page")}`, where);
  return tinted(el("li.topic", {}, topicLink(topic), facts), topic);
}

function result(indexed) {
  if (!indexed.page) return topicResult(indexed);
  const [{ page }, place] = [indexed, placeIn(indexed, found.lookup)];
  const { text, element } = place.text ? snippet(place.text, found.lookup) : {};
  const url = place.isFound ? placeOf({ text, url: page.url }) : page.url;
  const where = page.topic ? ["in ", topicLink(page.topic)] : `Unplaced: ${page.reason}`;
  const weak = place.coverage < RANKING.GOOD_COVERAGE && " · weak match";
  return el("li", {}, pageLink(url, page.title), element, el("small", {}, where, weak));
}

/** For a topic's own view. */
function matchesIn(topic) {
  if (!found || topic === root) return null;
  const own = found.hits.filter(({ page }) => lineage(page.topic).includes(topic));
  const row = ({ page }) => el("li", {}, pageLink(page.url, page.title));
  return part(`Its pages that match “${found.query}”`, rows(own, row, FIRST_HITS / 2));
}

function findings(query, index) {
  const { lookup, corrected } = understood(query, index);
  const [hits, named] = lookup.query.words.length
    ? [lookup.ranked(), lookup.namedTopics()]
    : [[], []];
  const [all, counts] = [new Set(named.flatMap(lineage)), new Map()];
  for (const { page } of hits) {
    all.add(page);
    for (const above of lineage(page.topic)) {
      all.add(above);
      counts.set(above, (counts.get(above) ?? 0) + 1);
    }
  }
  return { query, lookup, corrected, hits, named, all, counts };
}

function resultList({ hits, named, lookup, corrected }) {
  const isGood = (hit) => placeIn(hit, lookup).coverage >= RANKING.GOOD_COVERAGE;
  const unknown = lookup.query.needs.filter((_, n) => !lookup.needs[n].size);
  const tally = [counted(hits.length, "page"), named.length && counted(named.length, "topic")];
  const said = [
    !named.length && !hits.slice(0, FIRST_HITS).some(isGood) && "No page matches well",
    corrected && `Searched for “${corrected}”`,
    joined(tally, " and "),
    hits.length &&
      unknown.length &&
      `Found nowhere: ${unknown.map((run) => run.join("")).join(", ")}`,
  ];
  const all = [...named, ...hits];
  return [
    el("p.facts", { role: "status" }, all.length ? joined(said, ". ") : "Nothing matches."),
    searched.abridged > 0 && searchedRemark(),
    rows(all, result, FIRST_HITS),
  ];
}

/** Show the results for what the box holds by the time that the text is read. */
async function search() {
  clearTimeout(typing);
  const index = byId("search").value.trim() && (await loadCorpus());
  const query = byId("search").value.trim();
  if (query === (found?.query ?? "") || (query && !index)) return;
  found = query ? findings(query, index) : null;
  byId("results").replaceChildren(el("div", {}, found && resultList(found)));
  byId("results").hidden = !found;
  byId("tree").hidden = Boolean(found);
  byId("side").scrollTop = 0;
  byId("matching")?.replaceChildren(el("div", {}, matchesIn(chosen)));
  drawMap(chosen);
  if (!found) selectInTree(chosen);
  else if (isPhone.matches) scrollTo(0, 0);
}

function seek(query) {
  byId("search").value = query;
  return search();
}

function onSearchInput() {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_PAUSE);
}

/** Enter goes to the topic of the first result, and the down arrow to the results. */
async function onSearchKey(event) {
  // While Japanese is being typed, these keys only choose and confirm the characters.
  if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
  await search();
  const first = found?.named[0] ?? found?.hits.find(({ page }) => page.topic)?.page.topic;
  if (event.key === "ArrowDown") byId("results").querySelector("a[href]")?.focus();
  else if (isPhone.matches)
    event.target.blur(); // Its keyboard hides the results.
  else if (first) choose(first);
}
