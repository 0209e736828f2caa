// The account of the crawl: what was read, what was not, and why.

const sum = (counts) => Object.values(counts).reduce((total, n) => total + n, 0);

function skippedUrl({ url, state, referrer }) {
  const notes = [
    state === "kept" && "The last good copy stands. ",
    referrer && ["Linked from ", pageLink(referrer, titleOf(referrer))],
  ];
  return el("li", {}, pageLink(url), el("small", {}, notes));
}

function skippedGroup({ reason, count, urls }) {
  const rest = count > urls.length && el("li", {}, `and ${numeral(count - urls.length)} more`);
  const list = () => el("ul.rows", {}, urls.map(skippedUrl), rest);
  return fold([reason, el("span.count", {}, numeral(count))], list, count <= 10);
}

function unplacedPage({ url, title, reason }) {
  return el("li", {}, pageLink(url, title), el("small", {}, reason));
}

function crawlView() {
  const { crawl } = run;
  const notes = [
    crawl.limit && `The crawl was cut short: ${crawl.limit}`,
    ...crawl.notes,
    ...run.notes,
  ];
  return [
    el("h2", {}, "Crawl"),
    el("p.facts", {}, `Run ${run.id}, ${moment(run.finished)}`),
    figures([
      ["fetched", crawl.fetched],
      ["unchanged", crawl.unchanged],
      ["skipped", sum(crawl.skipped)],
      ["failed", sum(crawl.failed)],
      ["unplaced", tree.unplaced.length],
    ]),
    notes.filter(Boolean).map((note) => el("p.news", {}, note)),
    part(
      "Sources",
      run.sources.map((source) => el("li", {}, pageLink(source))),
      "ul.rows",
    ),
    part(
      "Broken links and failed pages",
      skipped.filter((group) => group.failed).map(skippedGroup),
    ),
    part("Skipped", skipped.filter((group) => !group.failed).map(skippedGroup)),
    part("Unplaced pages", tree.unplaced.map(unplacedPage), "ul.rows"),
    part("Settings", [`Method ${run.method}, ${run.linkage} linkage, ${run.units} units.`], "p"),
  ];
}
