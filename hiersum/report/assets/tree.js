// The collapsible tree, with the keys of the WAI-ARIA tree view pattern.

/** A topic has an item only once its parent has been unfolded. */
const treeItems = new Map();

const isOpen = (topic) => treeItems.get(topic).getAttribute("aria-expanded") === "true";

function setOpen(topic, open) {
  if (!topic.children.length) return;
  const item = treeItems.get(topic);
  if (open && !treeItems.has(topic.children[0])) {
    item.append(el("ul", { role: "group" }, topic.children.map(treeItem)));
  }
  item.setAttribute("aria-expanded", open);
}

function treeItem(topic) {
  const twisty = el("span.twisty", {});
  const row = el("div.row", {}, twisty, siteText(topic.name), count(topic.size));
  const item = el("li", { role: "treeitem", tabindex: -1, "data-id": topic.id }, row);
  row.addEventListener("click", (event) => {
    const folds = event.target === twisty && topic.children.length;
    if (folds) setOpen(topic, !isOpen(topic));
    else choose(topic);
  });
  treeItems.set(topic, tinted(item, topic));
  setOpen(topic, false);
  markInTree(topic);
  return item;
}

function markInTree(topic) {
  const item = treeItems.get(topic);
  const label = [topic.name, counted(topic.size, "page"), changeWords(topic)];
  item.setAttribute("aria-label", label.filter(Boolean).join(", "));
  item.firstChild.querySelector(".mark")?.remove();
  if (changeWords(topic)) item.firstChild.lastChild.before(topicMark(topic));
}

function visibleTopics(topic = root) {
  return [topic, ...(isOpen(topic) ? topic.children.flatMap((child) => visibleTopics(child)) : [])];
}

/** Tab stops at one item of the tree; the arrow keys move among the others. */
function moveTabStop(topic) {
  byId("tree").querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  treeItems.get(topic).tabIndex = 0;
}

function focusTopic(topic) {
  if (!topic) return;
  moveTabStop(topic);
  treeItems.get(topic).focus({ preventScroll: true });
  treeItems.get(topic).firstChild.scrollIntoView({ block: "nearest" });
}

function onTreeKey(event) {
  const topic = topics.get(event.target.dataset.id);
  const visible = visibleTopics();
  const action = {
    ArrowDown: () => focusTopic(visible[visible.indexOf(topic) + 1]),
    ArrowUp: () => focusTopic(visible[visible.indexOf(topic) - 1]),
    ArrowRight: () => (isOpen(topic) ? focusTopic(topic.children[0]) : setOpen(topic, true)),
    ArrowLeft: () => (isOpen(topic) ? setOpen(topic, false) : focusTopic(topic.parent)),
    Home: () => focusTopic(root),
    End: () => focusTopic(visible.at(-1)),
    Enter: () => choose(topic),
    " ": () => choose(topic),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

function selectInTree(topic) {
  byId("tree").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  for (const above of lineage(topic)) setOpen(above, true);
  treeItems.get(topic).setAttribute("aria-selected", true);
  moveTabStop(topic);
  if (!isPhone.matches) treeItems.get(topic).firstChild.scrollIntoView({ block: "nearest" });
}
