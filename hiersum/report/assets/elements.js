// The pieces that the views are made of. Text only ever enters the page as text nodes.

// Rows of a list before it asks, and for each asking. More make a large site's views slow to draw.
const ROWS = { first: 50, more: 200 };

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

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

function button(selector, content, onClick) {
  const element = el(`button.${selector}`, { type: "button" }, content);
  element.addEventListener("click", () => onClick(element));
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
const numeral = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const count = (number) => el("span.count", {}, numeral(number));
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const remark = (...content) => el("p.facts", {}, content);
const command = (words) => el("code", {}, `hiersum ${words}`);

/** The parts that are there, with `between` between them. */
const joined = (parts, between) => parts.filter(Boolean).map((part, n) => [n && between, part]);

const timeFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const moment = (time) => timeFormat.format(new Date(time));
const dayFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
/** A date without a time is the same day everywhere. */
const day = (time) => dayFormat.format(new Date(time.includes("T") ? time : `${time}T00:00`));

/** A titled part of a view, or nothing if it would be empty. */
function part(title, ...content) {
  const filling = content.flat(Infinity).filter(Boolean);
  return filling.length > 0 && el("section", {}, el("h3", {}, title), filling);
}

/** A list that makes the element of an item only once the reader asks to see that far. */
function rows(items, make, first = ROWS.first, selector = "ul.rows") {
  if (!items.length) return null;
  const list = el(selector, {});
  const more = button("more", "", () => {
    const next = extend(ROWS.more);
    next.tabIndex = -1;
    next.focus();
  });
  function extend(by) {
    const start = list.children.length;
    list.append(...items.slice(start, start + by).map(make));
    const left = items.length - list.children.length;
    more.textContent = `Show ${numeral(Math.min(left, ROWS.more))} more`;
    if (left > ROWS.more) more.append(` of ${numeral(left)}`);
    if (!left) more.remove();
    return list.children[start];
  }
  const whole = el("div", {}, list, more);
  extend(items.length <= first + 2 ? items.length : first);
  return whole;
}

/** A <details> whose content is only made once it is opened. */
function fold(summary, content, open = false) {
  const details = el("details", {}, el("summary", {}, summary));
  const fill = () => details.append(el("div", {}, content()));
  if (open) fill();
  else details.addEventListener("toggle", fill, { once: true });
  details.open = open;
  return details;
}

/** A row of large numbers, each from a caption, a number and perhaps the attributes of a link. */
function figures(entries) {
  const figure = ([caption, n, link]) =>
    el("li", {}, el(link ? "a" : "span", link ?? {}, el("b", {}, numeral(n)), ` ${caption}`));
  return el("ul.figures", {}, entries.map(figure));
}
