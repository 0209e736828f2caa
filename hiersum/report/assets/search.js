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

function result(entry) {
  const { page, topic } = entry;
  if (topic) {
    const where = topic.parent?.parent && [" in ", topicLink(topic.parent)];
    const facts = el("small", {}, `Topic of ${counted(topic.size, "page")}`, where);
    return tinted(el("li.topic", {}, topicLink(topic), facts), topic);
  }
  const where = page.topic ? ["in ", topicLink(page.topic)] : `Unplaced: ${page.reason}`;
  return el(
    "li",
    {},
    pageLink(page.url, page.title),
    snippet(entry, found.marks),
    el("small", {}, where),
  );
}

/** For a topic's own view. */
function matchesIn(topic) {
  if (!found || topic === root) return null;
  const own = found.hits.filter(({ page }) => lineage(page?.topic).includes(topic));
  const row = ({ page }) => el("li", {}, pageLink(page.url, page.title));
  return part(`Its pages that match “${found.query}”`, rows(own, row, FIRST_HITS / 2));
}

function findings(query, corpus) {
  const ranked = rank(parseQuery(query), corpus);
  const [all, counts] = [new Set(), new Map()];
  for (const { page, topic } of ranked.hits) {
    all.add(page);
    for (const above of lineage(topic ?? page.topic)) {
      all.add(above);
      if (page) counts.set(above, (counts.get(above) ?? 0) + 1);
    }
  }
  return { ...ranked, query, all, counts };
}

function resultList({ hits, unknown }) {
  const topicHits = hits.filter(({ topic }) => topic).length;
  const tally = [
    counted(hits.length - topicHits, "page"),
    topicHits && counted(topicHits, "topic"),
  ];
  const without = unknown.length > 0 && `. Found nowhere: ${unknown.join(", ")}`;
  return [
    el(
      "p.facts",
      { role: "status" },
      hits.length ? [joined(tally, " and "), without] : "Nothing matches.",
    ),
    searched.abridged > 0 && searchedRemark(),
    rows(hits, result, FIRST_HITS),
  ];
}

/** Show the results for what the box holds by the time that the text is read. */
async function search() {
  clearTimeout(typing);
  const corpus = byId("search").value.trim() && (await loadCorpus());
  const query = byId("search").value.trim();
  if (query === (found?.query ?? "") || (query && !corpus)) return;
  found = query ? findings(query, corpus) : null;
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
  const first = found?.hits.find(({ page, topic }) => topic ?? page.topic);
  if (event.key === "ArrowDown") byId("results").querySelector("a[href]")?.focus();
  else if (isPhone.matches)
    event.target.blur(); // Its keyboard hides the results.
  else if (first) choose(first.topic ?? first.page.topic);
}
