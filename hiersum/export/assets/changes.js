// What changed: the history of the runs, and for one of them what each text was and is.

// Topics, and pages of each, before the reader asks. More, and one busy topic hides the others.
const NEWS = { topics: 30, pages: 8 };

const isCompared = runs.some((past) => !past.isFirst);
const failures = runs.filter((past) => past.failure && past.id > run.id);

function failureWarning() {
  if (!failures.length) return null;
  const [last, first] = [failures[0], failures.at(-1)];
  const what =
    last === first
      ? `The last run failed, on ${moment(last.time)}.`
      : `The last ${failures.length} runs have failed, since ${moment(first.time)}.`;
  const stale = ` This report shows the site as of ${moment(run.finished)}. `;
  return el("p.warning.failed", { role: "alert" }, el("b", {}, what), stale, last.failure);
}

/** One entry of a diff. Where a sentence has both sides, the words that differ are marked. */
function difference({ was, now }) {
  const side = (pieces, tag, caption) => {
    const words = pieces.map(([text, differs]) => (differs ? el(tag, {}, text) : text));
    return pieces.length > 0 && [el("dt", {}, caption), el("dd", {}, siteText(words))];
  };
  return was.length && now.length
    ? el("dl.diff", {}, side(was, "del", "Was"), side(now, "ins", "Now"))
    : el("dl.diff.whole", {}, side(was, "del", "Gone"), side(now, "ins", "New"));
}

function diffOf({ diff, omitted }) {
  const first = diff.filter((entry) => entry.first);
  const cut = omitted > 0 && remark(`And ${counted(omitted, "more difference")}, not listed.`);
  const box = el("div", { tabindex: -1 }, first.map(difference));
  const showAll = () => {
    box.replaceChildren(el("div", {}, diff.map(difference), cut));
    box.focus();
  };
  const rest = diff.length - first.length;
  if (rest) box.append(button("more", `Show ${counted(rest, "more difference")}`, showAll));
  else if (cut) box.append(cut);
  return box;
}

function changedPage(page) {
  const [now, before] = [topics.get(page.topic), topics.get(page.formerTopic)];
  const place = (topic) => (topic ? topicLink(topic) : report.isWhole ? "no topic" : "elsewhere");
  const notes = [
    page.kind === "moved" && ["From ", place(before), " to ", place(now)],
    page.formerUrl && `Was at ${readable(page.formerUrl)}, now at ${readable(page.url)}`,
    page.formerTitle && ["Was titled “", siteText(page.formerTitle), "”"],
  ];
  const title =
    page.kind === "removed"
      ? el("span.title.gone", {}, siteText(page.title || readable(page.url)))
      : pageLink(page.url, page.title);
  const lines = notes.filter(Boolean).map((note) => el("small", {}, note));
  return el("li", {}, title, badge(page.kind), lines, diffOf(page));
}

function sharedChange(entry) {
  const sample = () => [
    rows(entry.urls, (url) => el("li", {}, pageLink(url, titleOf(url)))),
    entry.pages > entry.urls.length &&
      remark(`And ${numeral(entry.pages - entry.urls.length)} more.`),
  ];
  return el("li", {}, difference(entry), fold(`On ${counted(entry.pages, "page")}`, sample));
}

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
  if (!changeWords(topic)) return null;
  const { id, time, changes } = marked.run;
  const own = changes.pages.filter((page) => homeOf(page) === topic);
  return el(
    "section.news",
    {},
    el("h3", {}, `Changes on ${moment(time)}`),
    el("p", {}, `${changeWords(topic)}. `, el("a", { href: `#changes/${id}` }, "All changes")),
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

/** The runs, with each stretch of those that failed alike, or found nothing new, as one. */
function historyList(shown) {
  const outcome = (past) =>
    past.changes?.tally ??
    (past.failure ? `Failed: ${past.failure}` : past.isFirst ? "The first run" : "No changes");
  const stretches = [];
  for (const past of runs) {
    const last = stretches.at(-1);
    if (last && !past.changes && outcome(last[0]) === outcome(past)) last.push(past);
    else stretches.push([past]);
  }
  const line = ([past, ...earlier]) => {
    const first = earlier.at(-1);
    const span = first && `${earlier.length + 1} runs, since ${moment(first.time)}`;
    const link = past.changes
      ? { href: `#changes/${past.id}`, "aria-current": past === shown }
      : {};
    const lines = [
      el("b", {}, moment(past.time)),
      el("small", {}, outcome(past), span && ` (${span})`),
    ];
    return el(past.failure ? "li.failed" : "li", {}, el("a", link, lines));
  };
  const list = el("ul", {}, stretches.map(line));
  return el("nav.history", { "aria-label": "Runs" }, el("h3", {}, "History"), list);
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
