// Keeps a page's [data-live] parts as the laptop has them. The event stream carries only a revision: on a
// new one the page fetches itself, and replaces just the parts that differ, so the rest keeps playing.
// A page without the `live` macro is never redrawn, and listens only for the sake of `beforeRedraw`.

const SILENT_MS = 13_000; // the laptop speaks every 5 s; iOS drops a stream without any error
const RETRY_MS = 1000;
const NOTICE_MS = 3000; // a stream is renewed every few minutes, which is not worth a notice

const partsOf = (page) => new Map([...page.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
const revisionOf = (page) => page.querySelector("[data-revision]")?.dataset.revision;
const notice = document.querySelector("#offline");

// Modules that change a part import this one, so it sees the page as it was sent.
let parts = partsOf(document);
let revision = revisionOf(document);
let heard, source, watchdog, retry, noticeTimer;
let fetching = false;
let again = false;
const waiting = []; // each is called once the page is up to date
let prepare = () => {};
let sent = Promise.resolve(); // the last form's outcome, which may lead away from a page that it has just closed

/** `action` is awaited at the first word from the laptop, and at each change before the page shows it. */
export function beforeRedraw(action) {
  prepare = action;
  if (heard) refresh(true);
}

function reachable(yes) {
  if (!notice) return;
  if (yes) {
    clearTimeout(noticeTimer);
    noticeTimer = null;
    notice.hidden = true;
  } else noticeTimer ??= setTimeout(() => (notice.hidden = false), NOTICE_MS);
}

function replaceParts(page) {
  const before = parts;
  parts = partsOf(page);
  revision = revisionOf(page);
  document.title = page.title;
  for (const [id, html] of parts) {
    const old = document.getElementById(id);
    if (!old || html === before.get(id)) continue;
    const part = page.getElementById(id);
    const focused = old.contains(document.activeElement);
    old.replaceWith(part);
    if (focused) {
      part.tabIndex = -1;
      part.focus({ preventScroll: true });
    }
  }
  for (const id of parts.keys()) {
    if (parts.get(id) !== before.get(id)) document.getElementById(id)?.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }
}

/** With `quiet`, a page that has the latest revision is not fetched. */
async function refresh(quiet = false) {
  again = fetching;
  if (fetching) return;
  fetching = true;
  try {
    const asOf = heard;
    await prepare();
    if (!notice || (quiet && asOf === revision)) {
      revision = asOf;
      return;
    }
    const response = await fetch(location.href, { headers: { "X-Live": "1" }, signal: AbortSignal.timeout?.(SILENT_MS) });
    // The refusal's own page says why, such as that the join link was renewed.
    if (response.redirected || [403, 404].includes(response.status)) sent.then(() => location.reload());
    else if (response.ok) replaceParts(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    revision = null; // so the next event brings another try
    reachable(false);
  } finally {
    fetching = false;
    if (again) refresh();
    else for (const done of waiting.splice(0)) done();
  }
}

function disconnect() {
  source?.close();
  clearTimeout(watchdog);
  clearTimeout(retry);
}

function expectWord() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    reachable(false);
    connect();
  }, SILENT_MS);
}

function connect() {
  disconnect();
  // A stream holds a thread of the laptop's, and one of the browser's six connections.
  if (document.hidden) return;
  source = new EventSource("/events");
  expectWord();
  source.onmessage = ({ data }) => {
    reachable(true);
    expectWord();
    const first = !heard;
    heard = data;
    if (first || data !== revision) refresh(true);
  };
  source.onerror = () => {
    reachable(false);
    if (source.readyState !== EventSource.CLOSED) return; // the browser is trying again by itself
    retry = setTimeout(resume, notice ? RETRY_MS : SILENT_MS);
  };
}

function resume() {
  connect();
  if (!document.hidden) refresh();
}

document.addEventListener("hold", ({ detail }) => (sent = detail));
document.addEventListener("visibilitychange", resume);
document.addEventListener("refresh", ({ detail }) => {
  waiting.push(detail);
  refresh();
});
addEventListener("online", resume);
addEventListener("pagehide", disconnect);
connect();
