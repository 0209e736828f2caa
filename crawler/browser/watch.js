// Runs in each frame before the page's own scripts: it keeps them from acting for a visitor, and
// tells when they have finished drawing.
(() => {
  // A timer up to this long may be about to draw the page. Longer ones are carousels and pop-ups.
  const MAX_TIMER_MS = 3000;

  HTMLFormElement.prototype.submit = () => {};
  addEventListener("submit", (event) => event.preventDefault(), true);
  delete window.RTCPeerConnection;
  delete window.webkitRTCPeerConnection;

  // A lazy part of a page waits to be scrolled to. Here, all of the page is near.
  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(callback, options) {
      super(callback, { ...options, rootMargin: "100000px" });
    }
  };

  const now = performance.now.bind(performance);
  const { setTimeout, clearTimeout } = window;
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

  let timers = new Map();
  window.setTimeout = (action, delay, ...rest) => {
    const id = setTimeout(action, delay, ...rest);
    if (delay <= MAX_TIMER_MS) timers?.set(id, now() + Number(delay));
    return id;
  };
  window.clearTimeout = (id) => {
    timers?.delete(id);
    clearTimeout(id);
  };

  let changed = 0;
  const observer = new MutationObserver(() => (changed = now()));
  const observe = (root) => {
    observer.observe(root, { subtree: true, childList: true, characterData: true });
    return root;
  };
  observe(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return observe(attachShadow.call(this, options));
  };

  // Ends once the page has loaded, and has not changed for so long.
  async function stillness(ms) {
    do await sleep(ms);
    while (now() - changed < ms || document.readyState !== "complete");
  }

  // Waits for the timers that are set, and says if there were any. It does so only once, as many
  // pages keep a timer going for ever.
  async function awaitTimers() {
    const wait = [...(timers?.values() ?? [])].reduce((a, b) => Math.max(a, b), 0) - now();
    timers = null;
    if (wait > 0) await sleep(wait);
    return wait > 0;
  }

  const withFrames = (name, own) => async (ms) => {
    const frames = [...document.querySelectorAll("iframe, frame")].filter((f) => f.contentDocument);
    // A frame that is removed never answers, so it gets a limit.
    const others = frames.map((frame) =>
      Promise.race([frame.contentWindow.hiersum?.[name](ms), sleep(MAX_TIMER_MS)]),
    );
    return (await Promise.all([own(ms), ...others])).some(Boolean);
  };
  Object.defineProperty(window, "hiersum", {
    value: {
      stillness: withFrames("stillness", stillness),
      awaitTimers: withFrames("awaitTimers", awaitTimers),
    },
  });
})();
