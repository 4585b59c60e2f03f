// Watch mode: each time the strip comes to rest, one frame goes to the laptop, which decides what it calls for.
import { awake } from "../awake.js";
import { Camera, sameView } from "./camera.js";
import { showLive } from "./live_picture.js";
import { mark } from "./marking.js";
import { masked, straighten } from "./pictures.js";
import { Stillness } from "./stillness.js";

const TICK_MS = 200;
const STILL_SECONDS = 1.2;
const RETRY_SECONDS = 3;
const SEARCH_SECONDS = 3; // between looks at the whole picture, while it changes
const WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const TIMEOUT_MS = 60_000;
const NEARLY_ALL = 7; // with so many cards, the players may ask for a verdict
const UNREACHABLE = "Cannot reach the laptop. Check that it is awake and on the same Wi-Fi.";
const HINTS = {
  cards: "The verdict comes when ten cards lie still on the strip.",
  searching: "Lay ten cards on the strip, all in this picture, and it will find them. If it does not, move closer to them, or mark it by hand.",
  found: "Found the strip.",
  hand: "A hand or something else is in the way.",
  dark: "The strip is too dark to read. Turn on a light.",
  illegible: "If these are cards, turn them face up, or move this device closer and higher to read them.",
  new: "These have had their verdict. Change or clear them for another.",
};
HINTS.shown = HINTS.new;

const panel = document.querySelector("#watch");
const part = (name) => panel.querySelector(`#watch-${name}`);
const video = panel.querySelector("video");
const badge = part("badge");
const camera = new Camera(video);
const stillness = new Stillness();
const room = new Stillness(); // of the whole picture, in which the strip may have moved

let marked = null; // the camera as the laptop keeps it
let watching = false;
let sighting = null; // the laptop's last word on the strip
let trouble = "";
let due = null; // when the present scene is to be sent; null once the laptop has dealt with it
let sending = false;
let insisting = false;
let search = null; // when the whole picture, having changed, is to be sent

async function ask(url, fields) {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) body.append(name, value);
  const request = { method: body ? "POST" : "GET", body, signal: AbortSignal.timeout?.(TIMEOUT_MS) };
  const response = await fetch(url, request).catch(() => Promise.reject(new Error(UNREACHABLE)));
  const reply = await response.json().catch(() => ({ error: UNREACHABLE }));
  if (reply.error) throw Object.assign(new Error(reply.error), { unmarked: response.status === 409 });
  return reply;
}

function show(headline, hint, buttons) {
  [headline, hint].forEach((text, index) => {
    const line = part("status").children[index];
    if (line.textContent !== text) line.textContent = text;
  });
  for (const name of ["start", "insist", "mark", "find", "turn", "stop"]) part(name).hidden = !buttons.includes(name);
  const live = headline.startsWith("Watching");
  part("live").hidden = !live;
  badge.hidden = !headline;
  badge.toggleAttribute("data-watching", live);
  if (badge.textContent !== headline) badge.textContent = headline;
}

function rest(problem) {
  watching = false;
  camera.close();
  const offer = "Prop this device where its camera sees the reveal strip, and the verdict comes with no tap.";
  show(problem ? "Not watching" : "", problem ?? offer, ["start"]);
}

function showSighting() {
  const cards = sighting?.cards ?? 0;
  const count = cards === 1 ? "1 card" : `${cards || "no"} cards`;
  let hint = trouble || (HINTS[sighting?.sees] ?? "");
  if (!trouble && due === 0 && marked.corners.length) hint = "Waiting for the strip to hold still…";
  if (!trouble && sending && marked.corners.length) hint = "Looking…";
  if (!awake()) hint += " This screen may go to sleep.";
  show(sighting ? `Watching: ${count}` : "Watching", hint, [
    "mark", "stop", marked.follows ? !marked.corners.length && "turn" : "find", cards >= NEARLY_ALL && "insist",
  ]);
  panel.querySelectorAll(".watch-count i").forEach((pip, index) => pip.classList.toggle("seen", index < cards));
}

