// Counts a Death Valley score up, a card of each player in turn. It arrives finished, as a journey's map does.
const BEFORE_MS = 900;
const CARD_MS = 1100;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** Calls `onLine(element)` for each line as it is added. Gives up if `count` leaves the page. */
export async function countUp(count, onLine) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const lines = [...count.querySelectorAll("[data-points]")].sort((a, b) => a.dataset.turn - b.dataset.turn);
  const totals = new Map([...count.querySelectorAll(".running")].map((total) => [total, 0]));
  for (const total of totals.keys()) total.textContent = 0;
  for (const line of lines) line.hidden = true;
  await pause(BEFORE_MS);
  for (const line of lines) {
    if (!count.isConnected) return;
    const total = line.closest("section").querySelector(".running");
    totals.set(total, totals.get(total) + Number(line.dataset.points));
    total.textContent = String(totals.get(total)).replace("-", "−");
    total.animate({ scale: [1.3, 1] }, 300);
    line.hidden = false;
    onLine(line);
    await pause(CARD_MS);
  }
}
