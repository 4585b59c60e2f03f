// The map editor. Each tap is sent to the laptop, which answers with the region as it then stands.
import { RegionMap } from "./editor_map.js";
import { drives, parkCard, parkRows } from "./editor_panel.js";
import { ask, say } from "./send.js";

const desk = document.querySelector(".desk");
const find = (id) => document.getElementById(id);
const accept = find("accept").querySelector("button");
let sending = Promise.resolve();

const editor = {
  shown: JSON.parse(desk.dataset.shown),
  parks: JSON.parse(desk.dataset.parks),
  chosen: null,

  choose(park) {
    editor.chosen = park ?? null;
    draw();
    map.frame();
    desk.querySelector(".side").scrollTo(0, 0);
  },

  /** Taps are sent in their order. */
  change(fact, answer) {
    desk.setAttribute("aria-busy", true);
    accept.disabled = true;
    const mine = sending.then(async () => {
      try {
        editor.shown = await ask(desk.dataset.change, new URLSearchParams({ fact, answer }));
      } catch (error) {
        say(error.message);
      }
      draw();
      if (sending !== mine) return;
      desk.removeAttribute("aria-busy");
      accept.disabled = false;
    });
    sending = mine;
  },

  toggle: (entry) => editor.change(entry.id, entry.value ? "no" : "yes"),

  /** A park's first colour moves on to the next park with none, so that colouring takes one tap each. */
  paint(park, word) {
    const { colour } = editor.shown.parks[park];
    const first = colour.value === null;
    editor.change(colour.id, word);
    if (!first) return;
    colour.value = word;
    editor.choose(uncoloured()[0]);
  },

  swatch: (park) => editor.shown.colours.find(({ word }) => word === editor.shown.parks[park].colour.value),
};

const map = new RegionMap(find("stage"), editor);
editor.choose(uncoloured()[0]);

function uncoloured() {
  return editor.shown.region.filter((park) => editor.shown.parks[park].colour.value === null);
}

function draw() {
  const { shown, chosen } = editor;
  const focused = document.activeElement.dataset?.key;
  find("overview").hidden = Boolean(chosen);
  find("park").hidden = !chosen;
  find("park").replaceChildren(...(chosen ? parkCard(editor) : []));
  find("list").replaceChildren(...parkRows(editor));
  find("drives").replaceChildren(...drives(editor));
  find("discard").hidden = !shown.changes;
  const open = uncoloured().length + shown.drives.filter(({ value }) => value === null).length;
  accept.value = shown.fingerprint;
  accept.textContent = !shown.news ? "Next region" : open ? `Accept, with ${open} left open` : "Accept this region";
  map.draw();
  // A keyboard keeps its place. A park's row and its card's closing button share a key.
  [...desk.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused && each.offsetParent)?.focus({ preventScroll: true });
}
