// The marks that the changes of one run, or of a span, put on topics and pages.

const PAGE_CHANGES = {
  added: "added",
  edited: "edited",
  relocated: "at a new address",
  moved: "moved",
  removed: "removed",
};

/** The last week, if more than one of its runs found something, or else the latest that did. */
const latestChange =
  spans.find((span) => span.id === "7d" && span.runs.length > 1 && span.changes) ??
  runs.find((past) => past.changes);
const when = (past) => (past.name ? `in the ${past.name}` : `on ${moment(past.time)}`);

/** The run whose changes are marked, and those changes by topic and by URL. */
let marked;

function markRun(past) {
  const changes = past?.changes;
  marked = {
    run: past,
    counts: rolledUp(changes?.counts ?? {}),
    newTopics: new Set(changes?.topics.new.map(({ id }) => topics.get(id))),
    pages: Map.groupBy(changes?.pages ?? [], (page) => page.url),
  };
}

function changeWords(topic) {
  const counts = marked.counts.get(topic);
  const told = Object.entries(PAGE_CHANGES).map(
    ([kind, words]) => counts[kind] && `${counted(counts[kind], "page")} ${words}`,
  );
  return [marked.newTopics.has(topic) && "New topic", ...told].filter(Boolean).join(", ");
}

/** A dot that says what changed, or nothing. */
function mark(title, isNew) {
  return title && el(isNew ? "span.mark.added" : "span.mark", { role: "img", title });
}

const topicMark = (topic) => mark(changeWords(topic), marked.newTopics.has(topic));
const kindsOf = (url) => (marked.pages.get(url) ?? []).map(({ kind }) => kind);
const badge = (kind, url) =>
  el(`a.badge.${kind}`, { href: url && versionsAddress(url) }, PAGE_CHANGES[kind]);

function pageMark({ url }) {
  const kinds = kindsOf(url);
  return mark(kinds.map((kind) => PAGE_CHANGES[kind]).join(", "), kinds.includes("added"));
}

function legend() {
  const key = (title, isNew) => el("span.key", {}, mark(title, isNew), title);
  return [key("changed", false), key("new", true)];
}

function drawLegend() {
  const past = (changeWords(root) || marked.newTopics.size) && marked.run;
  const link = past && el("a", { href: `#changes/${past.id}` }, when(past));
  byId("legend").replaceChildren(...(past ? [...legend(), link] : []));
}
