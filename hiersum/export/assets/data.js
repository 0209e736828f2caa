// The report's data, and the indexes into it that the views share.

const { tree, changes, skipped } = JSON.parse(document.getElementById("data").textContent);
const { root, run } = tree;

// Hues of the top-level topics, in an order that sets unlike ones side by side.
const HUES = [245, 70, 165, 20, 300, 120, 205, 45, 335, 270, 95, 185];
const PAGE_CHANGES = ["added", "edited", "moved", "removed"];

const topics = new Map();
const titles = new Map(tree.unplaced.map((page) => [page.url, page.title]));
const pageChanges = new Map();

function indexTopic(topic, parent, hue) {
  Object.assign(topic, { parent, hue, changed: {} });
  topics.set(topic.id, topic);
  for (const page of topic.pages) titles.set(page.url, page.title);
  topic.children.forEach((child, n) => {
    const shade = hue + [0, 9, -9, 16, -16][n % 5];
    indexTopic(child, topic, parent ? shade : HUES[n % HUES.length]);
  });
}

/** The root, and each topic on the way down to this one. */
function lineage(topic) {
  return topic ? [...lineage(topic.parent), topic] : [];
}

/** Count each changed page in its topic and in all the topics above. */
function indexChanges() {
  for (const kind of PAGE_CHANGES) {
    for (const page of changes.pages[kind]) {
      pageChanges.set(page.url, [...(pageChanges.get(page.url) ?? []), kind]);
      for (const topic of lineage(topics.get(page.topic ?? page.former_topic))) {
        topic.changed[kind] = (topic.changed[kind] ?? 0) + 1;
      }
    }
  }
  for (const { id } of changes.topics.new) {
    if (topics.has(id)) topics.get(id).isNew = true;
  }
}

indexTopic(root, null, HUES[0]);
if (changes) indexChanges();
