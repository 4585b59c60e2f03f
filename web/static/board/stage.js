// A board to pan and zoom, with marks over it that keep their size. Places are in the SVG's own units.

const SLOP = 8; // px that a finger may wander in a tap
const CLOSEST = 9; // px for each unit
const MARK = 20; // px from the middle of the largest mark to its edge
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** An element with these attributes, of which `onclick` is a function, and false is left out. */
export function make(name, { onclick, ...attributes } = {}, ...children) {
  const drawn = ["g", "path"].includes(name);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) if (value !== false) element.setAttribute(key, value);
  if (onclick) element.addEventListener("click", onclick);
  element.append(...children.filter(Boolean));
  return element;
}

export function put(element, [x, y]) {
  element.style.translate = `${x}px ${y}px`;
}

export class Stage {
  /**
   * `onMove()` follows each change of view, and `onTap(px)` each tap that no `.handle` takes.
   * `grab(px, pointerType)` may take over a drag, by giving `{move(place), drop(place), cancel()}`.
   */
  constructor(element, { onMove, onTap, grab = () => null }) {
    Object.assign(this, { element, onMove, onTap, grab });
    this.svg = element.querySelector("svg");
    this.marks = element.querySelector(".marks");
    this.sheet = [this.svg.viewBox.baseVal.width, this.svg.viewBox.baseVal.height];
    this.centre = this.sheet.map((side) => side / 2);
    this.zoom = 0;
    this.fingers = new Map();
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.slide(event));
    element.addEventListener("pointerup", (event) => this.lift(event));
    element.addEventListener("pointercancel", (event) => this.lift(event, true));
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.magnify(Math.exp(-event.deltaY / 400), this.where(event));
    }, { passive: false });
    for (const button of element.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.magnify(+button.dataset.zoom, this.px(this.centre)));
    }
    this.measure();
    new ResizeObserver(() => {
      this.measure();
      this.look(this.centre, this.zoom);
    }).observe(element);
  }

  measure() {
    this.size = [this.element.clientWidth, this.element.clientHeight];
    const { offsetLeft, offsetTop, offsetHeight } = this.element.querySelector(".zoom");
    this.buttons = [offsetLeft, 0, this.size[0], offsetTop + offsetHeight];
  }

  px(place) {
    return place.map((value, i) => (value - this.centre[i]) * this.zoom + this.size[i] / 2);
  }

  place(px) {
    return px.map((value, i) => (value - this.size[i] / 2) / this.zoom + this.centre[i]);
  }

  inView(px, margin = 0) {
    return px.every((value, i) => value >= margin && value <= this.size[i] - margin);
  }

  underButtons([x, y], margin = 0) {
    return x + margin > this.buttons[0] && y - margin < this.buttons[3];
  }

  look(centre, zoom) {
    this.zoom = clamp(zoom, Math.min(...this.size.map((side, i) => side / this.sheet[i])), CLOSEST);
    const seen = this.size.map((side) => side / this.zoom);
    this.centre = centre.map((value, i) => {
      const slack = Math.max(0, this.sheet[i] - seen[i]) / 2;
      return clamp(value, this.sheet[i] / 2 - slack, this.sheet[i] / 2 + slack);
    });
    this.svg.setAttribute("viewBox", [...this.place([0, 0]), ...seen].join(" "));
    this.onMove();
  }

  /** Shows these places clear of the buttons, with `margin` px around them, and at least `least` units each way. */
  frame(places, margin, least) {
    const margins = [Math.max(margin, this.size[0] - this.buttons[0] + MARK), margin];
    const spans = [0, 1].map((i) => [Math.min, Math.max].map((end) => end(...places.map((place) => place[i]))));
    const zooms = spans.map(([low, high], i) => Math.min((this.size[i] - 2 * margins[i]) / (high - low), this.size[i] / least));
    this.look(spans.map(([low, high]) => (low + high) / 2), Math.min(...zooms));
  }

  /** The place under `from` ends up under `to`. */
  magnify(factor, from, to = from) {
    const held = this.place(from);
    const zoom = Math.min(this.zoom * factor, CLOSEST);
    this.look(held.map((value, i) => value - (to[i] - this.size[i] / 2) / zoom), zoom);
  }

  /** Of an object whose values have a place `at`, the key nearest to `px`, if any is within `reach` px. */
  nearest(things, px, reach) {
    const away = Object.entries(things).map(([key, { at }]) => [distance(this.px(at), px), key]);
    return away.filter(([far]) => far <= reach).sort((a, b) => a[0] - b[0])[0]?.[1];
  }

  where(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  press(event) {
    if (event.button || event.target.closest(".zoom, .handle")) return;
    const px = this.where(event);
    this.element.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, px);
    this.drag?.cancel();
    const alone = this.fingers.size === 1;
    this.tap = alone ? px : null;
    this.drag = alone ? this.grab(px, event.pointerType) : null;
  }

  slide(event) {
    const [from, to] = [this.fingers.get(event.pointerId), this.where(event)];
    if (!from || (this.tap && distance(this.tap, to) < SLOP)) return;
    this.tap = null;
    this.fingers.set(event.pointerId, to);
    const other = [...this.fingers].find(([id]) => id !== event.pointerId)?.[1];
    const midway = (px) => px.map((value, i) => (value + other[i]) / 2);
    if (this.drag) this.drag.move(this.place(to));
    else if (other) this.magnify(distance(to, other) / (distance(from, other) || 1), midway(from), midway(to));
    else this.magnify(1, from, to);
  }

  lift(event, cancelled = false) {
    if (!this.fingers.delete(event.pointerId)) return;
    const { drag, tap } = this;
    this.drag = this.tap = null;
    if (cancelled) drag?.cancel();
    else if (tap) this.onTap(tap);
    else drag?.drop(this.place(this.where(event)));
  }

  /** Puts each `[element, px, gap]` name beside its pin where it covers nothing, the first with first choice. */
  arrange(names, pins) {
    const taken = [this.buttons, ...pins.map(([[x, y], radius]) => [x - radius, y - radius, x + radius, y + radius])];
    const sizes = names.map(([element]) => [element.offsetWidth, element.offsetHeight]);
    names.forEach(([element, [x, y], least], i) => {
      const [width, height] = sizes[i];
      const places = [least, least + 12].flatMap((gap) => [
        [x - width / 2, y + gap], [x - width / 2, y - gap - height], [x + gap, y - height / 2], [x - gap - width, y - height / 2],
        [x, y + gap], [x - width, y + gap], [x, y - gap - height], [x - width, y - gap - height],
      ]);
      const box = places
        .map(([left, top]) => [left, top, left + width, top + height])
        .filter((each) => this.inView(each.slice(0, 2)) && this.inView(each.slice(2)))
        .find((each) => taken.every((other) => each[0] >= other[2] || each[2] <= other[0] || each[1] >= other[3] || each[3] <= other[1]));
      element.style.visibility = box ? "" : "hidden";
      if (!box) return;
      taken.push(box);
      put(element, box);
    });
  }
}
