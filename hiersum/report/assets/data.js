// The report's data, and the indexes into it that the views share.

const byId = (id) => document.getElementById(id);

/** The value of some JSON that is in gzip and Base64. */
function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const embedded = byId("data").textContent;
const report = embedded.startsWith("{") ? JSON.parse(embedded) : await inflate(embedded);
const { tree, runs, audit, skipped, searched } = report;
const { root, run } = tree;
// Spans that hold the same runs share their changes.
const spans = report.spans.map((span) => ({
  ...span,
  changes:
    span.runs.length > 1
      ? report.netChanges[span.runs.length]
      : runs.find(({ id }) => id === span.runs[0])?.changes,
}));

// Hues of the top-level topics, in an order that sets unlike ones side by side.
const HUES = [245, 70, 165, 20, 300, 120, 205, 45, 335, 270, 95, 185];
const SHADES = [0, 9, -9, 16, -16];

const topics = new Map();
const pages = new Map(tree.unplaced.map((page) => [page.url, page]));
/** The pages of the tree in its order, by which subjects name theirs. */
const placed = [];

function indexTopic(topic, parent, hue) {
  Object.assign(topic, { parent, hue });
  topics.set(topic.id, topic);
  for (const page of topic.pages) {
    page.topic = topic;
    pages.set(page.url, page);
    placed.push(page);
  }
  topic.children.forEach((child, n) => {
    indexTopic(child, topic, parent ? hue + SHADES[n % SHADES.length] : HUES[n % HUES.length]);
  });
}

/** The root, and each topic on the way down to this one. */
function lineage(topic) {
  return topic ? [...lineage(topic.parent), topic] : [];
}

/** From counts by kind for each topic's id, to those in and below each topic. */
function rolledUp(counts) {
  const totals = new Map();
  function total(topic) {
    const parts = [counts[topic.id] ?? {}, ...topic.children.map(total)];
    return totals.set(topic, parts.reduce(addCounts, {})).get(topic);
  }
  total(root);
  return totals;
}

function addCounts(total, counts) {
  for (const [kind, n] of Object.entries(counts)) total[kind] = (total[kind] ?? 0) + n;
  return total;
}

const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

indexTopic(root, null, HUES[0]);
