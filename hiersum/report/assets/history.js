// The kept runs, and the notice that the latest have failed.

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
