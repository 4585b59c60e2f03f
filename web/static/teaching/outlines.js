// Adding, moving and removing a photo's outlines, one at a time. Points are [x, y] in the photo's pixels.
const HANDLE = 22; // screen pixels: a corner's radius
const ZOOM = 2.2; // the view around a card that is being changed, in its own sizes
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const moved = (points, [dx, dy]) => points.map(([x, y]) => [x + dx, y + dy]);
const from = ([x, y], [toX, toY]) => [toX - x, toY - y];
const span = (points, axis) => Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function begin(form, width, height) {
  const svg = form.querySelector("svg[data-photo]");
  const draft = svg.querySelector(".draft");
  const handles = [...draft.querySelectorAll("circle")];
  const outlines = new Map(
    [...svg.querySelectorAll(".outline")].map((each) => [each, JSON.parse(each.dataset.corners).map(([x, y]) => [x * width, y * height])]),
  );
  let corners, drag;

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  }

  function draw() {
    if (!corners) return;
    const [[x1, y1], [x2, y2]] = corners;
    set(draft.querySelector("polygon"), { points: corners.join(" ") });
    set(draft.querySelector("line"), { x1, y1, x2, y2 });
    corners.forEach(([cx, cy], at) => set(handles[at], { cx, cy, r: HANDLE / svg.getScreenCTM().a }));
    form.elements.corners.value = corners.map(([x, y]) => [x / width, y / height]).join(" ");
  }

  /** Closes in on the card that is being changed, or shows the whole photo. */
  function frame() {
    form.classList.toggle("changing", Boolean(corners));
    if (!corners) return set(svg, { viewBox: `0 0 ${width} ${height}` });
    const side = ZOOM * Math.max(span(corners, 0), span(corners, 1));
    const [x, y] = middle(corners);
    set(svg, { viewBox: [x - side / 2, y - side / 2, side, side].join(" ") });
    draw();
  }

  function change(points, outline) {
    corners = points;
    form.elements.card.value = outline?.dataset.card ?? "";
    form.querySelector("[data-remove]").hidden = !outline;
    for (const each of outlines.keys()) each.classList.toggle("lifted", each === outline);
    frame();
    if (!points) return;
    // The buttons have moved, and one may now be under the finger.
    document.dispatchEvent(new CustomEvent("hold", { detail: Promise.resolve() }));
    svg.scrollIntoView({ block: "nearest" });
    handles[0].focus({ preventScroll: true });
  }

  /** A new outline has the shape of the nearest. */
  function add(point) {
    const distance = (each) => Math.hypot(...from(point, middle(each)));
    const unit = Math.max(width, height) / 14;
    const plain = [[0, 0], [unit, 0], [unit, 1.5 * unit], [0, 1.5 * unit]];
    const [shape = plain] = [...outlines.values()].sort((a, b) => distance(a) - distance(b));
    change(moved(shape, from(middle(shape), point)));
  }

  set(svg.querySelector("image"), { href: svg.dataset.photo, width, height });
  for (const [outline, points] of outlines) {
    const [x, y] = middle([points[2], points[2], middle(points)]); // by its lower right corner, clear of any title
    set(outline.querySelector("polygon"), { points: points.join(" ") });
    set(outline.querySelector("text"), { x, y, "font-size": 0.42 * Math.min(span(points, 0), span(points, 1)) });
  }
  frame();

  svg.addEventListener("click", (event) => {
    if (corners) return;
    const outline = event.target.closest(".outline");
    if (outline) change(outlines.get(outline), outline);
    else add(pointOf(event));
  });
  svg.addEventListener("pointerdown", (event) => {
    if (!corners || drag || !draft.contains(event.target)) return;
    drag = { id: event.pointerId, handle: handles.indexOf(event.target), start: pointOf(event), corners };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.id) return;
    const shifted = moved(drag.corners, from(drag.start, pointOf(event)));
    corners = shifted.map((point, at) => (drag.handle < 0 || at === drag.handle ? point : drag.corners[at]));
    draw();
  });
  svg.addEventListener("lostpointercapture", ({ target }) => {
    if (target !== svg) return;
    drag = null;
    const view = svg.viewBox.baseVal;
    const nearEdge = ([x, y]) => Math.max(Math.abs((x - view.x) / view.width - 0.5), Math.abs((y - view.y) / view.height - 0.5)) > 0.42;
    if (corners?.some(nearEdge)) frame();
  });
  svg.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (KEYS[key] && handles.includes(target)) {
      const step = KEYS[key].map((way) => (way * Math.max(width, height)) / (event.shiftKey ? 50 : 500));
      corners = corners.map((point, at) => (handles[at] === target ? moved([point], step)[0] : point));
      frame();
    } else if ((key === "Enter" || key === " ") && outlines.has(target)) change(outlines.get(target), target);
    else return;
    event.preventDefault();
  });
  form.querySelector("[data-add]").addEventListener("click", () => add([width / 2, height / 2]));
  form.querySelector("[data-leave]").addEventListener("click", () => change(null));
  form.querySelector("[data-turn]").addEventListener("click", () => {
    corners = [...corners.slice(1), corners[0]];
    draw();
  });
  addEventListener("resize", draw);
}

for (const form of document.querySelectorAll(".editor")) {
  const photo = new Image();
  photo.onload = () => begin(form, photo.naturalWidth, photo.naturalHeight);
  photo.src = form.querySelector("svg[data-photo]").dataset.photo;
}
