// The account of the crawl: what was read, what was not, and why.

// A larger group starts folded, so that hundreds of tag pages do not bury one unreadable file.
const MAX_UNFOLDED = 10;
const UNPLACED = {
  listing: "Listings, which only list other pages",
  utility: "Utility pages, such as a sign-in or a basket",
  copy: "Copies of other pages",
};

function skippedUrl({ url, state, referrer, target }) {
  const notes = [
    state === "kept" && "The last good copy stands",
    target && ["See ", pageLink(target, titleOf(target))],
    referrer && ["Linked from ", pageLink(referrer, titleOf(referrer))],
  ];
  return el("li", {}, pageLink(url), el("small", {}, joined(notes, " · ")));
}

function skippedGroup({ reason, count: size, urls }) {
  const rest = size > urls.length && [`And ${numeral(size - urls.length)} more. See `];
  const list = () => [
    rows(urls, skippedUrl),
    rest && remark(rest, command("pages --skipped"), "."),
  ];
  return fold([capitalized(reason), count(size)], list, size <= MAX_UNFOLDED);
}

/** By their reason's code, with the faults before the pages that are meant to stand outside. */
function unplacedGroups() {
  const groups = [...Map.groupBy(tree.unplaced, (page) => page.code || page.reason)];
  groups.sort(([a], [b]) => (a in UNPLACED) - (b in UNPLACED));
  return groups.map(([code, group]) => {
    const isAlike = group.every(({ reason }) => reason === group[0].reason);
    const row = ({ url, title, reason }) => {
      const notes = joined([title && readable(url), !isAlike && reason], " · ");
      return el("li", {}, pageLink(url, title), el("small", {}, notes));
    };
    const name =
      UNPLACED[code] ?? capitalized(isAlike ? group[0].reason : code.replaceAll("_", " "));
    return fold([name, count(group.length)], () => rows(group, row), group.length <= MAX_UNFOLDED);
  });
}

/** What a large site's report has no room for. */
function leftOut() {
  const lacking = ["summary", "outline"].map((what) => {
    const n = report.trimmed[what].length;
    return n > 0 && remark(`The ${what} of the ${counted(n, "smallest topic")}. `, trimmedHint());
  });
  return [lacking, searched.abridged > 0 && searchedRemark()];
}

const trimmedHint = (id = "TOPIC") => ["See ", command(`export DIR ${id} --format html`), "."];

function crawlView() {
  const { crawl } = run;
  const notes = [
    crawl.limit && `The crawl was cut short: ${crawl.limit}`,
    ...crawl.notes,
    ...run.notes,
  ];
  const omitted =
    report.omitted > 0 && remark(`Omitted in the settings: ${counted(report.omitted, "page")}.`);
  const totals = [
    ["fetched", crawl.fetched],
    ["unchanged", crawl.unchanged],
    ["skipped", sum(Object.values(crawl.skipped))],
    ["failed", sum(Object.values(crawl.failed))],
    ["unplaced", tree.unplaced.length + report.omitted],
  ];
  return [
    el("h2", {}, "Crawl"),
    remark(
      `Run ${run.id}, ${moment(run.finished)}`,
      !report.isWhole && ". Only this topic’s links are listed.",
    ),
    report.isWhole && [
      figures(totals),
      notes.filter(Boolean).map((note) => el("p.news", {}, note)),
    ],
    part(
      "Sources",
      rows(run.sources, (source) => el("li", {}, pageLink(source))),
    ),
    part(
      "Broken links and failed pages",
      skipped.filter((group) => group.failed).map(skippedGroup),
    ),
    part("Skipped", skipped.filter((group) => !group.failed).map(skippedGroup)),
    part("Unplaced pages", unplacedGroups(), omitted),
    part("Left out of this report, for its size", leftOut()),
    part(
      "Settings",
      el("p", {}, `Method ${run.method}, ${run.linkage} linkage, ${run.units} units.`),
    ),
  ];
}
