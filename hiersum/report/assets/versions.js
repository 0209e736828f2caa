// One page over time: what each run found, and a chart for each of its prices.

const CHART = { width: 440, height: 130, margin: 30 };

/** By URL, newest first. A change to shared text counts for the pages that it names. */
const versions = Map.groupBy(
  runs.flatMap((past) => {
    const shared = (past.changes?.shared ?? []).flatMap((entry) =>
      entry.urls.map((url) => ({ url, kind: "edited", diff: [{ ...entry, first: true }] })),
    );
    return [...(past.changes?.pages ?? []), ...shared].map((page) => ({ page, past }));
  }),
  ({ page }) => page.url,
);

const versionsAddress = (url) => `#page/${encodeURIComponent(url)}`;

/** Its changes in the marked run or span, which lead to all its versions. */
function pageBadges(url) {
  const badges = kindsOf(url).map((kind) => badge(kind, url));
  const earlier =
    versions.has(url) && el("a.badge.earlier", { href: versionsAddress(url) }, "history");
  return badges.length ? badges : earlier;
}

/** Those at its former addresses too. */
function versionsOf(url, before = Infinity) {
  const own = (versions.get(url) ?? []).filter(({ past }) => past.id < before);
  const move = own.findIndex(({ page }) => page.formerUrl);
  if (move < 0) return own;
  return [...own.slice(0, move + 1), ...versionsOf(own[move].page.formerUrl, own[move].past.id)];
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A step for each change of one price, oldest first. The first begins at the run before. */
function priceChart(steps) {
  const [{ price, context, past }] = steps;
  const start = runs.find(({ id }) => id === past.changes.since)?.time;
  const points = [
    ...(price.was === null ? [] : [{ time: start ?? past.time, amount: price.was }]),
    ...steps.map(({ price, past }) => ({ time: past.time, amount: price.now })),
  ];
  const priced = points.filter(({ amount }) => amount !== null);
  if (priced.length < 2) return null;
  const { width, height, margin } = CHART;
  const scale = (values, from, to) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (value) => from + ((value - least) / (most - least || 1)) * (to - from);
  };
  const across = scale([points[0].time, run.finished].map(Date.parse), 4, width - 2 * margin);
  const x = (time) => across(Date.parse(time));
  const y = scale(
    priced.map(({ amount }) => amount),
    height - margin - 6,
    margin - 6,
  );
  const line = points.map(({ time, amount }, n) => {
    const pen = (points[n - 1]?.amount ?? null) === null ? "M" : "L";
    const end = x(points[n + 1]?.time ?? run.finished);
    return amount === null ? "" : `${pen}${x(time)} ${y(amount)}H${end}`;
  });
  const words = ({ time, amount }) => `${numeral(amount)} on ${day(time)}`;
  const dot = (point, n) => {
    const [cx, cy] = [x(point.time), y(point.amount)];
    const next = priced[n + 1];
    const hasRoom = !next || x(next.time) - cx > 24 || Math.abs(y(next.amount) - cy) > 12;
    const figure = svg("text", { x: cx + 4, y: cy - 6, class: "amount" }, numeral(point.amount));
    return svg(
      "g",
      {},
      svg("title", {}, words(point)),
      svg("circle", { cx, cy, r: 3 }),
      hasRoom ? figure : "",
    );
  };
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": priced.map(words).join(", ") },
    svg("path", { d: line.join("") }),
    ...priced.map(dot),
    svg("text", { x: 0, y: height - 4 }, day(points[0].time)),
    svg(
      "text",
      { x: width - 2 * margin, y: height - 4, "text-anchor": "middle" },
      day(run.finished),
    ),
  );
  const caption = [siteText(context ?? "Price"), price.currency && ` (${price.currency})`];
  return el("figure.chart", {}, el("figcaption", {}, caption), chart);
}

/** A price goes on from the step that ended where it begins, with the same name and currency. */
function priceCharts(found) {
  const series = [];
  for (const { page, past } of found.toReversed()) {
    for (const { price, context } of page.diff.filter((entry) => entry.price)) {
      const goesOn = (last) =>
        last.past !== past &&
        last.context === context &&
        last.price.currency === price.currency &&
        last.price.now === price.was;
      const steps = series.find((steps) => goesOn(steps.at(-1))) ?? series[series.push([]) - 1];
      steps.push({ price, context, past });
    }
  }
  return series.map(priceChart);
}

function versionsView(url = "") {
  const found = versionsOf(url);
  const title = pages.get(url)?.title || found[0]?.page.title || readable(url);
  const version = ({ page, past }) => {
    const heading = el("a", { href: `#changes/${past.id}` }, moment(past.time));
    return el("section.card", {}, el("h4", {}, heading, badge(page.kind)), whatChanged(page));
  };
  const topic = pages.get(url)?.topic;
  return [
    el("h2", {}, siteText(title)),
    remark(pages.has(url) ? pageLink(url) : readable(url), topic && [" · in ", topicPath(topic)]),
    part("Prices", priceCharts(found)),
    part("Versions", rows(found, version, ROWS.first, "div") ?? remark("No change is on record.")),
  ];
}
