// Plays the table's reveal over whatever page a phone is on. That page stays as it is, so nothing on it is lost.
import { beforeRedraw } from "./live.js";
import { closeModal, openModal } from "../modal.js";
import { Show, actOf, hasPlayed, notePlayed } from "./show.js";

const TIMEOUT_MS = 10_000;
let open = null;
let unsealed = false;

const shield = () => document.dispatchEvent(new CustomEvent("hold", { detail: null }));
const loaded = (link) => new Promise((done) => (link.onload = link.onerror = done));

function remove() {
  if (!open) return;
  const { dialog, show, act } = open;
  open = null;
  show.stop();
  notePlayed(act);
  closeModal(dialog);
  dialog.remove();
  shield();
}

function leave() {
  remove();
  // A sealed hand's page has no verdict in it, so that none shows before the route has played.
  if (unsealed) location.reload();
}

async function present(page) {
  const dialog = Object.assign(document.createElement("dialog"), { id: "audience", tabIndex: -1 });
  dialog.setAttribute("aria-label", "On the table");
  // A shadow root keeps the reveal's styles and the page's apart.
  const root = dialog.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
  root.append(...page.body.children);
  document.body.append(dialog);
  await Promise.all([...root.querySelectorAll("link")].map(loaded));
  remove();
  open = { dialog, show: new Show(root.querySelector(".show")), act: actOf(root) };
  root.querySelector(".leave").addEventListener("click", leave);
  dialog.addEventListener("close", () => open?.dialog === dialog && leave());
  openModal(dialog);
  dialog.focus(); // and not a button, which the next key of somebody typing would press
  shield();
  open.show.play();
}

beforeRedraw(async () => {
  // A photo is on its way, and the page that follows plays the reveal.
  if (!document.querySelector("#working").hidden) return;
  const response = await fetch("/table/reveal", { headers: { "X-Live": "1" }, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  const page = new DOMParser().parseFromString(response.ok ? await response.text() : "", "text/html");
  const act = actOf(page);
  if (act === open?.act) return;
  if (act && !hasPlayed(act)) await present(page);
  else leave();
});
document.querySelector("#unseal")?.addEventListener("sent", () => (unsealed = true));
