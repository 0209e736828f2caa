// The kept runs and the spans that they make, and the notices that the latest have gone wrong.

const isCompared = runs.some((past) => !past.isFirst);
const failures = runs.filter((past) => past.failure && past.id > run.id);
const uncheckedWords = (n) => `${counted(n, "page")} could not be checked`;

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

function uncheckedWarning() {
  if (!run.crawl.unchecked) return null;
  const what = el("b", {}, `${uncheckedWords(run.crawl.unchecked)} in the last run.`);
  const link = el("a", { href: "#crawl" }, "See which");
  return el("p.warning", {}, what, " Their last good copies stand. ", link);
}

function outcome(past) {
  if (past.failure) return `Failed: ${past.failure}`;
  const found = past.changes?.tally ?? (past.isFirst ? "The first run" : "No changes");
  return past.unchecked ? `${found}; ${uncheckedWords(past.unchecked)}` : found;
}

function spanPicker(shown) {
  const link = (span) =>
    el(
      "a",
      { href: `#changes/${span.id}`, "aria-current": span === shown },
      capitalized(span.name),
    );
  return spans.length > 0 && el("nav.spans", { "aria-label": "Spans of time" }, spans.map(link));
}

/** The runs, with each stretch of those that failed alike, or found nothing new, as one. */
function historyList(shown) {
  const stretches = [];
  for (const past of runs) {
    const last = stretches.at(-1);
    if (last && !past.changes && outcome(last[0]) === outcome(past)) last.push(past);
    else stretches.push([past]);
  }
  const line = ([past, ...earlier]) => {
    const first = earlier.at(-1);
    const since = first && ` (${earlier.length + 1} runs, since ${moment(first.time)})`;
    const link = { href: `#changes/${past.id}`, "aria-current": past === shown };
    const lines = [el("b", {}, moment(past.time)), el("small", {}, outcome(past), since)];
    return el(past.failure ? "li.failed" : "li", {}, el("a", link, lines));
  };
  const list = el("ul", {}, stretches.map(line));
  return el("nav.history", { "aria-label": "Runs" }, el("h3", {}, "History"), list);
}