function tick() {
  showLive(watching && camera.live ? video : null);
  if (!watching) return;
  if (camera.ended && !document.hidden) return camera.open(marked.facing).catch((error) => rest(error.message));
  if (document.hidden || !camera.live) {
    stillness.forget();
    return show("Paused", "The camera gives no picture.", ["stop"]);
  }
  if (!sameView(camera.view, marked)) {
    if (marked.follows) return start(find);
    stillness.forget();
    return show("Paused", "The picture has changed its shape or turned. Turn this device back, or mark again.", ["mark", "find", "stop"]);
  }
  const [found, now] = [marked.corners.length > 0, performance.now()];
  [part("strip").hidden, part("whole").hidden] = [!found, found];
  if (marked.follows && room.moved(straighten(video, WHOLE, part("whole")))) search ??= now + 1000 * SEARCH_SECONDS;
  if (found && stillness.moved(straighten(video, marked.corners, part("strip")))) due = 0;
  // People move in the background, so only the strip itself need hold still.
  const ripe = [due, search].some((time) => time !== null && time <= now) && (!found || stillness.seconds >= STILL_SECONDS);
  if ((ripe || insisting) && !sending) send();
  showSighting();
}

// No frame is kept for later: whatever has to be tried again takes a new one.
async function send() {
  const [still, insist] = [stillness.seconds, insisting];
  [sending, due, search, insisting] = [true, null, null, false];
  let again = RETRY_SECONDS;
  try {
    const reply = await ask(panel.dataset.frames, { photo: await masked(video, marked.window ?? WHOLE), still, insist });
    if (reply.sees === "busy") insisting ||= insist;
    else sighting = reply;
    if (reply.camera) {
      marked = reply.camera;
      stillness.forget();
    }
    [again, trouble] = [reply.again, ""];
  } catch (error) {
    trouble = error.message;
    if (error.unmarked && watching) rest("Another device has taken over, or the strip was marked anew.");
  }
  if (again !== null) due ??= performance.now() + 1000 * again;
  sending = false;
}

function watch() {
  [watching, sighting, trouble, insisting] = [true, null, "", false];
  due = 0;
  stillness.forget();
}

async function find() {
  marked = (await ask(panel.dataset.camera, camera.view)).camera;
}

async function turn() {
  await camera.open(camera.facing === "user" ? "environment" : "user");
  await find();
}

async function markByHand() {
  await mark(camera, marked?.corners.length ? marked : null, async (corners, view) => {
    marked = (await ask(panel.dataset.camera, { corners, ...view })).camera;
  });
  if (marked && (!camera.stream || camera.facing !== marked.facing)) await camera.open(marked.facing);
}

/** `aim` changes how the strip is known. */
async function start(aim) {
  watching = false;
  show("Starting…", "Allow the camera, if the browser asks.", []);
  try {
    marked = (await ask(panel.dataset.camera)).camera;
    if (!camera.live) await camera.open(marked?.facing ?? "user");
    await aim?.();
    if (!marked) await find();
    if (!marked.on) await ask(panel.dataset.start, {});
    watch();
  } catch (error) {
    rest(error.message);
  }
}

part("start").addEventListener("click", () => start());
part("mark").addEventListener("click", () => start(markByHand));
part("find").addEventListener("click", () => start(find));
part("turn").addEventListener("click", () => start(turn));
part("insist").addEventListener("click", () => (insisting = true));
part("stop").addEventListener("click", () => {
  rest();
  ask(panel.dataset.stop, {}).catch((error) => rest(error.message));
});

if (!isSecureContext || !navigator.mediaDevices) part("insecure").hidden = false;
else {
  // The panel may be scrolled out of sight, and the bar is not.
  document.querySelector(".bar a")?.after(badge);
  rest();
  setInterval(tick, TICK_MS);
  ask(panel.dataset.camera).then((kept) => kept.camera?.on && start(), (error) => rest(error.message));
}
