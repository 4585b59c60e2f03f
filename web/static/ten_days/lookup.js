// The look-up's map: it zooms for a finger, and keeps that view from the first park to the second.
const map = document.querySelector("#map");
const zoom = document.querySelector("#zoom");
const VIEW = "lookup-view";
const REACH = 44; // CSS pixels: a fingertip

// The lists ask for a page, so they are not for send.js to post.
document.querySelector("#ends").addEventListener("submit", (event) => event.stopPropagation());

// Beside a pin, as (x, y, text-anchor) in the map's units; the first that is free is used.
const NAME_SPOTS = [[0, 11, "middle"], [0, -5, "middle"], [5, 3, "start"], [-5, 3, "end"], [3, 10, "start"], [-3, 10, "end"]];
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// The whole map has room for only some names. Zoomed, each pin gets its own.
function nameEveryPin() {
  const svg = map.firstElementChild;
  const pins = [...svg.querySelectorAll(".rv-pin")];
  const centres = pins.map((pin) => ({ x: pin.cx.baseVal.value, y: pin.cy.baseVal.value }));
  const taken = centres.map(({ x, y }) => ({ x: x - 2, y: y - 2, width: 4, height: 4 }));
  pins.forEach((pin, index) => {
    const name = svg.appendChild(document.createElementNS(svg.namespaceURI, "text"));
    name.textContent = pin.closest(".rv-park").dataset.park;
    name.setAttribute("class", "pin-name");
    name.setAttribute("aria-hidden", "true");
    [...NAME_SPOTS, NAME_SPOTS[0]].some(([across, down, anchor]) => {
      name.setAttribute("x", centres[index].x + across);
      name.setAttribute("y", centres[index].y + down);
      name.setAttribute("text-anchor", anchor);
      const box = name.getBBox();
      return box.x > 0 && box.x + box.width < svg.viewBox.baseVal.width && !taken.some((other) => overlap(box, other));
    });
    taken.push(name.getBBox());
  });
}

function outlineNeighbours() {
  for (const row of document.querySelectorAll("[data-neighbour]")) {
    const park = map.querySelector(`.rv-park[data-park="${CSS.escape(row.dataset.neighbour)}"]`);
    park.dataset.mark = row.classList.contains("guess") ? "estimated" : "neighbour";
  }
}

// `x` and `y` are the point to centre on, as fractions of the map.
function zoomTo(view) {
  map.classList.toggle("zoomed", Boolean(view));
  zoom.setAttribute("aria-pressed", Boolean(view));
  if (view) {
    if (!map.querySelector(".pin-name")) nameEveryPin();
    map.scrollTo(view.x * map.scrollWidth - map.clientWidth / 2, view.y * map.scrollHeight - map.clientHeight / 2);
  }
}

function chosenPlace() {
  const pin = map.querySelector("[data-mark=chosen] .rv-pin")?.getBoundingClientRect();
  const whole = map.firstElementChild.getBoundingClientRect();
  if (!pin) return { x: 0.4, y: 0.45 };
  return { x: (pin.x - whole.x) / whole.width, y: (pin.y - whole.y) / whole.height };
}

// An island is smaller than a finger, so a touch on the sea beside it counts.
function parkInReach({ clientX, clientY }) {
  const distances = [...map.querySelectorAll("a .rv-pin")].map((pin) => {
    const { x, y, width, height } = pin.getBoundingClientRect();
    return [Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY), pin.closest("a")];
  });
  const [distance, park] = distances.sort(([one], [other]) => one - other)[0];
  return distance <= REACH ? park : null;
}

if (map) {
  outlineNeighbours();
  zoom.addEventListener("click", () => zoomTo(map.classList.contains("zoomed") ? null : chosenPlace()));
  map.addEventListener("click", (event) => {
    const touched = event.target.closest("a");
    const park = touched ?? parkInReach(event);
    if (!park) return;
    if (!touched) location.assign(park.getAttribute("href"));
    if (!map.classList.contains("zoomed")) return;
    const x = (map.scrollLeft + map.clientWidth / 2) / map.scrollWidth;
    const y = (map.scrollTop + map.clientHeight / 2) / map.scrollHeight;
    sessionStorage.setItem(VIEW, JSON.stringify({ x, y }));
  });
  zoomTo(JSON.parse(sessionStorage.getItem(VIEW)));
}
sessionStorage.removeItem(VIEW);
