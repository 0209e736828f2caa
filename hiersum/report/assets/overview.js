// A topic's overview, whose subjects lead to their pages, and the lists of a topic's pages.

const NEWEST = 5;

const dateOf = (page) => (page.published ?? page.modified ?? "").slice(0, 10);
const pagesIn = (topic) => [...topic.pages, ...topic.children.flatMap(pagesIn)];
const newestFirst = (some) => some.toSorted((a, b) => dateOf(b).localeCompare(dateOf(a)));

function pageRow(page) {
  const { url, title } = page;
  const date = dateOf(page) && el("time", { datetime: dateOf(page) }, day(dateOf(page)));
  return el("li", {}, date, pageLink(url, title), pageBadges(url));
}

const subjectsOf = (topic) => report.subjects[topic.id] ?? [];
const subjectAddress = (topic, text) => `#${topic.id}/${encodeURIComponent(text)}`;

/** Its text, with each subject as a link. Subjects that a written text does not name follow it. */
function overviewOf(topic, choice) {
  const { text, written_by: author, sources } = topic.overview;
  const link = (subject, words) =>
    el("a", { href: subjectAddress(topic, subject), "aria-current": subject === choice }, words);
  const [pieces, others] = [[], []];
  let rest = text;
  for (const [subject, numbers] of subjectsOf(topic)) {
    const at = author === "hiersum" ? rest.toLowerCase().indexOf(subject.toLowerCase()) : -1;
    if (at < 0) others.push([link(subject, siteText(subject)), ` (${numeral(numbers.length)})`]);
    else {
      pieces.push(rest.slice(0, at), link(subject, rest.slice(at, at + subject.length)));
      rest = rest.slice(at + subject.length);
    }
  }
  const source = (url) => el("li", {}, pageLink(url, titleOf(url)));
  const byline = `Written by a model, from ${counted(sources.length, "page")}`;
  return [
    text && el("p.overview", {}, siteText([pieces, rest])),
    others.length > 0 && remark(joined(others, " · ")),
    author === "model" &&
      el(
        "div.facts",
        {},
        fold(byline, () => rows(sources, source)),
      ),
  ];
}

function subjectPages(topic, choice) {
  const numbers = subjectsOf(topic).find(([text]) => text === choice)?.[1];
  if (!numbers) return null;
  const list = newestFirst(numbers.map((number) => placed[number]));
  const title = [siteText(choice), `: ${counted(list.length, "page")}`];
  return part(title, rows(list, pageRow, ROWS.first, "ul.rows.subject"));
}

/** From all its subtopics, if most of its pages are dated. */
function newestPages(topic) {
  const dated = pagesIn(topic).filter(dateOf);
  const isDated = topic.size > NEWEST && dated.length > topic.size / 2;
  const newest = isDated ? newestFirst(dated).slice(0, NEWEST) : [];
  return part("Newest", rows(newest, pageRow, NEWEST, "ul.rows.newest"));
}
