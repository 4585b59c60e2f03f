// Draws a region's colours, borders and coasts over the board.
import { inDoubt, painted } from "./editor_panel.js";
import { Stage, distance, make, put } from "./stage.js";

const REACH = 44; // px from a pin at which a tap chooses it
const PIN = 15, NEIGHBOUR = 10, HANDLE = 15, RING = 6; // radii in px, as in board.css
const ALONG = [0.5, 0.6, 0.4, 0.7, 0.3]; // where on its line a handle may stand, the best first
const STUB = 0.6; // on a photo, a border's line runs this far from each pin to the border, which stays in view
const CLEAR = 9; // px round a border that no mark enters
const between = (from, to, part) => from.map((value, i) => value + (to[i] - value) * part);
const SHORT_OF = [32, 44]; // px; a border to add has its handle beside the other park

export class RegionMap {
  constructor(element, editor) {
    this.editor = editor;
    this.pins = this.handles = [];
    this.stage = new Stage(element, { onMove: () => this.place(), onTap: (px) => this.tap(px) });
    this.layer = this.stage.svg.appendChild(make("g", { class: "layer" }));
  }

  tap(px) {
    const { shown, choose } = this.editor;
    choose(this.stage.nearest(Object.fromEntries(shown.region.map((park) => [park, shown.parks[park]])), px, REACH));
  }

  /** The region; or the chosen park with its neighbours, once it has a colour. */
  frame() {
    const { shown, chosen } = this.editor;
    const park = shown.parks[chosen];
    const close = park && park.colour.value !== null;
    const parks = close ? [chosen, ...Object.keys(park.borders).filter((other) => park.borders[other].value)] : shown.region;
    this.stage.frame(parks.map((name) => shown.parks[name].at), close ? 45 : 62, close ? 130 : 170);
  }

  /** Each border of the region once, as `[park, other, entry]`. */
  borders() {
    const { shown, chosen } = this.editor;
    const all = shown.region.flatMap((park) => Object.entries(shown.parks[park].borders).map(([other, entry]) => [park, other, entry]));
    const colouring = shown.parks[chosen]?.colour.value === null;
    const notable = (entry) => entry.value || entry.doubtful || entry.standing === "changed";
    const wanted = ([park, , entry]) => !colouring && (chosen ? park === chosen : notable(entry));
    return [...new Map(all.filter(wanted).map((border) => [border[2].id, border])).values()];
  }

  draw() {
    const { shown, chosen, swatch, toggle } = this.editor;
    const borders = this.borders();
    const areas = Object.entries(shown.parks).map(([name, { outline }]) => {
      const css = `area${shown.region.includes(name) ? " here" : ""}${name === chosen ? " chosen" : ""}`;
      return make("path", { d: outline, class: css, fill: swatch(name)?.shade ?? "none" });
    });
    const drawn = borders.filter(([, , entry]) => entry.value);
    const outline = (ends, at) => (at ? ends.map((end) => `M${end} ${between(end, at, STUB)}`).join("") : `M${ends.join(" ")}`);
    const line = (css) => ([a, b, entry]) => make("path", { d: outline([shown.parks[a].at, shown.parks[b].at], entry.at), class: css ?? `line ${entry.standing}` });
    const absent = borders.filter(([, , entry]) => !entry.value);
    this.layer.replaceChildren(...areas, ...absent.map(line("absent")), ...drawn.map(line("casing")), ...drawn.map(line()));

    const parks = new Set([chosen, ...shown.region, ...borders.map(([, other]) => other)].filter(Boolean));
    this.pins = [...parks].map((name) => {
      const park = shown.parks[name];
      const here = shown.region.includes(name);
      const css = `pin ${here ? "here" : "neighbour"}${name === chosen ? " chosen" : ""}`;
      const mark = painted(make("span", { class: css, "data-park": name, "aria-hidden": true }), swatch(name));
      const oceans = Object.keys(park.coasts ?? {}).filter((ocean) => park.coasts[ocean].value);
      if (oceans.length) mark.append(make("i", { class: "coast" }, `≈${oceans.map((ocean) => ocean[0].toUpperCase()).join("")}`));
      if (inDoubt({ colour: park.colour, coasts: park.coasts }) && here) mark.append(make("b", { class: "query" }, "?"));
      return { at: park.at, radius: (here ? PIN : NEIGHBOUR) + (name === chosen ? RING : 0), coastal: oceans.length > 0, mark, name: make("span", { class: "name", "aria-hidden": true }, name) };
    });
    const rank = ([, , entry]) => (entry.doubtful ? 0 : entry.value ? 1 : 2);
    this.handles = borders
      .filter(([, , entry]) => chosen || entry.doubtful || entry.standing === "changed")
      .sort((one, other) => rank(one) - rank(other))
      .map(([a, b, entry]) => {
        const attributes = {
          type: "button",
          class: `handle ${entry.standing}${entry.doubtful ? " doubtful" : ""}`,
          tabindex: -1, // the card beside the map has the same switches
          "aria-label": `${a} borders ${b}`,
          "aria-pressed": String(entry.value),
          onclick: () => toggle(entry),
        };
        const sign = entry.doubtful ? (entry.value ? "✓?" : "+?") : entry.value ? "✓" : "+";
        return { at: entry.at, beside: chosen && !entry.value, ends: [shown.parks[a].at, shown.parks[b].at], mark: make("button", attributes, sign) };
      });
    this.stage.marks.replaceChildren(...[...this.handles, ...this.pins].map(({ mark }) => mark), ...this.pins.map(({ name }) => name));
    if (this.stage.zoom) this.place();
  }

  place() {
    const { stage } = this;
    const taken = this.pins.map(({ at, radius }) => [stage.px(at), radius]);
    this.pins.forEach(({ mark }, i) => put(mark, taken[i][0]));
    for (const { at } of this.handles) if (at) taken.push([stage.px(at), CLEAR]);
    for (const { at, beside, ends, mark } of this.handles) {
      const [from, to] = ends.map((end) => stage.px(end));
      const parts = beside ? SHORT_OF.map((gap) => Math.max(0.5, 1 - gap / distance(from, to))) : ALONG;
      const stubs = (part) => [to, from].map((end) => between(end, stage.px(at), part));
      const spot = (at ? [STUB, 0.45, 0.3].flatMap(stubs) : parts.map((part) => between(from, to, part)))
        .find((px) => stage.inView(px, HANDLE) && !stage.underButtons(px, HANDLE) && taken.every(([other, radius]) => distance(px, other) >= radius + HANDLE));
      mark.hidden = !spot;
      if (!spot) continue;
      taken.push([spot, HANDLE - 2]);
      put(mark, spot);
    }
    for (const { at, coastal } of this.pins) if (coastal) taken.push([stage.px(at).map((value) => value - PIN - 1), 10]);
    stage.arrange(this.pins.map(({ name, at, radius }) => [name, stage.px(at), radius + 1]), taken);
  }
}
