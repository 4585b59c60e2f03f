// Plays the picture that companion/overlay draws. The picture arrives finished: playing hides its
// parts and brings them back day by day, so without this script, or with reduced motion, it is whole.

import { Camera, Hop, clamp, ease, mix, numbers } from "./reveal-motion.js";

const SVG = "http://www.w3.org/2000/svg";
const PHONE_WIDTH = 520; // px; a narrower picture is followed more closely
const MS_PER_UNIT = { foot: 7, motorhome: 5.5, airplane: 2.4, boat: 4.5, gap: 3 };
const CONFETTI = ["#f2b843", "#c4501b", "#fffaee", "#82b56d", "#5a3d94", "#f0a0b8"];

const running = new WeakMap();

/**
 * Plays the reveal inside `container`, calling `onDay(day)` as each day is reached. A broken journey
 * stops at its first fault. `onEnd()` follows once the outcome shows. Resolves when the whole picture is back, or when a replay takes over.
 */
export async function playReveal(container, { onDay = () => {}, onEnd = () => {} } = {}) {
  running.get(container)?.finish();
  const svg = container.querySelector("svg.rv");
  if (!svg) return;
  const show = new Show(svg, onDay);
  running.set(container, show);
  try {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) show.announce(show.lastDay());
    else await show.play(onEnd);
  } finally {
    show.finish();
  }
}

class Show {
  constructor(svg, onDay) {
    this.svg = svg;
    this.onDay = onDay;
    this.day = 0;
    this.camera = new Camera(svg.querySelector(".rv-camera"));
    this.stops = this.all(".rv-stop");
    this.hops = this.all(".rv-hop").map((element) => new Hop(element));
    this.zoom = svg.getBoundingClientRect().width < PHONE_WIDTH ? 1.5 : 1.22;
    if (this.all(".rv-card").length) this.zoom = 1; // the strip stays in view
    this.animations = [];
  }

  all(selector) {
    return [...this.svg.querySelectorAll(selector)];
  }

  /** The day on which the show ends. */
  lastDay() {
    const stop = this.stops.find(({ dataset }) => dataset.state === "broken") ?? this.stops[this.stops.length - 1];
    return Math.min(+(stop?.dataset.day ?? 0), this.hops.find((hop) => hop.broken)?.to ?? Infinity);
  }

  announce(day) {
    while (!this.over && this.day < day) this.onDay(++this.day);
    this.light(day);
  }

  /** The card of this day, where the picture shows the strip. */
  light(day) {
    for (const card of this.all(".rv-card")) {
      card.classList.toggle("rv-now", +card.dataset.from === day);
      if (+card.dataset.from <= day) card.classList.remove("rv-waiting");
    }
  }

  async play(onEnd) {
    if (!this.stops.length) return;
    this.svg.classList.add("rv-playing");
    for (const part of this.all("[data-from], .rv-stop, .rv-badge")) part.classList.add("rv-waiting");
    for (const hop of this.hops) hop.draw(0);
    this.camera.look(this.camera.country);
    await this.during(250);
    await this.pan(this.shotOf(this.stops[0]), 800);

    let fault = null;
    for (const [index, stop] of this.stops.entries()) {
      this.arrive(stop);
      await this.during(380);
      fault = stop.dataset.state === "broken" ? stop : await this.travel(this.hops[index]);
      if (fault || this.over) break;
    }
    if (fault) {
      this.announce(this.lastDay());
      this.animate(this.svg.querySelector(".rv-camera").parentNode, [0, -9, 8, -6, 4, 0].map((x) => ({ translate: `${x}px 0` })), 450);
      await this.during(1200);
    }
    if (!fault) await this.during(500);
    if (!this.over) onEnd();
    // The rest of a broken journey shows too, since it may have more faults.
    this.appear(".rv-waiting");
    const won = this.svg.dataset.outcome === "complete";
    await Promise.all([this.pan(this.camera.rest, 1000), this.drawRest(700), won && this.celebrate()]);
  }

  arrive(stop) {
    const day = +stop.dataset.day;
    this.appear(`.rv-stop[data-day="${day}"], [data-from="${day}"]`);
    this.announce(day);
  }

