// Links to topics, to pages, and to the place of a quotation on its page.

// A served page may not open a file, so there a link to one would only seem broken.
const isServed = location.protocol !== "file:";
const LINKABLE = isServed ? /^https?:/i : /^(https?|file):/i;
// The words at a quotation's end by which it is found if a line break parts it. Fewer, and another
// sentence with that ending is marked too; more, and they are apt to hold two breaks.
const ENDING_WORDS = 12;

/** A URL as people read it. What would change its meaning, or cannot be seen, stays escaped. */
function readable(url) {
  const letters = (escapes) => {
    const bytes = Uint8Array.from(escapes.slice(1).split("%"), (hex) => parseInt(hex, 16));
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    return /[\p{C}\ufffd]|[^\S ]/u.test(text) ? escapes : text;
  };
  return url
    .replace(/(?<=^\w+:\/\/)[^/]*xn--[^/]*/, (host) => report.hosts[host] ?? host)
    .replace(/(?:%[89A-F][0-9A-F]|%20)+/gi, letters);
}

const titleOf = (url) => pages.get(url)?.title || readable(url);

function linkAttributes(url) {
  const title = readable(url.split(":~:")[0].replace(/#$/, ""));
  return LINKABLE.test(url) ? { href: url, title, target: "_blank", rel: "noopener" } : { title };
}

const pageLink = (url, title) => el("a", linkAttributes(url), siteText(title || readable(url)));

/** A topic that is gone, or outside this report, has a name but no link. */
function topicLink({ id, name }) {
  return el("a", { href: topics.has(id) ? `#${id}` : undefined }, siteText(name));
}

/** The way down to a topic, from below the root. */
function topicPath(topic) {
  return joined(
    lineage(topic)
      .slice(topic === root ? 0 : 1)
      .map(topicLink),
    " › ",
  );
}

/** A URL that opens at a quotation: at its page in a PDF, and otherwise by a text fragment. */
function placeOf({ text, url, anchor, description }) {
  const file = url.split("#")[0];
  if (anchor) return `${file}#${anchor}`;
  if (description || /\.(pdf|docx|pptx|odt|epub|rtf)$/i.test(file)) return url;
  // The fragment may be a script's route, which must stay.
  return `${url}${url === file ? "#" : ""}:~:${textDirectives(text).join("&")}`;
}

/**
 * The whole text, since its first words may begin another sentence too. No term of a directive
 * can span a <br>, and we do not know where one is, so more directives allow for one in each place.
 */
function textDirectives(text) {
  const starts = [...segmenter.segment(text)].filter((s) => s.isWordLike).map((s) => s.index);
  const term = (from, to) => encodeURIComponent(text.slice(from, to).trim()).replaceAll("-", "%2D");
  const [ending, ...gaps] = starts.slice(-ENDING_WORDS);
  const directives = [term(0), term(ending)];
  directives.push(...gaps.map((gap) => `${term(ending, gap)}-,${term(gap)}`));
  // Verse and addresses have many breaks, which fall after a comma or before a capital.
  const lines = starts.filter((at) => /^(\p{P}\s*|.\s\p{Lu})/u.test(text.slice(at - 2, at + 1)));
  const [a, b, c] = [0, ...lines].slice(-3);
  if (c) directives.push(`${term(a, b)}-,${term(b, c)},-${term(c)}`);
  return [...new Set(directives)].map((directive) => `text=${directive}`);
}

function sourceLink(quote) {
  const page = quote.anchor?.match(/^page=(\d+)/)?.[1];
  const where = [
    quote.description && "The description of ",
    siteText(titleOf(quote.url)),
    page && `, p. ${page}`,
  ];
  return el("a.source", linkAttributes(placeOf(quote)), where);
}

const quotation = (quote) =>
  quote.text && el("blockquote", {}, el("p", {}, siteText(quote.text)), sourceLink(quote));

function fileWarning() {
  const hasFiles = isServed && [...pages.keys()].some((url) => url.startsWith("file:"));
  const words =
    "Pages that were read from a folder are not linked, since a browser lets no served page open " +
    "a file. To follow them, open this report from the disk that holds them.";
  return hasFiles && el("p.warning", {}, words);
}
