// The address decides what is shown: a topic's id, #changes, #audit, #crawl or #page, which may be
// followed by a slash and a choice. So Back and links just work.

const VIEWS = new Map(
  [
    isCompared && ["changes", changesView],
    audit && ["audit", auditView],
    ["crawl", crawlView],
  ].filter(Boolean),
);
const isPhone = matchMedia("(max-width: 700px)");

const fullName = report.isWhole ? root.name : `${root.name} – ${report.site}`;

let chosen = root;
/** The entry of the browser's history that is shown, and how each was scrolled when it was left. */
let visit;
const scrolls = new Map();

function choose(topic) {
  if (location.hash !== `#${topic.id}`) location.hash = topic.id;
  else if (isPhone.matches) reveal();
}

/** On a phone this scrolls the tree away, so the focus must come along. */
function reveal() {
  byId("atlas").scrollIntoView();
  if (isPhone.matches) byId("detail").focus({ preventScroll: true });
}

function decoded(text) {
  try {
    return text && decodeURIComponent(text);
  } catch {
    return text;
  }
}

function showRun(past) {
  if (marked && past === marked.run) return;
  markRun(past);
  for (const topic of treeItems.keys()) markInTree(topic);
  drawLegend();
}

function showAddress() {
  const address = location.hash.slice(1);
  const [name, choice] = address.split("/").map(decoded);
  const view = name === "page" ? versionsView : VIEWS.get(name);
  const past = [...spans, ...runs].find(({ id }) => `${id}` === choice);
  chosen = topics.get(name) ?? root;
  if (name === "changes") showRun(past ?? latestChange);

  document.body.dataset.view = view ? name : "topics";
  document.title = chosen === root ? fullName : `${chosen.name} – ${fullName}`;
  for (const tab of byId("views").children) {
    tab.setAttribute("aria-current", tab.dataset.view === document.body.dataset.view);
  }
  const lack =
    (name === "changes" && !view && "changes, since it is of a first run") ||
    (address && !view && !topics.has(name) && `topic “${name}”`) ||
    (name === "changes" && choice && !past && `changes of run ${choice}`);
  const notice = lack && el("p.news", { role: "status" }, `This report has no ${lack}.`);
  const content = el("div", {}, notice, view ? view(choice) : topicView(chosen, choice));
  byId("detail").replaceChildren(tinted(content, chosen));
  selectInTree(chosen);
  drawTrail(chosen);
  drawMap(chosen);
}

function beginVisit() {
  if (!history.state) history.replaceState(Math.random(), "");
  visit = history.state;
}

function onAddressChange() {
  const focused = document.activeElement;
  const wasInTree = byId("tree").contains(focused);
  scrolls.set(visit, [scrollY, byId("detail").scrollTop, focused]);
  beginVisit();
  showAddress();
  if (wasInTree) treeItems.get(chosen).focus({ preventScroll: true });
  else if (!focused.isConnected && document.activeElement === document.body) {
    byId("detail").focus({ preventScroll: true });
  }

  const [top, detailTop, focusedThen] = scrolls.get(visit) ?? [];
  byId("detail").scrollTop = detailTop ?? 0;
  if (top === undefined && (chosen !== root || wasInTree)) reveal();
  else scrollTo(0, top ?? 0);
  if (isPhone.matches) focusedThen?.focus({ preventScroll: true });
}

/** "/" goes to the search. Escape clears it, or else zooms out. */
function onKey(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").select();
  } else if (event.key === "Escape" && byId("search").value) {
    if (event.target.closest("#results, #matching")) byId("search").focus();
    seek("");
  } else if (event.key === "Escape" && chosen.parent) {
    choose(chosen.parent);
  }
}

function drawHeader() {
  const totals = [counted(root.size, "page"), counted(topics.size, "topic"), moment(run.finished)];
  const tab = (view, address = view) =>
    el("a", { href: `#${address}`, "data-view": view }, capitalized(view));
  if (!report.isWhole) totals.unshift(["Part of ", siteText(report.site)]);
  byId("totals").append(el("span", {}, joined(totals, " · ")));
  byId("views").append(tab("topics", root.id), ...[...VIEWS.keys()].map((view) => tab(view)));
  byId("warnings").append(...[failureWarning(), uncheckedWarning(), fileWarning()].filter(Boolean));
}

history.scrollRestoration = "manual";
beginVisit();
drawHeader();
showRun(latestChange);
byId("tree").append(treeItem(root));
showAddress();
if (chosen !== root) byId("atlas").scrollIntoView();

byId("tree").addEventListener("keydown", onTreeKey);
// On a phone the results would stand in front of the view.
byId("views").addEventListener("click", () => isPhone.matches && seek(""));
byId("search").addEventListener("focus", loadCorpus);
byId("search").addEventListener("input", onSearchInput);
byId("search").addEventListener("keydown", onSearchKey);
addEventListener("keydown", onKey);
addEventListener("hashchange", onAddressChange);
new ResizeObserver(() => drawMap(chosen)).observe(byId("map"));
