// The collapsible tree, with the keys of the WAI-ARIA tree view pattern.

const treeItems = new Map();

const isOpen = (topic) => treeItems.get(topic).getAttribute("aria-expanded") === "true";

function setOpen(topic, open) {
  if (topic.children.length) treeItems.get(topic).setAttribute("aria-expanded", open);
}

function treeItem(topic) {
  const twisty = el("span.twisty", {});
  const name = siteText(topic.name);
  const row = el(
    "div.row",
    {},
    twisty,
    name,
    topicMark(topic),
    el("span.count", {}, numeral(topic.size)),
  );
  const group = topic.children.length && el("ul", { role: "group" }, topic.children.map(treeItem));
  const label = [topic.name, counted(topic.size, "page"), changeWords(topic)]
    .filter(Boolean)
    .join(", ");
  const item = el(
    "li",
    { role: "treeitem", tabindex: -1, "aria-label": label, "data-id": topic.id },
    row,
    group,
  );
  row.addEventListener("click", (event) => {
    const folds = event.target === twisty && topic.children.length;
    if (folds) setOpen(topic, !isOpen(topic));
    else choose(topic);
  });
  treeItems.set(topic, tinted(item, topic));
  setOpen(topic, topic === root);
  return item;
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
  treeItems.get(topic).setAttribute("aria-selected", true);
  for (const above of lineage(topic)) setOpen(above, true);
  moveTabStop(topic);
  if (!isPhone.matches) treeItems.get(topic).firstChild.scrollIntoView({ block: "nearest" });
}
