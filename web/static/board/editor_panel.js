// Beside the map: the region's parks in words, and the card on which one is changed.
import { make } from "./stage.js";

const title = (word) => word[0].toUpperCase() + word.slice(1);
export const held = (entries) => Object.keys(entries).filter((name) => entries[name].value);
const query = (text) => make("b", { class: "query", role: "img", "aria-label": text }, "?");

export const inDoubt = ({ colour, coasts = {}, borders = {} }) =>
  [colour, ...Object.values(coasts), ...Object.values(borders)].some(({ doubtful }) => doubtful);

/** Gives an element the look of one of the five colours, or of none. */
export function painted(element, swatch) {
  element.classList.add("swatch");
  element.append(swatch?.mark ?? "");
  if (swatch) Object.assign(element.style, { background: swatch.shade, color: swatch.ink });
  return element;
}

const dot = (swatch) => painted(make("span", { "aria-hidden": true }), swatch);

export function parkRows(editor) {
  return editor.shown.region.map((name) => {
    const park = editor.shown.parks[name];
    const facts = [park.colour.value ?? "no colour yet", ...held(park.coasts)].map(title).join(" · ");
    const borders = held(park.borders).join(", ") || "no park";
    const words = make("span", { class: "grow" }, make("b", {}, name), ` · ${facts}`, make("small", {}, `Borders ${borders}`));
    const attributes = { type: "button", "data-key": name, onclick: () => editor.choose(name) };
    return make("li", {}, make("button", attributes, dot(editor.swatch(name)), words, inDoubt(park) && query("worth a look")), tick(editor, name, "Right"));
  });
}

/** It stays in its place once pressed, so that a second tap meets nothing else. */
function tick(editor, name, words) {
  const done = !editor.shown.parks[name].unconfirmed;
  const attributes = { type: "button", class: "chip tick", "aria-label": `${words}: ${name}`, "aria-pressed": String(done), "data-key": `${name}=${words}` };
  return make("button", { ...attributes, onclick: () => done || editor.confirm(name) }, words);
}

function chip(entry, label, pressed, onclick, ...children) {
  const attributes = { type: "button", class: `chip ${entry.standing}`, "aria-pressed": String(pressed), "data-key": `${entry.id}=${label}`, onclick };
  return make("button", attributes, ...children, label, entry.doubtful && query("worth a look"));
}

function group(label, ...children) {
  return make("div", { class: "chips", role: "group", "aria-label": label }, ...children);
}

export function parkCard(editor) {
  const name = editor.chosen;
  const { colour, coasts, borders } = editor.shown.parks[name];
  const toggles = (entries) => Object.entries(entries).map(([other, entry]) => chip(entry, title(other), entry.value, () => editor.toggle(entry)));
  const swatches = editor.shown.colours.map((swatch) => {
    const pressed = swatch.word === colour.value;
    const entry = { ...colour, doubtful: pressed && colour.doubtful };
    return chip(entry, title(swatch.word), pressed, () => editor.paint(name, swatch.word), dot(swatch));
  });
  const late = ([other]) => !editor.neighbours.includes(other);
  const ordered = Object.fromEntries(Object.entries(borders).sort((a, b) => late(a) - late(b)));
  const rest = editor.parks.filter((park) => park !== name && !(park in borders));
  const another = make("select", { "aria-label": `Another park that borders ${name}`, "data-key": "another" }, make("option", { value: "" }, "Another park…"), ...rest.map((park) => make("option", {}, park)));
  another.addEventListener("change", () => editor.change({ id: `border:${name}|${another.value}` }, true));
  const close = make("button", { type: "button", class: "button quiet small", "data-key": name, onclick: () => editor.choose(null) }, "All parks");
  const colours = group(`Colour of ${name}`, ...swatches);
  colours.classList.add("five");
  return [
    make("div", { class: "heading" }, make("h1", { class: "grow" }, name), close),
    ...(colour.value === null ? [make("p", {}, "Which colour is it on your board?")] : []),
    colours,
    make("div", { class: "heading" }, make("h2", { class: "grow" }, "Coasts"), group(`Oceans that ${name} touches`, ...toggles(coasts))),
    make("h2", {}, "Borders"),
    group(`Parks that border ${name}`, ...toggles(ordered), another),
    ...(colour.value === null ? [] : [tick(editor, name, "All this is right")]),
  ];
}

export function drives(editor) {
  return editor.shown.drives.map((entry) => {
    const text = `Does your table allow a motorhome between ${entry.parks.join(" and ")}?`;
    const answers = [true, false].map((yes) => chip(entry, yes ? "Yes" : "No", entry.value === yes, () => editor.change(entry, yes)));
    return make("div", { class: "panel stack" }, make("p", {}, `${text} No third park borders both, and the rulebook can be read either way.`), group(text, ...answers));
  });
}
