// The map editor. Each tap is sent to the laptop, which answers with the region as it then stands.
import { RegionMap } from "./editor_map.js";
import { drives, held, parkCard, parkRows } from "./editor_panel.js";
import { ask, say } from "../send.js";

const desk = document.querySelector(".desk");
const find = (id) => document.getElementById(id);
const accept = find("accept").querySelector("button");
let stored = JSON.parse(desk.dataset.shown);
let sending = Promise.resolve();
let overviewSeen = false; // a region may open on one park's card, which shows too little to accept

const editor = {
  shown: JSON.parse(JSON.stringify(stored)),
  parks: JSON.parse(desk.dataset.parks),
  chosen: null,
  /** The chosen park's neighbours as its card opened. They come first, and no switch moves under a finger. */
  neighbours: [],

  choose(park) {
    editor.chosen = park ?? null;
    editor.neighbours = park ? held(editor.shown.parks[park].borders) : [];
    overviewSeen ||= !park;
    draw();
    map.frame();
    desk.querySelector(".side").scrollTo(0, 0);
  },

  change(entry, answer) {
    entry.value = answer;
    const said = typeof answer === "string" ? answer : answer ? "yes" : "no";
    send(desk.dataset.change, () => ({ fact: entry.id, answer: said }));
  },

  confirm(park) {
    editor.shown.parks[park].unconfirmed = false;
    send(desk.dataset.confirm, () => ({ park, fingerprint: stored.fingerprint }));
  },

  toggle: (entry) => editor.change(entry, !entry.value),

  /** A park's first colour moves on to the next park with none, so that colouring takes one tap each. */
  paint(park, word) {
    const { colour } = editor.shown.parks[park];
    const first = colour.value === null;
    editor.change(colour, word);
    if (first) editor.choose(uncoloured()[0]);
  },

  swatch: (park) => editor.shown.colours.find(({ word }) => word === editor.shown.parks[park].colour.value),
};

const map = new RegionMap(find("stage"), editor);
editor.choose(uncoloured()[0]);
accept.addEventListener("click", (event) => {
  if (overviewSeen && !mustAnswer()) return;
  event.preventDefault();
  editor.choose(null);
});

/** A tap shows at once. Taps are sent in their order, and the answer to the last replaces them all. */
function send(url, fields) {
  desk.setAttribute("aria-busy", true);
  accept.disabled = true;
  draw();
  const mine = sending.then(async () => {
    try {
      stored = await ask(url, new URLSearchParams(fields()));
    } catch (error) {
      say(error.message);
    }
    if (sending !== mine) return;
    editor.shown = JSON.parse(JSON.stringify(stored));
    draw();
    desk.removeAttribute("aria-busy");
    accept.disabled = false;
  });
  sending = mine;
}

function uncoloured() {
  return editor.shown.region.filter((park) => editor.shown.parks[park].colour.value === null);
}

function mustAnswer() {
  return editor.shown.news && editor.shown.drives.some(({ value }) => value === null);
}

function nextStep() {
  const { news, region, parks } = editor.shown;
  const unsettled = region.filter((park) => parks[park].unconfirmed || parks[park].colour.value === null);
  const open = unsettled.length;
  if (!overviewSeen) return "Skip to the borders";
  if (!news) return "Next region";
  if (mustAnswer()) return "Answer the question first";
  return open ? `Accept, with ${open} left open` : "Accept this region";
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
  accept.value = shown.fingerprint;
  accept.textContent = nextStep();
  map.draw();
  // A keyboard keeps its place. A park's row and its card's closing button share a key.
  [...desk.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused && each.offsetParent)?.focus({ preventScroll: true });
}
