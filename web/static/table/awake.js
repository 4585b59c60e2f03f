// Keeps the table screen from sleeping, or shows how to. A wake lock needs HTTPS or localhost, and iPadOS 16.4.
const advice = document.querySelector("#sleepy");
let lock = null;
let asking = false;

export const awake = () => Boolean(lock) && !lock.released;

async function stayAwake() {
  if (document.hidden || asking || awake()) return;
  asking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  asking = false;
  advice.hidden = awake();
  if (lock) lock.onrelease = () => (advice.hidden = awake());
}

// A hidden page loses its lock, and Safari may grant one only after a tap.
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake);
stayAwake();
