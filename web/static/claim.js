import { keepChoices } from "./checklist.js";
import { playReveal } from "./reveal.js";

const checklist = document.querySelector("#checklist");
const reveal = document.querySelector("#reveal");

function liftCard(day) {
  for (const card of document.querySelectorAll(".cards li")) {
    card.classList.toggle("playing", Number(card.dataset.day) === day);
  }
}

async function play() {
  await playReveal(reveal, { onDay: liftCard });
  liftCard(null);
}

if (checklist) keepChoices(checklist);
if (reveal) {
  document.querySelector("#replay").addEventListener("click", () => {
    reveal.scrollIntoView({ block: "center" });
    play();
  });
  play();
}
