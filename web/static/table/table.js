// The table screen: gives itself over to each reveal as it arrives, and keeps the next action in view.
import "./live.js";
import "./awake.js";
import { keepChoices } from "../ten_days/checklist.js";
import { Show, actOf, hasPlayed, notePlayed } from "./show.js";
import { sound } from "./sound.js";

const show = new Show(document.querySelector(".show"), sound);
const pane = show.part(".pane");
const toRead = () => document.getElementById(show.part(".next [data-after]").dataset.after);
const belowTheFold = (list) => list.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom;

function onStage() {
  const act = actOf(document);
  document.body.classList.toggle("staged", Boolean(show.part(".scene").dataset.showing));
  // Coming back from a challenge or the answers, the table wants the verdict, and not the show again.
  if (act && (show.playing || !hasPlayed(act))) {
    notePlayed(act);
    show.play();
  } else show.stop();
}

/** Nothing is accepted without having been on screen: until then its button gives way to one that scrolls. */
function offerNext() {
  const accept = show.part(".next [data-after]");
  if (!accept || show.playing) return;
  const list = toRead();
  if (pane.offsetHeight && belowTheFold(list) <= 1) list.dataset.seen = "yes";
  accept.hidden = !list.dataset.seen;
  show.part(".next .more").hidden = !accept.hidden;
}

function prepare() {
  const checklist = show.part("#checklist");
  if (checklist) keepChoices(checklist);
}

document.addEventListener("redrawn", ({ target }) => {
  if (target.id === "stage") onStage();
  if (target.id === "matters") prepare();
  if (target.id === "banner" || target.id === "next") pane.scrollTo(0, 0);
  offerNext();
});
show.element.addEventListener("click", ({ target }) => {
  if (target.closest("#replay")) show.play();
  if (target.closest(".more")) pane.scrollBy(0, Math.min(pane.clientHeight * 0.8, belowTheFold(toRead()) + 8));
});
show.element.addEventListener("ended", () => {
  pane.scrollTo(0, 0);
  offerNext();
});
pane.addEventListener("scroll", offerNext);
new ResizeObserver(offerNext).observe(pane);
prepare();
onStage();
