// What changed in one run or in a span: in brief, and then topic by topic.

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
  const { id, changes } = marked.run;
  const own = changes.pages.filter((page) => homeOf(page) === topic);
  return el(
    "section.news",
    {},
    el("h3", {}, `Changes ${when(marked.run)}`),
    el("p", {}, `${words}. `, el("a", { href: `#changes/${id}` }, "All changes")),
    rows(own, changedPage, NEWS.pages / 2),
    newText(changes, topic, own),
  );
}

function newsByTopic(changes) {
  const told = changes.pages.filter((page) => !page.isBookkeeping);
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

function briefItem({ kind, text, urls, hasDiff }) {
  const link = (url) =>
    pages.has(url)
      ? pageLink(url, titleOf(url))
      : el("a", { href: versionsAddress(url) }, "Its old text");
  const detail =
    hasDiff && urls.length > 0 && el("a", { href: versionsAddress(urls[0]) }, "Was and now");
  const links = el("small", {}, joined([...urls.map(link), detail], " · "));
  return el("li", {}, el(`span.badge.${kind}`, {}, kind), el("div", {}, siteText(text), links));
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
  const filed = changes.pages.filter((page) => page.isBookkeeping);
  const bookkeeping = [rows(filed, changedPage, NEWS.pages), regrouping(changes)].filter(Boolean);
  const about = "Listings, pages in another topic, and the effects of settings";
  const noise = `Set aside as noise: ${counted(changes.setAside, "difference")}. See `;
  return [
    part("In brief", rows(changes.brief, briefItem, ROWS.first, "ul.brief")),
    numbers.length > 0 && figures(numbers),
    changes.sharedFirst ? [shared, byTopic] : [byTopic, shared],
    part(
      "Bookkeeping",
      bookkeeping.length > 0 && fold(about, () => bookkeeping, !changes.brief.length),
    ),
    changes.setAside > 0 && remark(noise, command("changes --all"), "."),
    unlisted(sum(Object.values(totals)) - changes.pages.length, "page"),
  ];
}

/** Which runs a span holds, and which of them went wrong. */
function spanFacts(span) {
  const included = runs.filter((past) => past.time > span.since);
  const failed = included.filter((past) => past.failure).length;
  const isCut = included.length === runs.length && !included.at(-1).isFirst;
  return [
    `${counted(included.length, "run")}, from ${moment(included.at(-1).time)} on`,
    failed && `, of which ${numeral(failed)} failed`,
    isCut ? ". Earlier ones are not on record here." : ".",
    span.runs.length > 1 && " What was undone meanwhile is left out.",
  ];
}

function runFacts(past) {
  const earlier = runs.find(({ id }) => id === past.changes?.since);
  const isLast = past === runs.find(({ changes }) => changes) && past.id < run.id;
  return [
    `Run ${past.id}, ${moment(past.time)}`,
    earlier && `, since ${moment(earlier.time)}`,
    past.changes && past.unchecked && `. ${uncheckedWords(past.unchecked)}`,
    isLast && ". No later run found a change.",
  ];
}

function changesView() {
  const past = marked.run ?? runs[0];
  const content = past.changes
    ? [el("p.facts.legend", {}, "In the tree and the map:", legend()), runChanges(past)]
    : el("p.outcome", {}, outcome(past.name ? { unchecked: run.crawl.unchecked } : past));
  const facts = remark(past.name ? spanFacts(past) : runFacts(past));
  const body = el("div", {}, el("h2", {}, "Changes"), spanPicker(past), facts, content);
  return el("div.beside", {}, body, historyList(past));
}
