// What a page's text, or a text that many pages share, was and is.

// A URL's host, or all but a file's name.
const SITE_START = /^(https?:\/\/[^/]*|file:.*)\//;

/** One entry of a diff. Where a sentence has both sides, the words that differ are marked. */
function difference({ was, now, context }) {
  const side = (pieces, tag, caption) => {
    const words = pieces.map(([text, differs]) => (differs ? el(tag, {}, text) : text));
    return pieces.length > 0 && [el("dt", {}, caption), el("dd", {}, siteText(words))];
  };
  const isSaid = [was, now].some((side) =>
    side
      .map(([text]) => text)
      .join("")
      .includes(context),
  );
  const about = context && !isSaid && el("dd.context", {}, siteText(context));
  return was.length && now.length
    ? el("dl.diff", {}, about, side(was, "del", "Was"), side(now, "ins", "Now"))
    : el("dl.diff.whole", {}, about, side(was, "del", "Gone"), side(now, "ins", "New"));
}

function diffOf({ diff, omitted }) {
  const first = diff.filter((entry) => entry.first);
  const cut = omitted > 0 && remark(`And ${counted(omitted, "more difference")}, not listed.`);
  const box = el("div", { tabindex: -1 }, first.map(difference));
  const showAll = () => {
    box.replaceChildren(el("div", {}, diff.map(difference), cut));
    box.focus();
  };
  const rest = diff.length - first.length;
  if (rest) box.append(button("more", `Show ${counted(rest, "more difference")}`, showAll));
  else if (cut) box.append(cut);
  return box;
}

function whatChanged(page) {
  const [now, before] = [topics.get(page.topic), topics.get(page.formerTopic)];
  const place = (topic) => (topic ? topicLink(topic) : report.isWhole ? "no topic" : "elsewhere");
  const notes = [
    page.kind === "moved" && ["From ", place(before), " to ", place(now)],
    page.formerUrl && `Was at ${readable(page.formerUrl)}, now at ${readable(page.url)}`,
    page.formerTitle && ["Was titled “", siteText(page.formerTitle), "”"],
  ];
  const lines = notes.filter(Boolean).map((note) => el("small", {}, note));
  const oldText = () => page.formerText.map((text) => el("p.former", {}, siteText(text)));
  return [lines, diffOf(page), page.formerText?.length > 0 && fold("What it said", oldText)];
}

function changedPage(page) {
  const title =
    page.kind === "removed"
      ? el("span.title.gone", {}, siteText(page.title || readable(page.url)))
      : pageLink(page.url, page.title);
  // A title alone may not say which page it is.
  const isNamed = page.title && !page.formerUrl;
  const path = isNamed && el("span.path", {}, readable(page.url).replace(SITE_START, "/"));
  return el("li", {}, title, badge(page.kind, page.url), path, whatChanged(page));
}

function sharedChange(entry) {
  const sample = () => [
    rows(entry.urls, (url) => el("li", {}, pageLink(url, titleOf(url)))),
    entry.pages > entry.urls.length &&
      remark(`And ${numeral(entry.pages - entry.urls.length)} more.`),
  ];
  return el("li", {}, difference(entry), fold(`On ${counted(entry.pages, "page")}`, sample));
}
