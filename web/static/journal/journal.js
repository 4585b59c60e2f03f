// Plays a past win's reveal.
import { playReveal } from "../reveal.js";

const reveal = document.querySelector("#reveal");

document.querySelector("#replay").addEventListener("click", () => {
  reveal.scrollIntoView({ block: "center" });
  playReveal(reveal);
});
playReveal(reveal);
