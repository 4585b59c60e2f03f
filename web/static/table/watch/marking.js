// The dialog in which the players mark the strip's four corners and its DAY 1 end.
import { closeModal, openModal } from "../../modal.js";
import { sameView } from "./camera.js";
import { perspective, straighten } from "./pictures.js";

const dialog = document.querySelector("#marking");
const part = (name) => dialog.querySelector(`#marking-${name}`);
const video = dialog.querySelector("video");
const handles = [...dialog.querySelectorAll(".corner")];
const ends = [...dialog.querySelectorAll(".end")];
const KEYBOARD_CORNERS = [[0.1, 0.4], [0.9, 0.4], [0.9, 0.6], [0.1, 0.6]];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.005;
const PREVIEW_MS = 300;

let camera, view, save;
let points = []; // in the order of the taps
let dayOne = null; // the indices of the two points at that end

/** Resolves when the dialog closes. `store` takes the corners, and throws to refuse them. */
export function mark(running, marked, store) {
  [camera, view, save] = [running, running.view, store];
  const kept = marked && sameView(marked, view);
  [points, dayOne] = kept ? [marked.corners.map((corner) => [...corner]), [3, 0]] : [[], null];
  openModal(dialog);
  say("");
  play();
  const timer = setInterval(follow, PREVIEW_MS);
  return new Promise((closed) => {
    dialog.addEventListener("close", () => {
      clearInterval(timer);
      video.srcObject = null;
      closed();
    }, { once: true });
  });
}

function play() {
  video.srcObject = camera.stream;
  video.play().catch(() => {});
  takeView();
  draw();
}

/** Drops marks that were made on another view, and tells whether there is a picture to mark. */
function takeView() {
  if (!camera.view.width) return false;
  if (!sameView(camera.view, view)) {
    view = camera.view;
    clear();
  }
  return true;
}

function follow() {
  if (camera.live && takeView() && upright()) straighten(video, upright(), part("preview").querySelector("canvas"));
}

function clear() {
  [points, dayOne] = [[], null];
  draw();
}

function say(problem) {
  part("problem").textContent = problem;
  part("problem").hidden = !problem;
}

/** The points' indices, clockwise from the end of one of the two short sides. */
function clockwise() {
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / 4);
  const angle = (index) => Math.atan2(points[index][1] - y, points[index][0] - x);
  const ring = [0, 1, 2, 3].sort((one, other) => angle(one) - angle(other));
  const side = (from) => {
    const [one, other] = [points[ring[from]], points[ring[(from + 1) % 4]]];
    return Math.hypot((one[0] - other[0]) * view.width, (one[1] - other[1]) * view.height);
  };
  return side(0) + side(2) > side(1) + side(3) ? ring : [...ring.slice(1), ring[0]];
}

/** The ring as it runs from each end's top left. A camera does not mirror, so the end settles which way is up. */
function bothWays() {
  const ring = clockwise();
  return [ring, [...ring.slice(2), ...ring.slice(0, 2)]];
}

const startsAtDayOne = (ring) => !!dayOne?.includes(ring[0]) && dayOne.includes(ring[3]);

function upright() {
  return points.length === 4 ? bothWays().find(startsAtDayOne)?.map((index) => points[index]) : undefined;
}

function put(element, point) {
  element.hidden = !point;
  if (point) Object.assign(element.style, { left: `${100 * point[0]}%`, top: `${100 * point[1]}%` });
}

function draw() {
  const rings = points.length === 4 ? bothWays() : [];
  const outlines = rings.map((ring) => ring.map((index) => points[index]));
  const ready = !!upright();
  part("stage").style.setProperty("--shape", view.width / view.height);
  handles.forEach((handle, index) => put(handle, points[index]));
  ends.forEach((end, index) => {
    const first = ready && startsAtDayOne(rings[index]);
    put(end, outlines[index] && perspective(outlines[index])(0.17, 0.5));
    end.textContent = ready ? (first ? "Day 1" : "Day 10") : "Day 1?";
    end.setAttribute("aria-pressed", first);
  });
  dialog.querySelector("path").setAttribute("d", rings.length ? `M-1,-1H2V2H-1ZM${outlines[0].join("L")}Z` : "");
  let step = `Prop this device so that it sees the whole reveal strip. Tap its four corners: ${4 - points.length} to go.`;
  if (rings.length) step = ready ? "Drag the corners until all ten days are inside." : "Tap the strip’s DAY 1 end.";
  if (part("step").textContent !== step) part("step").textContent = step;
  part("facing").textContent = camera.facing === "user" ? "Use the back camera" : "Use the front camera";
  part("picture").disabled = rings.length > 0;
  part("preview").hidden = part("done").disabled = !ready;
}

const clamped = (point) => point.map((fraction) => Math.min(1, Math.max(0, fraction)));

function pointAt({ clientX, clientY }) {
  const { left, top, width, height } = video.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

part("picture").addEventListener("click", (event) => {
  if (!takeView()) return;
  points.push(event.detail ? clamped(pointAt(event)) : KEYBOARD_CORNERS[points.length]);
  draw();
  if (!event.detail) handles[points.length - 1].focus();
});
handles.forEach((handle, index) => {
  let last;
  const move = (dx, dy) => {
    points[index] = clamped([points[index][0] + dx, points[index][1] + dy]);
    draw();
  };
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    last = pointAt(event);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const now = pointAt(event);
    move(now[0] - last[0], now[1] - last[1]);
    last = now;
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(...ARROWS[event.key].map((way) => way * NUDGE));
  });
});
ends.forEach((end, index) =>
  end.addEventListener("click", () => {
    const ring = bothWays()[index];
    dayOne = [ring[0], ring[3]];
    draw();
    follow();
  }),
);
part("facing").addEventListener("click", async () => {
  say("");
  clear();
  await camera.open(camera.facing === "user" ? "environment" : "user").catch((error) => say(error.message));
  if (dialog.hasAttribute("open")) play();
});
part("done").addEventListener("click", () =>
  save(upright(), view).then(
    () => closeModal(dialog),
    (error) => say(error.message),
  ),
);
part("clear").addEventListener("click", clear);
part("cancel").addEventListener("click", () => closeModal(dialog));
