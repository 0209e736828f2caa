// The page as plain HTML: what a visitor sees, with nothing left that needs a browser.
const serialize = (maxLength) => {
  const SPENT = "script:not([type='application/ld+json' i]), style, noscript, template, base";
  const HEADING = "h1, h2, h3, h4, h5, h6";
  const inert = document.implementation.createHTMLDocument();

  // Some routers name a heading in a route's query, as in #/guide?id=install. Such links are not
  // further pages. We learn the parameter from the page's links to its own headings.
  const anchorNames = new Set();
  const here = location.href.replace(/(#.*?)\?.*/, "$1");
  for (const { href } of document.querySelectorAll("a[href*='#'][href*='?']")) {
    const [, route, query] = /^(.*#[/!].*?)\?(.*)/.exec(href) ?? [];
    if (route !== here && route !== `${here}#/`) continue;
    for (const [name, value] of new URLSearchParams(query)) {
      if (isNaN(value) && document.getElementById(value)?.matches(HEADING)) anchorNames.add(name);
    }
  }

  function address(link) {
    const given = link.getAttribute("href");
    if (/^#(?![/!])/.test(given) || typeof link.href !== "string") return given;
    const [, route, name, value] = /^(.*#[/!].*?)\?([^=&]+)=([^&]*)$/.exec(link.href) ?? [];
    return anchorNames.has(name) ? `${route}#${value}` : link.href;
  }

  function children(node) {
    if (node.contentDocument?.body) return node.contentDocument.body.childNodes;
    if (node.shadowRoot) return node.shadowRoot.childNodes;
    const assigned = node.localName === "slot" ? node.assignedNodes?.() : null;
    return assigned?.length ? assigned : node.childNodes;
  }

  function copyOf(node) {
    if (node.contentDocument?.body || node.localName === "frameset") {
      return inert.createElement("div");
    }
    const copy = inert.importNode(node, false);
    if (node.matches?.("a[href], area[href], link[href]")) copy.setAttribute("href", address(node));
    return copy;
  }

  const root = copyOf(document.documentElement);
  const waiting = [[document.documentElement, root]];
  while (waiting.length) {
    const [node, parent] = waiting.pop();
    for (const child of children(node)) {
      if (child.nodeType === Node.COMMENT_NODE || child.matches?.(SPENT)) continue;
      waiting.push([child, parent.appendChild(copyOf(child))]);
    }
  }
  const markup = `<!doctype html>${root.outerHTML}`;
  return markup.length > maxLength ? null : markup.toWellFormed();
}
