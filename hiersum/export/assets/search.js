// Search over the topics' names and keywords, and the pages' titles.

const MOST_RESULTS = 100;

/** Text without its case, accents and character widths. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

const searchable = [
  ...[...topics.values()].flatMap((topic) => [
    { topic, name: folded(topic.name), more: folded(topic.keywords.join(" ")) },
    ...topic.pages.map((page) => ({ topic, page, name: folded(page.title), more: "" })),
  ]),
  ...tree.unplaced.map((page) => ({ page, name: folded(page.title), more: "" })),
];

/** The pages that match and the topics that hold a match, or null when nothing is sought. */
let found = null;

const isFound = (topicOrPage) => !found || found.has(topicOrPage);

/** What holds all the words. Names come before keywords, and short names before long ones. */
function matches(query) {
  const sought = folded(query).split(/\s+/).filter(Boolean);
  const holds = (text) => sought.every((word) => text.includes(word));
  return searchable
    .filter(({ name, more }) => holds(`${name} ${more}`))
    .sort((a, b) => holds(b.name) - holds(a.name) || a.name.length - b.name.length);
}

function result({ topic, page }) {
  const where = page ? topic : topic.parent;
  const link = page ? pageLink(page.url, page.title) : topicLink(topic);
  const place = where ? ["in ", topicLink(where)] : page && "unplaced";
  return el("li", {}, link, el("small", {}, place));
}

function resultList(title, hits) {
  const rest = hits.length - MOST_RESULTS;
  const more = rest > 0 ? [el("li", {}, el("small", {}, `and ${numeral(rest)} more`))] : [];
  return part(title, [...hits.slice(0, MOST_RESULTS).map(result), ...more], "ul.rows");
}

function search(query) {
  if (byId("search").value !== query) byId("search").value = query;
  const seeking = query.trim() !== "";
  const hits = seeking ? matches(query) : [];
  const [topicHits, pageHits] = [hits.filter((hit) => !hit.page), hits.filter((hit) => hit.page)];
  const tally = `${counted(topicHits.length, "topic")}, ${counted(pageHits.length, "page")}`;
  const status = el("p.facts", { role: "status" }, hits.length ? tally : "Nothing matches.");
  byId("results").replaceChildren(
    el("div", {}, status, resultList("Topics", topicHits), resultList("Pages", pageHits)),
  );
  byId("results").hidden = !seeking;
  byId("tree").hidden = seeking;
  found = seeking ? new Set(hits.flatMap(({ topic, page }) => [page, ...lineage(topic)])) : null;
  drawMap(chosen);
  if (seeking && isPhone.matches) scrollTo(0, 0);
}

/** Enter goes to the topic of the first result. */
function onSearchKey(event) {
  // While Japanese is being typed, Enter only confirms the characters.
  if (event.key === "Enter" && !event.isComposing)
    byId("results").querySelector("a[href^='#']")?.click();
}
