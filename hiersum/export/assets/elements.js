// The pieces that the views are made of. Text only ever enters the page as text nodes.

const LINKABLE = /^(https?|file):/i;
const FRAGMENT_WORDS = 7;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

const byId = (id) => document.getElementById(id);

/** An element from "tag.class.class". Attributes and children that are missing are left out. */
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function tinted(element, topic) {
  element.style.setProperty("--hue", topic.hue);
  element.classList.add("tinted");
  element.classList.toggle("neutral", topic === root);
  return element;
}

/** The site's own words, marked so that they get its language's glyphs and line breaks. */
const siteText = (text) => el("span.text", { lang: run.language, dir: "auto" }, text);
const numeral = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const titleOf = (url) => titles.get(url) || url;
const words = (text) => [...segmenter.segment(text)].filter((piece) => piece.isWordLike);

function moment(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

function linkAttributes(url) {
  return LINKABLE.test(url) ? { href: url, target: "_blank", rel: "noopener" } : {};
}

const pageLink = (url, title) => el("a", linkAttributes(url), siteText(title || url));

/** A topic that is gone, or outside this report, has a name but no link. */
function topicLink({ id, name }) {
  return el("a", { href: topics.has(id) ? `#${id}` : undefined }, siteText(name));
}

/** A URL with a text fragment, so that the browser scrolls to the quotation and marks it. */
function placeOf({ text, url }) {
  const found = words(text);
  const [head, tail] = [found[FRAGMENT_WORDS - 1], found.at(-FRAGMENT_WORDS)];
  const ends =
    found.length > 2 * FRAGMENT_WORDS
      ? [text.slice(0, head.index + head.segment.length), text.slice(tail.index)]
      : [text];
  const terms = ends.map((end) => encodeURIComponent(end).replaceAll("-", "%2D"));
  return `${url.split("#")[0]}#:~:text=${terms.join(",")}`;
}

function sourceLink(quote) {
  return el("a.source", linkAttributes(placeOf(quote)), siteText(titleOf(quote.url)));
}

const quotation = (quote) =>
  el("blockquote", {}, el("p", {}, siteText(quote.text)), sourceLink(quote));

/** A titled part of a view, or nothing if it would be empty. */
function part(title, items, selector = "div") {
  return items.length > 0 && el("section", {}, el("h3", {}, title), el(selector, {}, items));
}

/** A <details> whose content is only made once it is opened. */
function fold(summary, content, open = false) {
  const details = el("details", { open: open ? "" : undefined }, el("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}

/** A row of large numbers, from pairs of a caption and a number. */
function figures(pairs) {
  const figure = ([caption, n]) => el("li", {}, el("b", {}, numeral(n)), ` ${caption}`);
  return el("ul.figures", {}, pairs.map(figure));
}
