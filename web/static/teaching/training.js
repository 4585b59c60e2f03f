// Follows a training run, and shows its result when it ends.
const run = document.querySelector("#run");
const EVERY_MS = 2000;

async function follow() {
  try {
    const response = await fetch(run.dataset.progress);
    const now = await response.json();
    if (response.ok) {
      if (!now.running) return location.reload();
      run.querySelector("progress").value = now.share;
      const words = run.querySelector("b");
      if (words.textContent !== now.text) words.textContent = now.text;
    }
  } catch {
    // The phone is asleep or off the Wi-Fi; the laptop trains on.
  }
  setTimeout(follow, EVERY_MS);
}

setTimeout(follow, EVERY_MS);
