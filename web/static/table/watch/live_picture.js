// Shows the camera under a reveal that was drawn on one of its frames, so that the route lies on the live board.
const canvas = Object.assign(document.createElement("canvas"), { className: "live-picture" });
const WIDEST = 1280;

/** With no `video`, the frame itself shows again. */
export function showLive(video) {
  const still = document.querySelector("#stage image.rv-live");
  if (!video || !still) return canvas.remove();
  const stage = still.closest("#stage");
  if (canvas.parentNode !== stage) stage.prepend(canvas);
  const [frame, around] = [still, stage].map((each) => each.getBoundingClientRect());
  const place = { left: frame.left - around.left, top: frame.top - around.top, width: frame.width, height: frame.height };
  for (const [side, px] of Object.entries(place)) canvas.style[side] = `${px}px`;
  canvas.width = Math.min(WIDEST, video.videoWidth);
  canvas.height = Math.round((canvas.width * video.videoHeight) / video.videoWidth);
  // Only the board and the hand: the camera may face a player's holder.
  const context = canvas.getContext("2d");
  context.scale(canvas.width, canvas.height);
  context.clip(new Path2D(still.dataset.window), "evenodd");
  context.drawImage(video, 0, 0, 1, 1);
}
