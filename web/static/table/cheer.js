// A win of either game: the headline leaps, and streamers fall over the whole screen.
const COLOURS = ["#f2b843", "#c4501b", "#82b56d", "#5a3d94", "#f0a0b8", "#4a9fc9"];
const STREAMERS = 70;
const between = (low, high) => low + Math.random() * (high - low);

export function cheer(screen) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || screen.querySelector(".cheer")) return;
  screen.querySelector(".banner h1").animate({ scale: [0.4, 1.25, 1, 1.12, 1] }, { duration: 1100, easing: "ease-out" });
  const sky = screen.appendChild(document.createElement("div"));
  sky.className = "cheer";
  const falls = Array.from({ length: STREAMERS }, (_, index) => {
    const streamer = sky.appendChild(document.createElement("i"));
    streamer.style.background = COLOURS[index % COLOURS.length];
    const from = between(0, 100);
    const transform = [
      `translate(${from}vw, -6vh) rotate3d(1, 1, 1, 0deg)`,
      `translate(${from + between(-12, 12)}vw, 106vh) rotate3d(1, 1, 1, ${between(500, 1400)}deg)`,
    ];
    return streamer.animate({ transform }, { duration: between(2200, 3600), delay: between(0, 1800), fill: "both" }).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}
