// Narrows the list of cards as the player types.
const search = document.querySelector("#search");
const choices = [...document.querySelectorAll("#all-cards button")];
const plain = (text) => text.normalize("NFD").toLowerCase().replace(/[^a-z]/g, "");

function matches() {
  const wanted = plain(search.value.replace(/national park/i, ""));
  return choices.filter((choice) => plain(choice.textContent).includes(wanted));
}

search.addEventListener("input", () => {
  const shown = matches();
  for (const choice of choices) choice.hidden = !shown.includes(choice);
  document.querySelector("#no-match").hidden = shown.length > 0;
});
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const shown = matches();
  const exact = shown.find((choice) => plain(choice.value) === plain(search.value));
  (exact ?? (shown.length === 1 ? shown[0] : null))?.click();
});
