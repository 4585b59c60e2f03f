// The first page: a tablet's answer to its question, and the address that carries a phone's seat.
const question = document.querySelector("#which-screen");
if (question) {
  question.hidden = localStorage.getItem("plays") === "yes";
  question.querySelector("button").addEventListener("click", () => {
    localStorage.setItem("plays", "yes");
    question.hidden = true;
  });
}

// "Open in Safari" takes only the address along, and no cookie.
const link = document.querySelector("[data-seat-link]")?.dataset.seatLink;
if (link && !location.search) history.replaceState(null, "", link);
