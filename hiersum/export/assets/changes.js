// What changed since the last run: the marks on topics and pages, and the view that lists it all.

function changeWords(topic) {
  const counts = Object.entries(topic.changed).map(([kind, n]) => `${counted(n, "page")} ${kind}`);
  return [topic.isNew && "New topic", ...counts].filter(Boolean).join(", ");
}

/** A dot that says what changed, or nothing. */
function mark(title, isNew) {
  return title && el(isNew ? "span.mark.added" : "span.mark", { role: "img", title });
}

const topicMark = (topic) => mark(changeWords(topic), topic.isNew);

function pageMark({ url }) {
  const kinds = pageChanges.get(url) ?? [];
  return mark(kinds.join(", "), kinds.includes("added"));
}

function pageBadges(url) {
  return (pageChanges.get(url) ?? []).map((kind) => el(`span.badge.${kind}`, {}, kind));
}

/** For a topic's own view: its counts, a summary of its new text, and the pages that it lost. */
function topicNews(topic) {
  if (!changeWords(topic)) return null;
  const summary = changes.topics.changed.find(({ id }) => id === topic.id)?.summary ?? [];
  const removed = changes.pages.removed.filter((page) => page.former_topic === topic.id);
  return el(
    "section.news",
    {},
    el("h3", {}, `Since run ${changes.since}`),
    el("p", {}, `${changeWords(topic)}.`),
    summary.map(quotation),
    removed.map((page) => el("p", {}, siteText(page.title || page.url), pageBadges(page.url))),
  );
}

function changedPage(page, kind) {
  const [now, before] = [topics.get(page.topic), topics.get(page.former_topic)];
  const [from, to] = kind === "moved" ? [before, now] : [null, now ?? before];
  const where = [from && [topicLink(from), " → "], to && topicLink(to)];
  return el("li", {}, pageLink(page.url, page.title), el("small", {}, where));
}

function changedTopic(topic) {
  const into = topic.into?.map((other, n) => [n ? ", " : "into ", topicLink(other)]);
  return el("li", {}, topicLink(topic), into && el("small", {}, into));
}

function changesView() {
  const { pages, topics: regrouped } = changes;
  const news = regrouped.changed
    .filter((topic) => topic.summary.length)
    .map((topic) => [el("h4", {}, topicLink(topic)), topic.summary.map(quotation)]);
  const headings = {
    new: "New topics",
    gone: "Topics gone",
    split: "Topics split",
    merged: "Topics merged",
  };
  const parts = [
    part("New text, by topic", news),
    ...Object.entries(headings).map(([kind, heading]) =>
      part(heading, regrouped[kind].map(changedTopic), "ul.rows"),
    ),
    ...PAGE_CHANGES.map((kind) =>
      part(
        `Pages ${kind}`,
        pages[kind].map((page) => changedPage(page, kind)),
        "ul.rows",
      ),
    ),
  ];
  return [
    el("h2", {}, "Changes"),
    el("p.facts", {}, `From run ${changes.since} to run ${changes.run}, ${moment(changes.time)}`),
    figures(PAGE_CHANGES.map((kind) => [kind, pages[kind].length])),
    parts.some(Boolean) ? parts : el("p", {}, "Nothing has changed."),
  ];
}