  /** Gives the mark at which the hop breaks, if it does. */
  async travel(hop) {
    if (!hop) return null;
    const vehicle = this.svg.querySelector(`.rv-traveller[data-by="${hop.by}"]`);
    const walker = this.svg.querySelector('.rv-traveller[data-by="foot"]');
    const distance = hop.track.length * hop.cut;
    const start = this.camera.shot;
    const faces = hop.track.at(1).x < hop.track.at(0).x ? -1 : 1;
    const riding = `[data-from="${hop.day + 1}"]`;
    this.announce(hop.to - 1);
    await this.during(clamp(distance * MS_PER_UNIT[hop.by], 520, 1900), (t) => {
      const fraction = ease(t) * hop.cut;
      const { x, y, angle } = hop.track.at(fraction);
      hop.draw(fraction);
      if (t > 0.4 && hop.to > hop.day + 1) this.appear(riding);
      // A long way is seen from higher up.
      const zoom = mix(this.zoom, 1, Math.sin(Math.PI * t) * Math.min(1, distance / 600));
      this.camera.blend(start, { x, y, zoom }, ease(Math.min(1, t * 1.6)));
      const afloat = fraction >= hop.afloat[0] - 1e-3 && fraction <= hop.afloat[1] + 1e-3;
      const turn = hop.by === "airplane" ? `rotate(${(angle * 180) / Math.PI})` : `rotate(${5 * Math.sin(t * 18)}) scale(${faces} 1)`;
      for (const traveller of [walker, vehicle]) traveller?.setAttribute("display", "none");
      const traveller = vehicle && (afloat ? vehicle : walker);
      traveller?.setAttribute("display", "inline");
      traveller?.setAttribute("transform", `translate(${x} ${y}) ${turn}`);
    });
    if (this.over) return null;
    for (const traveller of [walker, vehicle]) traveller?.setAttribute("display", "none");
    hop.drawn = hop.cut;
    const badge = `.rv-badge[data-day="${hop.day}"]`;
    this.appear(hop.broken ? `${badge}, .rv-stop[data-day="${hop.to}"], [data-from="${hop.to}"]` : badge);
    return hop.broken ? this.svg.querySelector(badge) : null;
  }

  drawRest(ms) {
    return this.during(ms, (t) => this.hops.forEach((hop) => hop.draw(mix(hop.drawn ?? 0, 1, ease(t)))));
  }

  appear(selector) {
    if (this.over) return;
    for (const part of this.all(selector).filter(({ classList }) => classList.contains("rv-waiting"))) {
      part.classList.remove("rv-waiting");
      const pop = part.querySelector(".rv-pop");
      if (pop) this.animate(pop, { scale: [0, 1.35, 1] }, 380);
      else this.animate(part, { opacity: [0, 1] }, 380);
    }
  }

  async celebrate() {
    if (this.over) return;
    const { width, height } = this.camera;
    this.confetti = document.createElementNS(SVG, "g");
    this.confetti.setAttribute("class", "rv-confetti");
    this.svg.querySelector(".rv-window").append(this.confetti);
    const leaves = Array.from({ length: 90 }, (_, i) => {
      const leaf = document.createElementNS(SVG, "path");
      leaf.setAttribute("d", i % 3 ? "M-15 0Q0-14 15 0 0 14-15 0Z" : "M0-15 4-5 14-5 6 2 9 13 0 7-9 13-6 2-14-5-4-5Z");
      leaf.setAttribute("fill", CONFETTI[Math.floor(Math.random() * CONFETTI.length)]);
      this.confetti.append(leaf);
      const side = i % 2;
      return { leaf, x: side * width, reach: (side ? -1 : 1) * width * mix(0.08, 0.8, Math.random()), rise: mix(0.45, 1.05, Math.random()), spin: mix(-900, 900, Math.random()) };
    });
    this.stops.forEach((stop, i) => this.animate(stop.querySelector(".rv-pop"), { scale: [1, 1.5, 1] }, 500, 700 + 110 * i));
    await this.during(2600, (t) => {
      // Thrown up fast from the bottom corners, then drifting down.
      const thrown = 1 - Math.exp(-7 * t);
      for (const { leaf, x, reach, rise, spin } of leaves) {
        const across = x + reach * thrown + 18 * Math.sin(t * 9 + spin);
        const down = height * (1.03 - rise * thrown * 1.1 + 0.75 * t * t);
        leaf.setAttribute("transform", `translate(${across} ${down}) rotate(${spin * t}) scale(1 ${Math.cos(t * 14 + spin)})`);
      }
      this.confetti.setAttribute("opacity", Math.min(1, 4 * (1 - t)));
    });
  }

  shotOf(element) {
    const [x, y] = numbers(element.getAttribute("transform"));
    return { x, y, zoom: this.zoom };
  }

  pan(to, ms) {
    const from = this.camera.shot;
    return this.during(ms, (t) => this.camera.blend(from, to, ease(t)));
  }

  animate(element, frames, duration, delay = 0) {
    if (!this.over) this.animations.push(element.animate(frames, { duration, delay, easing: "ease-out" }));
  }

  /** Calls `step` with 0 to 1 over `ms`. A hidden tab gets no frames, so the show waits for its viewer. */
  async during(ms, step = () => {}) {
    for (let t = 0, before = performance.now(); t < 1 && !this.over; ) {
      await new Promise(requestAnimationFrame);
      if (!this.svg.isConnected) this.finish();
      if (this.over) return;
      const now = performance.now();
      t = Math.min(1, t + Math.min(now - before, 250) / ms);
      before = now;
      step(t);
    }
  }

  /** Puts the finished picture back. */
  finish() {
    if (this.over) return;
    this.over = true;
    for (const animation of this.animations) animation.cancel();
    for (const hop of this.hops) hop.draw(1);
    for (const part of this.all(".rv-waiting")) part.classList.remove("rv-waiting");
    for (const traveller of this.all(".rv-traveller")) traveller.setAttribute("display", "none");
    this.light(0);
    this.confetti?.remove();
    this.camera.element.removeAttribute("transform");
    this.svg.classList.remove("rv-playing");
  }
}
