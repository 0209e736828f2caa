// Runs in each frame before the page's own scripts: it keeps them from acting for a visitor, and
// tells when they have finished drawing.
(() => {
  // A timer up to this long may be about to draw the page. Longer ones are carousels and pop-ups.
  const MAX_TIMER_MS = 3000;
  // Shorter, and an endless animation costs more; longer, and a page is read between two frames.
  const FRAME_MS = 50;
  // A page with less text shows at most that it is loading.
  const MIN_CHARACTERS = 20;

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

  // A window that nobody sees gets next to no frames, and many frameworks draw in the next one.
  const idle = { didTimeout: false, timeRemaining: () => FRAME_MS };
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(now()), FRAME_MS);
  window.requestIdleCallback = (work) => setTimeout(() => work(idle), FRAME_MS);
  window.cancelAnimationFrame = window.cancelIdleCallback = clearTimeout;

  let changed = 0;
  let hasShadows = false;
  const observer = new MutationObserver(() => (changed = now()));
  const observe = (root) => {
    observer.observe(root, { subtree: true, childList: true, characterData: true });
    return root;
  };
  observe(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    hasShadows = true;
    return observe(attachShadow.call(this, options));
  };

  // Ends once the page has loaded, and has not changed for so long.
  async function stillness(ms) {
    do await sleep(ms);
    while (now() - changed < ms || document.readyState !== "complete");
  }

  const isBlank = () =>
    window === top &&
    !(hasShadows || window.length) &&
    (document.body?.innerText.trim().length ?? 0) < MIN_CHARACTERS;

  // Waits for the timers that are set, and says if more may come. It does so only once, as many
  // pages keep a timer going for ever. A blank page may await anything, such as an interval.
  async function awaitTimers() {
    const wait = [...(timers?.values() ?? [])].reduce((a, b) => Math.max(a, b), 0) - now();
    timers = null;
    if (wait > 0) await sleep(wait);
    return wait > 0 || (now() - changed < MAX_TIMER_MS && isBlank());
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
