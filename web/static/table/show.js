// Plays what is on the table, on the table screen or on a phone, and holds the ending back until it gets there.
import { cheer } from "./cheer.js";
import { countUp } from "./count.js";
import { playReveal } from "../reveal.js";

/** Names one reveal with one outcome. Empty when there is nothing to play. */
export const actOf = (root) => root.querySelector(".scene")?.dataset.act ?? "";
export const hasPlayed = (act) => sessionStorage.getItem("played") === act;
export const notePlayed = (act) => sessionStorage.setItem("played", act);

export class Show {
  #asSent = new WeakMap(); // each scene before any playing
  #playing = null;

  /** `sound(name, step)` is told of each moment that has one. */
  constructor(element, sound = () => {}) {
    Object.assign(this, { element, sound });
    this.part(".skip").addEventListener("click", () => this.skip());
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  get playing() {
    return Boolean(this.#playing);
  }

  async play() {
    this.stop();
    if (!actOf(this.element)) return;
    const scene = this.part(".scene");
    if (this.#asSent.has(scene)) scene.innerHTML = this.#asSent.get(scene);
    else this.#asSent.set(scene, scene.innerHTML);
    const map = scene.querySelector("svg.rv");
    const mine = (this.#playing = { scene, map, view: map?.getAttribute("viewBox") });
    // The key under the map names the faults, so it is cut off, and the map gets its room.
    map?.setAttribute("viewBox", `0 0 ${map.querySelector(".rv-camera").dataset.frame}`);
    const whileMine = (action) => (value) => this.#playing === mine && action(value);
    const onEnd = whileMine(() => this.#finish());
    this.element.classList.add("suspense");
    this.#spotlight(null, "", scene.dataset.whose);
    if (scene.querySelector(".count")) await countUp(scene.querySelector(".count"), whileMine((line) => this.#score(line)));
    else await playReveal(scene, { onDay: whileMine((day) => this.#reach(day)), onEnd });
    onEnd();
  }

  skip() {
    if (!this.#playing) return;
    this.#playing.scene.innerHTML = this.#asSent.get(this.#playing.scene);
    this.#finish();
  }

  /** Ends it with no ending. */
  stop() {
    this.#playing?.map?.setAttribute("viewBox", this.#playing.view);
    this.#playing = null;
    this.element.classList.remove("suspense");
    for (const card of this.element.querySelectorAll(".cards li")) card.classList.remove("playing", "played");
    this.part(".cheer")?.remove();
    this.#spotlight(null, "", "");
  }

  #finish() {
    this.stop();
    notePlayed(actOf(this.element));
    const { verdict } = this.part("[data-verdict]").dataset;
    this.sound(verdict);
    if (verdict === "complete") cheer(this.element);
    this.element.dispatchEvent(new Event("ended"));
  }

  #reach(day) {
    const cards = [...this.element.querySelectorAll(".cards li")];
    cards.forEach((card, index) => {
      card.classList.toggle("playing", index === day - 1);
      card.classList.toggle("played", index < day);
    });
    this.#spotlight(cards[day - 1], `Day ${day}`, cards[day - 1].querySelector(".name").textContent);
    this.sound("step", day - 1);
  }

  #score(line) {
    this.#spotlight(line, line.querySelector("b").textContent, line.dataset.title, line.dataset.reason);
    this.sound(line.dataset.points < 0 ? "loss" : "step", +line.dataset.turn);
  }

  #spotlight(card, ...words) {
    const face = card?.querySelector(".face")?.cloneNode(true);
    this.part(".large").replaceChildren(...(face ? [face] : []));
    [...this.part(".caption").children].forEach((line, index) => (line.textContent = words[index] ?? ""));
  }
}
