// Every change is a form sent to the laptop, which answers with the page to show next or with a refusal.
import { shrink } from "./shrink.js";

const message = document.querySelector("#message");
const working = document.querySelector("#working");
const cancel = document.querySelector("#cancel");
const CANCEL_AFTER_MS = 600; // so that the second tap of a double tap cannot land on it
const NEVER = new Promise(() => {}); // the page is on its way out
let sending = false;

export function say(text) {
  message.querySelector("p").textContent = text;
  message.hidden = false;
}

/**
 * Posts, and gives the laptop's reply. A refusal is thrown, with `stale` set if the page is out of date.
 * `onProgress` is given the share that has been sent, which `fetch` cannot tell.
 */
export async function ask(url, body, { signal, onProgress } = {}) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  await new Promise((done) => {
    if (signal?.aborted) return done();
    signal?.addEventListener("abort", () => request.abort());
    if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = done;
    request.open("POST", url);
    request.send(body);
  });
  const { status, response: reply } = request;
  if (!status) throw new Error("Cannot reach the laptop. Check that it is awake and on the same Wi-Fi, then try again.");
  if (status < 300 && reply) return reply;
  const error = new Error(reply?.error ?? `The laptop answered with error ${status}. Try again.`);
  throw Object.assign(error, { stale: status === 409 });
}

function showProgress(sent) {
  const bar = working.querySelector("progress");
  working.classList.toggle("uploading", sent < 1);
  if (sent < 1) bar.value = sent;
  else bar.removeAttribute("value"); // how long the reading takes is not known
}

// A form marked data-in-place leaves its page standing, so that a reveal or the camera keeps running.
function redraw() {
  if (!document.querySelector("[data-live]")) return reload();
  return new Promise((done) => document.dispatchEvent(new CustomEvent("refresh", { detail: done })));
}

function reload() {
  location.reload();
  return NEVER;
}

function show(url, stay) {
  const next = new URL(url, location);
  if (next.pathname === location.pathname && next.search === location.search) {
    // A new verdict is at the top of the page, while a list is best left where it was.
    if (!stay) {
      history.scrollRestoration = "manual";
      scrollTo(0, 0);
    }
    location.reload();
  } else if (stay) location.replace(next);
  else location.assign(next);
  return NEVER;
}

/** One form at a time, and taps.js lets no tap through until its outcome shows. */
function send(form, submitter) {
  if (sending) return;
  sending = true;
  const shown = post(form, submitter).finally(() => (sending = false));
  document.dispatchEvent(new CustomEvent("hold", { detail: shown }));
}

async function post(form, submitter) {
  message.hidden = true;
  working.hidden = !("reads" in form.dataset);
  showProgress(form.querySelector("input[type=file]") ? 0 : 1);
  const attempt = new AbortController();
  cancel.onclick = () => attempt.abort();
  const offer = setTimeout(() => (cancel.hidden = !("cancel" in form.dataset)), CANCEL_AFTER_MS);
  try {
    const body = new FormData();
    for (const [name, value] of new FormData(form)) {
      if (!(value instanceof File)) body.append(name, value);
      else if (value.name) body.append(name, await shrink(value));
    }
    if (submitter?.name) body.append(submitter.name, submitter.value);
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const reply = await ask(action, body, { signal: attempt.signal, onProgress: showProgress }).finally(() => {
      clearTimeout(offer);
      cancel.hidden = true;
    });
    form.dispatchEvent(new Event("sent"));
    if (reply.message) sessionStorage.setItem("message", reply.message);
    await ("inPlace" in form.dataset ? redraw() : show(reply.url, "stay" in form.dataset));
  } catch (error) {
    working.hidden = true;
    if (error.stale && "inPlace" in form.dataset) {
      say(error.message);
      await redraw();
    } else if (error.stale) {
      sessionStorage.setItem("message", error.message);
      await reload();
    } else if (!attempt.signal.aborted) say(error.message);
    // Otherwise choosing the same file again would fire no event.
    for (const input of form.querySelectorAll("input[type=file]")) input.value = "";
  }
}

// Safari before 15.4 does not say which button sent a form.
let pressed;
document.addEventListener("click", ({ target }) => (pressed = target.closest?.("button")), true);
document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter ?? (pressed?.form === event.target ? pressed : null));
});
document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files.length) send(target.form);
});
message.querySelector("button").addEventListener("click", () => (message.hidden = true));
// The back button may bring back a page that the laptop has since moved on from.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const kept = sessionStorage.getItem("message");
sessionStorage.removeItem("message");
if (kept) say(kept);
