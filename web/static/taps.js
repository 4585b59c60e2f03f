// A tap counts once. The second tap of a double tap lands on a clear shield, and not on the same control, on what
// has taken its place, or on the next page. This is a plain script, so that it runs before any control is drawn.
{
  const DOUBLE_TAP_MS = 500; // the longest that Windows and macOS allow by default; phones allow less
  const GLANCE_MS = 200; // a tap that comes sooner after a change was aimed at what stood there before
  const REACH = 40; // pixels between the two taps; #shield.spot has this radius
  const CONTROLS = "a[href], button, summary, label, input[type=checkbox]";
  const REPEATABLE = "[data-zoom], label:has([type=radio])";

  const shield = Object.assign(document.createElement("div"), { id: "shield" });
  let holds = 0;
  let timer, loweredAt, spot, early;

  const sinceTap = () => Math.abs(Date.now() - sessionStorage.getItem("tapped"));

  /** Over the whole page, or just under the finger. */
  function raise(finger) {
    clearTimeout(timer);
    loweredAt = Infinity;
    spot = finger;
    shield.classList.toggle("spot", Boolean(finger));
    Object.assign(shield.style, { left: `${finger?.clientX ?? 0}px`, top: `${finger?.clientY ?? 0}px` });
    (document.querySelector("dialog[open]") ?? document.documentElement).append(shield);
  }

  function lowerSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      shield.remove();
      loweredAt = performance.now();
    }, Math.max(DOUBLE_TAP_MS - sinceTap(), GLANCE_MS));
  }

  /** Shields the whole page until the promise settles, and for a moment more. */
  async function holdUntil(promise) {
    holds += 1;
    raise();
    await promise;
    holds -= 1;
    if (!holds) lowerSoon();
  }

  // A press may begin on the shield and end after it has gone, or wait its turn on a busy page.
  addEventListener("pointerdown", (event) => {
    const covered = !spot || Math.hypot(event.clientX - spot.clientX, event.clientY - spot.clientY) < REACH;
    early = covered && event.timeStamp < loweredAt;
  }, true);
  addEventListener("click", (event) => {
    if (!event.detail) return; // from a key or a script
    if (event.target.id === "cancel") return; // it stands above the shield
    if (!early && event.target !== shield) return sessionStorage.setItem("tapped", Date.now());
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  addEventListener("click", (event) => {
    const control = event.detail && event.target.closest(CONTROLS);
    if (!control || control.matches(REPEATABLE) || holds) return;
    raise(event);
    lowerSoon();
  });
  document.addEventListener("hold", ({ detail }) => holdUntil(detail));
  // By then the modules have run, so no form is sent without send.js.
  holdUntil(new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)));
}
