import "../table/live.js";
import { keepChoices } from "./checklist.js";
import { playReveal } from "../reveal.js";

function liftCard(day) {
  for (const card of document.querySelectorAll(".cards li")) {
    card.classList.toggle("playing", Number(card.dataset.day) === day);
  }
}

async function play() {
  const reveal = document.querySelector("#reveal");
  if (!reveal) return;
  await playReveal(reveal, { onDay: liftCard });
  liftCard(null);
}

function prepare() {
  const checklist = document.querySelector("#checklist");
  if (checklist) keepChoices(checklist);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#replay")) return;
  document.querySelector("#reveal").scrollIntoView({ block: "center" });
  play();
});
document.addEventListener("redrawn", ({ target }) => {
  if (target.id === "details") prepare();
  if (target.id === "reveal") play();
});
prepare();
play();
