// The four corners at which the board's picture is cut from its photo. Places are fractions of that photo.
const stage = document.querySelector("#corners");
const [width, height] = JSON.parse(stage.dataset.size);
const taken = JSON.parse(stage.dataset.corners);
const handles = [...stage.querySelectorAll("button")];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.004;
const MARGIN = 0.07; // so that a corner at the photo's edge can be held

// The photo is shown turned by so many quarters, clockwise, that the board's north is up.
const north = Math.atan2((taken[1][1] - taken[0][1]) * height, (taken[1][0] - taken[0][0]) * width);
const quarters = (4 - Math.round(north / (Math.PI / 2))) % 4;
const turned = ([x, y], times) => (times ? turned([1 - y, x], times - 1) : [x, y]);
const corners = taken.map((corner) => turned(corner, quarters));
const size = quarters % 2 ? [height, width] : [width, height];

const low = [0, 1].map((axis) => Math.min(0, ...corners.map((corner) => corner[axis])) - MARGIN);
const span = [0, 1].map((axis) => Math.max(1, ...corners.map((corner) => corner[axis])) + MARGIN - low[axis]);
const inPixels = (place) => place.map((value, axis) => value * size[axis]);
stage.querySelector("svg").setAttribute("viewBox", [...inPixels(low), ...inPixels(span)].join(" "));
stage.querySelector("image").setAttribute("transform", `translate(${inPixels(turned([0, 0], quarters))}) rotate(${90 * quarters})`);

function draw() {
  handles.forEach((handle, index) => {
    const [left, top] = corners[index].map((value, axis) => `${(100 * (value - low[axis])) / span[axis]}%`);
    Object.assign(handle.style, { left, top });
  });
  stage.querySelector("path").setAttribute("d", `M-1e5,-1e5H1e5V1e5H-1e5ZM${corners.map(inPixels).join("L")}Z`);
  document.querySelector("[name=corners]").value = corners.map((corner) => turned(corner, 4 - quarters));
}

function move(index, by) {
  corners[index] = corners[index].map((value, axis) => Math.min(Math.max(value + by[axis], low[axis]), low[axis] + span[axis]));
  draw();
}

handles.forEach((handle, index) => {
  let last;
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    last = event;
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const shown = stage.getBoundingClientRect();
    move(index, [((event.clientX - last.clientX) / shown.width) * span[0], ((event.clientY - last.clientY) / shown.height) * span[1]]);
    last = event;
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(index, ARROWS[event.key].map((way) => way * NUDGE));
  });
});
draw();
