// Who played: a known name goes into the first free place with one tap.
const places = [...document.querySelectorAll(".place")];
const known = document.querySelectorAll("[data-name]");
const another = document.querySelector("#another");
const nameIn = (place) => place.querySelector("[name=name]");

function update() {
  const names = places.map((place) => nameIn(place).value.trim().toLowerCase());
  for (const button of known) {
    button.disabled = names.includes(button.dataset.name.toLowerCase()) || names.every(Boolean);
  }
  another.hidden = !places.some((place) => place.hidden);
}

for (const button of known) {
  button.addEventListener("click", () => {
    const free = places.find((place) => !nameIn(place).value.trim());
    nameIn(free).value = button.dataset.name;
    free.hidden = false;
    update();
  });
}
for (const place of places) {
  place.querySelector("[data-clear]")?.addEventListener("click", () => {
    nameIn(place).value = "";
    for (const tick of place.querySelectorAll(":checked")) tick.checked = false;
    place.hidden = places.indexOf(place) > 1;
    update();
  });
}
another.addEventListener("click", () => {
  const next = places.find((place) => place.hidden);
  next.hidden = false;
  nameIn(next).focus();
  update();
});
document.addEventListener("input", update);
update();
