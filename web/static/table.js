// The table screen: plays each reveal as it arrives, and holds the verdict back until the route gets there.
import "./live.js";
import { keepChoices } from "./checklist.js";
import { cheer } from "./cheer.js";
import { playReveal } from "./reveal.js";

const LAST_DAY = 10;
const screen = document.querySelector(".screen");
let playing = null;

function reach(day) {
  const card = day && screen.querySelector(`.cards li[data-day="${day}"]`);
  for (const each of screen.querySelectorAll(".cards li")) each.classList.toggle("playing", each === card);
  const caption = screen.querySelector("#caption");
  caption.querySelector("b").textContent = card ? `Day ${day}` : screen.querySelector("#banner .whose")?.textContent;
  caption.querySelector("span").textContent = card ? card.querySelector(".name").textContent : "";
}

function stop() {
  playing = null;
  screen.classList.remove("suspense");
  reach(null);
}

function finish() {
  stop();
  if (screen.querySelector("#stage [data-outcome=complete]")) cheer(screen);
}

function onStage() {
  const stage = screen.querySelector("#stage");
  return `${stage.dataset.showing} ${stage.querySelector("[data-outcome]")?.dataset.outcome}`;
}

async function play() {
  const stage = screen.querySelector("#stage");
  stop();
  screen.querySelector(".cheer")?.remove();
  if (!stage.querySelector("svg.rv[data-outcome]")) return;
  sessionStorage.setItem("played", onStage());
  const mine = (playing = { stage, whole: stage.innerHTML });
  // An open verdict has no ending to spoil, and its checklist should not wait.
  screen.classList.toggle("suspense", !stage.querySelector('[data-outcome="unconfirmed"]'));
  await playReveal(stage, { onDay: (day) => playing === mine && (day === LAST_DAY ? finish() : reach(day)) });
  if (playing === mine) finish();
}

function skip() {
  if (!playing) return;
  playing.stage.innerHTML = playing.whole;
  finish();
}

function cheerAScore() {
  if (screen.querySelector(".totals .won")) cheer(screen);
}

function prepare() {
  const checklist = screen.querySelector("#checklist");
  if (checklist) keepChoices(checklist);
}

screen.addEventListener("redrawn", ({ target }) => {
  if (target.id === "stage") play();
  if (target.id === "stage" || target.id === "hand") cheerAScore();
  if (target.id === "matters") prepare();
  if (target.id === "banner") for (const view of [window, screen.querySelector(".side")]) view.scrollTo(0, 0);
});
screen.addEventListener("click", ({ target }) => {
  if (target.closest("#skip")) skip();
  if (target.closest("#replay") && !screen.querySelector(".rv-playing")) play();
});
prepare();
// Coming back from a challenge or the answers, the table wants the verdict, and not the show again.
if (sessionStorage.getItem("played") !== onStage()) play();
