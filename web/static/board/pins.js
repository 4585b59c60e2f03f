// Moving the parks' pins on the owner's picture: by a drag, by a tap on the right spot, or by the arrow keys.
import { ask, say } from "../send.js";
import { Stage, make, put } from "./stage.js";

const REACH = 26; // px from a pin at which a finger takes it
const ON_A_PIN = 12; // px; a mouse is this exact, and so is a tap that means another pin rather than a spot
const CLOSE_VIEW = 260; // units across, around a chosen pin
const NAMES_FROM = 0.9; // px for each unit; from further off, only the pins in question are named
const ARROWS = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };

const desk = document.querySelector(".desk");
const find = (id) => document.getElementById(id);
const onward = desk.querySelector(".foot button");
const pins = JSON.parse(desk.dataset.pins);
const guessed = Object.keys(pins).filter((park) => pins[park].placed === "guessed");
const only = (wanted) => Object.fromEntries(Object.entries(pins).filter(wanted));
let chosen = null;
let wasAt = null;
let saving = Promise.resolve();

const stage = new Stage(find("stage"), {
  onMove: place,
  onTap(px) {
    const park = stage.nearest(only(([, pin]) => pin.placed !== "beyond"), px, chosen ? ON_A_PIN : REACH);
    if (park && park !== chosen) choose(park);
    else if (chosen) move(chosen, stage.place(px));
  },
  // A finger that pans must not carry off a pin that is in order.
  grab(px, pointer) {
    const loose = ([park, pin]) => (chosen ? park === chosen : pin.placed === "guessed" || (pointer === "mouse" && pin.placed !== "beyond"));
    const park = stage.nearest(only(loose), px, pointer === "mouse" ? ON_A_PIN : REACH);
    if (!park) return null;
    const { at } = pins[park];
    const show = (to) => {
      pins[park].at = to;
      place();
    };
    const drop = (to) => {
      show(at);
      move(park, to);
    };
    return { move: show, drop, cancel: () => show(at) };
  },
});

for (const [park, pin] of Object.entries(pins)) {
  pin.mark = make("button", { type: "button", tabindex: -1, "data-park": park, "aria-label": `Pin of ${park}` });
  pin.name = make("span", { class: "name", "aria-hidden": true }, park);
  stage.marks.append(pin.mark, pin.name);
}
find("guessed").append(...guessed.map((park) => make("button", { type: "button", class: "chip", "data-park": park, onclick: () => choose(park) })));
find("any").addEventListener("change", ({ target }) => choose(target.value));
find("release").addEventListener("click", () => choose(null));
find("put-back").addEventListener("click", () => move(chosen, wasAt));
// A tap's mousedown comes after the view has moved to the chosen pin, and would take the focus from it.
find("stage").addEventListener("mousedown", (event) => chosen && event.preventDefault());
stage.marks.addEventListener("keydown", (event) => {
  if (!chosen || !(event.key in ARROWS)) return;
  event.preventDefault();
  move(chosen, pins[chosen].at.map((value, i) => value + ARROWS[event.key][i]));
  if (!stage.inView(stage.px(pins[chosen].at), REACH)) stage.look(pins[chosen].at, stage.zoom);
});
describe();
if (guessed.length) stage.frame(guessed.map((park) => pins[park].at), 2 * REACH, CLOSE_VIEW);
else stage.look(stage.centre, 0);

function choose(park) {
  chosen = park || null;
  describe();
  if (!chosen) return place();
  wasAt = pins[chosen].at;
  stage.look(wasAt, Math.max(stage.zoom, Math.min(...stage.size) / CLOSE_VIEW));
  pins[chosen].mark.focus({ preventScroll: true });
}

function move(park, to) {
  const pin = pins[park];
  const before = { at: pin.at, placed: pin.placed };
  const [x, y] = to.map((value, i) => Math.min(Math.max(value / stage.sheet[i], 0), 1));
  Object.assign(pin, { at: [x * stage.sheet[0], y * stage.sheet[1]], placed: "owner" });
  describe();
  place();
  desk.setAttribute("aria-busy", true);
  onward.disabled = true; // leaving the page would drop the moves that still wait
  const mine = saving.then(async () => {
    try {
      await ask(desk.dataset.move, new URLSearchParams({ picture: desk.dataset.picture, park, x, y }));
    } catch (error) {
      say(error.message);
      Object.assign(pin, before);
      describe();
      place();
    }
    if (saving !== mine) return;
    desk.removeAttribute("aria-busy");
    onward.disabled = false;
  });
  saving = mine;
}

function describe() {
  const left = guessed.filter((park) => pins[park].placed === "guessed").length;
  const some = left === 1 ? "The gold pin is a guess" : `The ${left} gold pins are guesses`;
  find("hint").textContent = chosen
    ? `Drag the pin of ${chosen} into its territory, or tap the right spot. The arrow keys move it too.`
    : left ? `${some}. Drag any that is outside its territory.` : "Zoom in to check them, on small islands above all. Tap a pin to move it.";
  find("chosen").hidden = !chosen;
  find("any").value = chosen ?? "";
  for (const chip of find("guessed").children) {
    const { park } = chip.dataset;
    chip.textContent = `${pins[park].placed === "guessed" ? "?" : "✓"} ${park}`;
    chip.setAttribute("aria-pressed", park === chosen);
  }
  for (const [park, pin] of Object.entries(pins)) pin.mark.className = `pin ${pin.placed}${park === chosen ? " chosen" : ""}`;
}

function place() {
  const rank = (park) => (park === chosen ? 0 : pins[park].placed === "guessed" ? 1 : 2);
  const radius = (park) => [20, 14, 6][rank(park)]; // px, as in board.css
  const parks = Object.keys(pins).sort((a, b) => rank(a) - rank(b));
  for (const park of parks) {
    put(pins[park].mark, stage.px(pins[park].at));
    pins[park].name.hidden = rank(park) === 2 && (stage.zoom < NAMES_FROM || pins[park].placed === "beyond");
  }
  stage.arrange(
    parks.filter((park) => !pins[park].name.hidden).map((park) => [pins[park].name, stage.px(pins[park].at), radius(park) + 1]),
    parks.filter((park) => !pins[park].name.hidden).map((park) => [stage.px(pins[park].at), radius(park)]),
  );
}
