// What the site's owner would want to mend: one kind of fault by topic, or all of one topic's.

// Faults whose detail says no more than their name and their related pages do.
const SAID_BY_NAME = /duplicate$|^overlap$|^orphan$|^missing_/;
const ABOUT_LINKS = ["broken_link", "redirect", "duplicate"];
// Findings of a topic, and pages of a finding, before the reader asks. More hide the next one.
const FINDINGS = { topics: 30, each: 8, related: 4 };

const faultTotals = audit?.counts[""] ?? {};
const faultsBelow = (topic) => audit?.counts[topic.id] ?? {};
const faultsIn = (counts) => Object.keys(report.faults).filter((code) => counts[code]);
const faultWords = (code, n) => counted(n, report.faults[code]);

function relatedPage({ code }, { url, text }) {
  if (code === "broken_link") {
    return el("li", {}, "on ", pageLink(url, titleOf(url)), text && [": “", siteText(text), "”"]);
  }
  const lead = { duplicate: "same as ", near_duplicate: "nearly the same as ", overlap: "with " };
  const address = code in lead && text && ` ${readable(url)}`;
  return el("li", {}, lead[code] ?? "and ", pageLink(url, code in lead && text), address);
}

function finding(found) {
  const title = !ABOUT_LINKS.includes(found.code) && pages.get(found.url)?.title;
  const details = [title && readable(found.url), !SAID_BY_NAME.test(found.code) && found.detail];
  const related = ["redirect", "misfiled"].includes(found.code) ? [] : found.related;
  return el(
    "li",
    {},
    pageLink(found.url, title),
    el("small", {}, joined(details, " · ")),
    rows(related, (page) => relatedPage(found, page), FINDINGS.related, "ul.related"),
    found.unlisted > 0 && remark(`And ${counted(found.unlisted, "more page")}.`),
  );
}

function findingsByTopic(findings, total) {
  const section = ([id, own]) => {
    const topic = topics.get(id);
    const heading = el("h4", {}, topic ? topicPath(topic) : "Outside the tree");
    const card = el("section.card", {}, heading, rows(own, finding, FINDINGS.each));
    return tinted(card, topic ?? root);
  };
  const groups = [...Map.groupBy(findings, (found) => found.topic_id)];
  const cut = `${numeral(findings.length)} of these ${numeral(total)} are listed here. For all, see `;
  return [
    total > findings.length && remark(cut, command("audit"), "."),
    rows(groups, section, FINDINGS.topics, "div"),
  ];
}

/** `choice` is the code of a fault or the id of a topic. Without one, the gravest fault is shown. */
function auditView(choice) {
  const topic = topics.get(choice);
  const counts = topic ? faultsBelow(topic) : faultTotals;
  const codes = faultsIn(counts);
  const shown = topic ? codes : codes.includes(choice) ? [choice] : codes.slice(0, 1);
  const isShown = (found) =>
    !topic || found.topics.some((id) => lineage(topics.get(id)).includes(topic));
  const figure = (code) => [
    report.faults[code] + (counts[code] === 1 ? "" : "s"),
    counts[code],
    topic ? undefined : { href: `#audit/${code}`, "aria-current": shown.includes(code) },
  ];
  const list = (code) => {
    const findings = audit.findings.filter((found) => found.code === code && isShown(found));
    return part(faultWords(code, counts[code]), findingsByTopic(findings, counts[code]));
  };
  return [
    el("h2", {}, "Audit"),
    topic
      ? remark("In ", topicLink(topic), " · ", el("a", { href: "#audit" }, "All topics"))
      : remark(codes.length ? "What may need mending, by topic." : "Nothing was found to mend."),
    figures(codes.map(figure)),
    shown.map(list),
    part(
      "What was not checked",
      audit.notes.map((note) => remark(note)),
    ),
  ];
}

/** For a topic's own view. */
function topicFaults(topic) {
  const counts = topic === root ? faultTotals : faultsBelow(topic);
  const words = faultsIn(counts).map((code) => faultWords(code, counts[code]));
  const link = { href: topic === root ? "#audit" : `#audit/${topic.id}` };
  return part("To mend", words.length > 0 && el("p", {}, el("a", link, words.join(", "))));
}
