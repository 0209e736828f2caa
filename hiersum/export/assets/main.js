// The address decides what is shown: #changes, #crawl or a topic's id. So Back and links just work.

const VIEWS = new Map([["crawl", crawlView], ...(changes ? [["changes", changesView]] : [])]);
const isPhone = matchMedia("(max-width: 700px)");

let chosen = root;

function choose(topic) {
  location.hash = topic.id;
}

function showAddress() {
  const address = location.hash.slice(1);
  const view = VIEWS.get(address);
  const lost = address && !view && !topics.has(address);
  chosen = topics.get(address) ?? root;

  document.body.dataset.view = view ? address : "topics";
  document.title = chosen === root ? root.name : `${chosen.name} – ${root.name}`;
  for (const tab of byId("views").children) {
    tab.setAttribute("aria-current", tab.dataset.view === document.body.dataset.view);
  }
  const notice = lost && el("p.news", { role: "status" }, `This report has no topic “${address}”.`);
  byId("detail").replaceChildren(
    tinted(el("div", {}, notice, view ? view() : topicView(chosen)), chosen),
  );
  byId("detail").scrollTop = 0;
  selectInTree(chosen);
  drawTrail(chosen);
  drawMap(chosen);
}

/** "/" goes to the search. Escape clears it, or else zooms out. */
function onKey(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").select();
  } else if (event.key === "Escape") {
    if (found) search("");
    else if (chosen.parent) choose(chosen.parent);
  }
}

function onAddressChange() {
  showAddress();
  if (isPhone.matches) byId("atlas").scrollIntoView({ block: "nearest" });
}

byId("totals").textContent = [
  counted(root.size, "page"),
  counted(topics.size, "topic"),
  moment(run.finished),
].join(" · ");
byId("tree").append(treeItem(root));
byId("tree").addEventListener("keydown", onTreeKey);
byId("search").addEventListener("input", (event) => search(event.target.value));
byId("search").addEventListener("keydown", onSearchKey);
addEventListener("keydown", onKey);
addEventListener("hashchange", onAddressChange);
new ResizeObserver(() => drawMap(chosen)).observe(byId("map"));
showAddress();
