// The detail of one topic.

function outlineNode(node) {
  const passage = el("span.passage", {}, siteText(node.text));
  if (!node.children.length) return el("li.leaf", {}, passage, sourceLink(node));
  const title = `${counted(node.size, "passage")}, joined at similarity ${node.similarity.toFixed(2)}`;
  const summary = [passage, el("span.count", { title }, numeral(node.size))];
  const below = () =>
    el("div", {}, sourceLink(node), el("ul.outline", {}, node.children.map(outlineNode)));
  return el("li", {}, fold(summary, below));
}

function keywordButton(keyword) {
  const button = el("button", { type: "button", title: "Search for this" }, siteText(keyword));
  button.addEventListener("click", () => search(keyword));
  return button;
}

function topicView(topic) {
  const facts = [
    counted(topic.size, "page"),
    topic.children.length &&
      counted(topic.children.length, topic === root ? "main topic" : "subtopic"),
  ];
  const permalink = el(
    "a",
    { href: `#${topic.id}`, title: "A link to this topic" },
    `#${topic.id}`,
  );
  const summary = topic.summary.filter((quote) => quote.text !== topic.label.text);
  const pageRow = ({ url, title }) => el("li", {}, pageLink(url, title), pageBadges(url));
  return [
    el("h2", {}, siteText(topic.name)),
    el(
      "p.facts",
      {},
      facts.filter(Boolean).map((fact) => `${fact} · `),
      permalink,
    ),
    el("div.label", {}, quotation(topic.label)),
    topicNews(topic),
    part("Summary", summary.map(quotation)),
    part("Keywords", topic.keywords.map(keywordButton), "div.keywords"),
    part(topic.children.length ? "Its own pages" : "Pages", topic.pages.map(pageRow), "ul.rows"),
    part("Outline of the text", topic.outline ? [outlineNode(topic.outline)] : [], "ul.outline"),
  ];
}
