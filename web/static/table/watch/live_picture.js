// Shows the camera under a reveal that was drawn on one of its frames, so that the route lies on the live board.
import { same } from "./stillness.js";

const canvas = Object.assign(document.createElement("canvas"), { className: "live-picture" });
const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const frame = new Image(); // not every browser draws an SVG's image on a canvas
const [WIDEST, PROBED] = [1280, 320];
let framed = null; // the frame, probed

/** The frame itself shows with no `video`, and while the board looks otherwise: a hidden hand may be in front of it. */
export function showLive(video) {
  const still = document.querySelector("#stage image.rv-live");
  if (!video || !still) return canvas.remove();
  if (frame.getAttribute("src") !== still.href.baseVal) [frame.src, framed] = [still.href.baseVal, null];
  if (!frame.complete || !frame.naturalWidth) return canvas.remove();

  function drawn(context, picture, width) {
    Object.assign(context.canvas, { width, height: Math.round((width * video.videoHeight) / video.videoWidth) });
    context.imageSmoothingQuality = "high";
    context.scale(width, context.canvas.height);
    context.clip(new Path2D(still.dataset.window), "evenodd"); // only the board and the hand
    context.drawImage(picture, 0, 0, 1, 1);
    return context;
  }
  const probed = (picture) => drawn(probe, picture, PROBED).getImageData(0, 0, PROBED, probe.canvas.height);

  drawn(canvas.getContext("2d"), video, Math.min(WIDEST, video.videoWidth));
  const live = probed(canvas);
  if (framed?.height !== live.height) framed = probed(frame);
  if (!same(live, framed)) return canvas.remove();
  const stage = still.closest("#stage");
  if (canvas.parentNode !== stage) stage.prepend(canvas);
  const [inner, around] = [still, stage].map((each) => each.getBoundingClientRect());
  const place = { left: inner.left - around.left, top: inner.top - around.top, width: inner.width, height: inner.height };
  for (const [side, px] of Object.entries(place)) canvas.style[side] = `${px}px`;
}
