// Zooms the map for a finger, and keeps that view from the first park to the second.
const map = document.querySelector("#map");
const zoom = document.querySelector("#zoom");
const VIEW = "lookup-view";

// The lists ask for a page, so they are not for send.js to post.
document.querySelector("#ends").addEventListener("submit", (event) => event.stopPropagation());

// `x` and `y` are the point to centre on, as fractions of the map.
function zoomTo(view) {
  map.classList.toggle("zoomed", Boolean(view));
  zoom.setAttribute("aria-pressed", Boolean(view));
  if (view) {
    map.scrollTo(view.x * map.scrollWidth - map.clientWidth / 2, view.y * map.scrollHeight - map.clientHeight / 2);
  }
}

function chosenPlace() {
  const pin = map.querySelector("[data-mark=chosen] .rv-pin")?.getBoundingClientRect();
  const whole = map.firstElementChild.getBoundingClientRect();
  if (!pin) return { x: 0.4, y: 0.45 };
  return { x: (pin.x - whole.x) / whole.width, y: (pin.y - whole.y) / whole.height };
}

if (map) {
  zoom.addEventListener("click", () => zoomTo(map.classList.contains("zoomed") ? null : chosenPlace()));
  map.addEventListener("click", ({ target }) => {
    if (!target.closest("a") || !map.classList.contains("zoomed")) return;
    const x = (map.scrollLeft + map.clientWidth / 2) / map.scrollWidth;
    const y = (map.scrollTop + map.clientHeight / 2) / map.scrollHeight;
    sessionStorage.setItem(VIEW, JSON.stringify({ x, y }));
  });
  zoomTo(JSON.parse(sessionStorage.getItem(VIEW)));
}
sessionStorage.removeItem(VIEW);
