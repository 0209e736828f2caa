// What one run changed, topic by topic.

// Topics, and pages of each, before the reader asks. More, and one busy topic hides the others.
const NEWS = { topics: 30, pages: 8 };

/** The new text that speaks for a topic, but for what its diffs show at once. */
function newText(changes, topic, changed) {
  const entries = changed.flatMap((page) => page.diff.filter((entry) => entry.first));
  const shown = entries.map(({ now }) => now.map(([text]) => text).join(""));
  const summary = changes.news.find(({ id }) => id === topic?.id)?.summary ?? [];
  return summary.filter(({ text }) => !shown.some((line) => line.includes(text))).map(quotation);
}

const homeOf = (page) => topics.get(page.topic ?? page.formerTopic);

/** For a topic's own view: its counts, and what happened to its own pages. */
function topicNews(topic) {
  // Shared text and unplaced pages belong to no topic, and only the whole site's tally has them.
  const words = topic === root ? marked.run?.changes.tally : changeWords(topic);
  if (!words) return null;
  const { id, time, changes } = marked.run;
  const own = changes.pages.filter((page) => homeOf(page) === topic);
  return el(
    "section.news",
    {},
    el("h3", {}, `Changes on ${moment(time)}`),
    el("p", {}, `${words}. `, el("a", { href: `#changes/${id}` }, "All changes")),
    rows(own, changedPage, NEWS.pages / 2),
    newText(changes, topic, own),
  );
}

function newsByTopic(changes) {
  const told = changes.pages.filter((page) => page.kind !== "moved");
  const groups = Map.groupBy(told, homeOf);
  const order = new Set([...changes.news.map(({ id }) => topics.get(id)), ...groups.keys()]);
  const section = (topic) => {
    const changed = groups.get(topic);
    const heading = el("h4", {}, topic ? topicPath(topic) : "Outside the tree");
    const quotes = newText(changes, topic, changed.slice(0, NEWS.pages));
    const card = el("section.card", {}, heading, rows(changed, changedPage, NEWS.pages), quotes);
    return tinted(card, topic ?? root);
  };
  return rows(
    [...order].filter((topic) => groups.has(topic)),
    section,
    NEWS.topics,
    "div",
  );
}

function regrouping(changes) {
  const events = ["new", "gone", "split", "merged"].flatMap((how) =>
    changes.topics[how].map((topic) => ({ how, topic })),
  );
  const event = ({ how, topic }) => {
    const into = topic.into && el("small", {}, "into ", joined(topic.into.map(topicLink), ", "));
    return el("li", {}, topicLink(topic), el(`span.badge.${how}`, {}, how), into);
  };
  return rows(events, event);
}

function runChanges({ changes }) {
  const totals = Object.values(changes.counts).reduce(addCounts, {});
  const numbers = Object.entries(PAGE_CHANGES)
    .filter(([kind]) => totals[kind])
    .map(([kind, words]) => [`${totals[kind] === 1 ? "page" : "pages"} ${words}`, totals[kind]]);
  if (changes.sharedCount) numbers.push(["in shared text", changes.sharedCount]);
  const unlisted = (n, noun) =>
    n > 0 &&
    remark(`Left out: ${counted(n, noun)}, of the least weight. See `, command("changes"), ".");
  const shared = part(
    "Text that many pages share",
    rows(changes.shared, sharedChange, NEWS.pages),
    unlisted(changes.sharedCount - changes.shared.length, "change"),
  );
  const byTopic = part("By topic", newsByTopic(changes));
  const moved = changes.pages.filter((page) => page.kind === "moved");
  return [
    numbers.length > 0 && figures(numbers),
    changes.sharedFirst ? [shared, byTopic] : [byTopic, shared],
    part("Moved to another topic", rows(moved, changedPage, NEWS.pages)),
    part("Topics", regrouping(changes)),
    unlisted(sum(Object.values(totals)) - changes.pages.length, "page"),
  ];
}

function changesView() {
  const past = marked.run;
  const earlier = past && runs.find(({ id }) => id === past.changes.since);
  const since = earlier && `, since ${moment(earlier.time)}`;
  const quiet = past && past === latestChange && past.id < run.id;
  const content = past && [
    remark(
      `Run ${past.id}, ${moment(past.time)}`,
      since,
      quiet && ". Nothing has changed after it.",
    ),
    el("p.facts.legend", {}, "In the tree and the map:", legend()),
    runChanges(past),
  ];
  const body = el("div", {}, el("h2", {}, "Changes"), content || remark("Nothing has changed."));
  return el("div.beside", {}, body, historyList(past));
}
