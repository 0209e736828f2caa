// The detail of one topic.

const NAMERS = { model: "named by a model", user: "named in the settings" };
const sentences = new Intl.Segmenter(undefined, { granularity: "sentence" });

/** A passage may span the items of a list, so its link seeks its first sentence. */
function passageLink({ text, url }) {
  return sourceLink({ url, text: sentences.segment(text).containing(0)?.segment ?? "" });
}

function outlineNode(node) {
  const passage = el("span.passage", {}, siteText(node.text));
  if (!node.children.length) return el("li.leaf", {}, passage, passageLink(node));
  const title = `${counted(node.size, "passage")}, joined at similarity ${node.similarity.toFixed(2)}`;
  const summary = [passage, el("span.count", { title }, numeral(node.size))];
  const below = () => [passageLink(node), el("ul.outline", {}, node.children.map(outlineNode))];
  return el("li", {}, fold(summary, below));
}

function topicView(topic, subject) {
  const noun = topic === root ? "main topic" : "subtopic";
  const facts = [
    counted(topic.size, "page"),
    topic.children.length && counted(topic.children.length, noun),
    NAMERS[topic.named_by],
    el("a", { href: `#${topic.id}`, title: "A link to this topic" }, `#${topic.id}`),
  ];
  const summary = topic.summary.filter((quote) => quote.text !== topic.label.text);
  const keyword = (word) => button("keyword", siteText(word), () => seek(word));
  const topicRow = (child) => {
    const overview = child.overview.text && el("small", {}, siteText(child.overview.text));
    return el("li", {}, topicLink(child), topicMark(child), count(child.size), overview);
  };
  const isExample = topic.label.example;
  const lacking = ["summary", "outline"].filter((what) => report.trimmed[what].includes(topic.id));
  const apology = `Its ${lacking.join(" and ")} had no room in this report. `;
  return [
    el("h2", {}, siteText(topic.name)),
    remark(joined(facts, " · ")),
    overviewOf(topic, subject),
    topic.url && el("a.source.head", linkAttributes(topic.url), siteText(titleOf(topic.url))),
    subjectPages(topic, subject),
    !isExample && topic.label.text && el("div.label", {}, quotation(topic.label)),
    el("div", { id: "matching" }, matchesIn(topic)),
    topicNews(topic),
    newestPages(topic),
    isExample
      ? part("Examples from its pages", [topic.label, ...summary].map(quotation))
      : part("Summary", summary.map(quotation)),
    part("Keywords", topic.keywords.length && el("div.keywords", {}, topic.keywords.map(keyword))),
    part(capitalized(`${noun}s`), rows(topic.children, topicRow, ROWS.first, "ul.subtopics")),
    part(
      topic.children.length ? "Its own pages" : "Pages",
      rows(topic.pages, pageRow, ROWS.first, "ul.rows.pages"),
    ),
    topicFaults(topic),
    part("Outline of the text", topic.outline && el("ul.outline", {}, outlineNode(topic.outline))),
    lacking.length > 0 && part("Left out", remark(apology, trimmedHint(topic.id))),
  ];
}
