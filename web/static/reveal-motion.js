// The moving parts of a reveal: a leg that is drawn bit by bit, and the view that follows it.

export const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const ease = (t) => t * t * (3 - 2 * t);
export const mix = (a, b, t) => a + (b - a) * t;

/** A polyline path that can be drawn part of the way, dashes and all. */
class Stroke {
  constructor(outline) {
    const values = numbers(outline);
    this.outline = outline;
    this.points = [];
    for (let i = 0, run = 0; i < values.length; i += 2) {
      if (i) run += Math.hypot(values[i] - values[i - 2], values[i + 1] - values[i - 1]);
      this.points.push({ x: values[i], y: values[i + 1], run });
    }
    this.length = this.points[this.points.length - 1].run;
  }

  at(fraction) {
    const run = clamp(fraction, 0, 1) * this.length;
    const next = Math.max(1, this.points.findIndex((point) => point.run >= run));
    const [a, b] = [this.points[next - 1], this.points[next]];
    const t = (run - a.run) / (b.run - a.run || 1);
    return { x: mix(a.x, b.x, t), y: mix(a.y, b.y, t), angle: Math.atan2(b.y - a.y, b.x - a.x), next };
  }

  upTo(fraction) {
    if (fraction <= 0) return "";
    if (fraction >= 1) return this.outline;
    const end = this.at(fraction);
    return `M${[...this.points.slice(0, end.next), end].map(({ x, y }) => `${x} ${y}`).join(" ")}`;
  }
}

export class Hop {
  constructor(element) {
    const { day, to, by, state, cut, afloat, track } = element.dataset;
    Object.assign(this, { day: +day, to: +to, by, cut: +cut, afloat: numbers(afloat) });
    this.broken = state === "broken";
    this.track = new Stroke(track);
    this.strokes = [...element.querySelectorAll("path")].map((path) => ({
      path,
      stroke: new Stroke(path.getAttribute("d")),
      span: numbers(path.parentNode.dataset.span),
    }));
  }

  draw(fraction) {
    for (const { path, stroke, span: [start, end] } of this.strokes) {
      path.setAttribute("d", stroke.upTo(fraction >= 1 ? 1 : (fraction - start) / (end - start)));
    }
  }
}

/** Looks at a point of the frame, with a zoom of 1 for the finished picture. */
export class Camera {
  constructor(element) {
    this.element = element;
    [this.width, this.height] = numbers(element.dataset.frame);
    const [x, y, zoom] = numbers(element.dataset.sheet);
    this.rest = { x: this.width / 2, y: this.height / 2, zoom: 1 };
    this.country = { x: x + this.rest.x * zoom, y: y + this.rest.y * zoom, zoom: 1 / zoom };
    this.shot = this.rest;
  }

  look({ x, y, zoom }) {
    // Never beyond the edge of the map.
    const slack = Math.max(0, 1 / this.country.zoom - 1 / zoom) / 2;
    x = clamp(x, this.country.x - this.width * slack, this.country.x + this.width * slack);
    y = clamp(y, this.country.y - this.height * slack, this.country.y + this.height * slack);
    this.shot = { x, y, zoom };
    this.element.setAttribute("transform", `translate(${this.rest.x - x * zoom} ${this.rest.y - y * zoom}) scale(${zoom})`);
  }

  blend(from, to, t) {
    this.look({ x: mix(from.x, to.x, t), y: mix(from.y, to.y, t), zoom: 1 / mix(1 / from.zoom, 1 / to.zoom, t) });
  }
}
