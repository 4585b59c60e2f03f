// A live camera for the photo buttons marked data-finder. It outlines the cards, and shoots when all are sharp and still.
// Browsers lend the camera only to a secure page. Elsewhere those buttons open the system's camera.
import { closeModal, openModal } from "./modal.js";
import { ask } from "./send.js";
import { Camera } from "./table/watch/camera.js";

const FRAME_SIDE = 1600; // ten cards in a row still show whether they are sharp
const PAUSE_MS = 250; // between looks, in which the laptop is free for real photos
const RETRY_MS = 1000;
const DRIFT = 0.015; // of the frame, by which a card that is held still may move between two looks
const STEADY_LOOKS = { counted: 2, uncounted: 4 }; // with no number to reach, the player needs time to frame the cards

const dialog = document.querySelector("#viewfinder");
const [video, outlines, status] = ["video", "svg", "[role=status]"].map((part) => dialog.querySelector(part));
const camera = new Camera(video);
let session = null; // the input that gets the photo, while the viewfinder is open
let passing = false;

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const middle = ({ corners }) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);

function picture(side, quality) {
  const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight].map((length) => Math.round(length * scale));
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  // iOS frees a canvas late, and allows few.
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", quality)).finally(() => (canvas.width = 0));
}

function draw(cards) {
  const [width, height] = [video.videoWidth, video.videoHeight];
  outlines.setAttribute("viewBox", `0 0 ${width} ${height}`);
  outlines.replaceChildren(...cards.map(({ corners, sharp }) => {
    const outline = document.createElementNS(outlines.namespaceURI, "polygon");
    outline.setAttribute("points", corners.map(([x, y]) => `${x * width},${y * height}`).join(" "));
    outline.classList.toggle("sharp", sharp);
    return outline;
  }));
}

function unmoved(cards, before) {
  const places = before.map(middle);
  const stayed = ([x, y]) => places.some(([oldX, oldY]) => Math.hypot(x - oldX, y - oldY) < DRIFT);
  return cards.length === before.length && cards.map(middle).every(stayed);
}

async function follow(mine) {
  let [before, steady] = [[], 0];
  while (session === mine) {
    await pause(PAUSE_MS);
    if (session !== mine || !camera.live) continue;
    try {
      const body = new FormData();
      body.append("photo", await picture(FRAME_SIDE, 0.8), "frame.jpg");
      const { cards, wanted, advice } = await ask(mine.input.dataset.finder, body);
      if (session !== mine) return;
      draw(cards ?? []);
      if (!cards) {
        status.textContent = "The laptop is busy. You can still shoot.";
        continue;
      }
      const all = wanted ? cards.length === wanted : cards.length > 1;
      const ready = all && cards.every((card) => card.sharp);
      steady = ready ? (unmoved(cards, before) ? steady + 1 : 1) : 0;
      before = cards;
      const count = wanted ? `${cards.length} of ${wanted}` : `${cards.length} card${cards.length === 1 ? "" : "s"}`;
      status.textContent = [count, ready ? "Hold still" : advice].filter(Boolean).join(" · ");
      if (steady >= STEADY_LOOKS[wanted ? "counted" : "uncounted"]) await shoot();
    } catch (error) {
      if (session === mine) status.textContent = error.message;
      await pause(RETRY_MS);
    }
  }
}

async function open(input) {
  const mine = (session = { input });
  draw([]);
  status.textContent = "Point the camera at your cards";
  openModal(dialog);
  try {
    await camera.open("environment");
    follow(mine);
  } catch {
    if (session === mine) status.textContent = "The live camera is not available. Tap Camera app.";
  }
}

function close() {
  session = null;
  camera.close();
  if (dialog.hasAttribute("open")) closeModal(dialog);
}

async function shoot() {
  const mine = session;
  if (!mine || !camera.live) return;
  const photo = await picture(Infinity, 0.92);
  if (session !== mine || !photo) return;
  close();
  const chosen = new DataTransfer();
  chosen.items.add(new File([photo], "photo.jpg", { type: photo.type }));
  mine.input.files = chosen.files;
  mine.input.dispatchEvent(new Event("change", { bubbles: true }));
}

function useSystemCamera() {
  const { input } = session;
  close();
  passing = true;
  input.click();
  passing = false;
}

document.addEventListener("click", (event) => {
  if (passing || !navigator.mediaDevices || !event.target.matches("input[data-finder]")) return;
  event.preventDefault();
  if (!session) open(event.target);
});
for (const [name, action] of Object.entries({ close, shoot, system: useSystemCamera })) {
  dialog.querySelector(`[name=${name}]`).addEventListener("click", action);
}
dialog.addEventListener("close", () => dialog.hasAttribute("open") || close());
