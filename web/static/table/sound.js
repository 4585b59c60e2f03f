// The table screen's sounds, made with Web Audio. A browser keeps them silent until the page has been tapped.
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21]; // pentatonic, in semitones: one step for each day
const MIDDLE_C = 261.63;
// Each note is [semitones, start, length], the last two in seconds.
const TUNES = {
  step: (step) => [[SCALE[step % SCALE.length], 0, 0.45]],
  loss: () => [[-5, 0, 0.2], [-8, 0.15, 0.4]],
  complete: () => [[7, 0, 0.2], [12, 0.15, 0.2], [16, 0.3, 0.2], [19, 0.45, 0.35], [16, 0.75, 0.2], ...[12, 16, 19, 24].map((note) => [note, 0.9, 1.6])],
  broken: () => [[-2, 0, 0.4], [-3, 0.35, 0.4], [-4, 0.7, 0.4], [-5, 1.05, 1.2]],
  unconfirmed: () => [[4, 0, 0.3], [10, 0.25, 0.8]],
};
const LABELS = { on: "Sound on", off: "Sound off", locked: "Tap for sound" };

const audio = new AudioContext();
const button = document.querySelector("#sound");
const muted = () => localStorage.getItem("muted") === "yes";

function label() {
  button.dataset.state = muted() ? "off" : audio.state === "running" ? "on" : "locked";
  button.querySelector("span").textContent = LABELS[button.dataset.state];
}

export function sound(name, step) {
  if (muted() || audio.state !== "running") return;
  for (const [semitones, start, length] of TUNES[name](step)) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: MIDDLE_C * 2 ** (semitones / 12) });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.22, at + 0.015).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

audio.addEventListener("statechange", label);
// iOS locks it again after a call or a locked screen, so every tap tries.
addEventListener("click", () => audio.resume(), true);
button.addEventListener("click", async () => {
  localStorage.setItem("muted", button.dataset.state === "on" ? "yes" : "no");
  label();
  await audio.resume();
  sound("step", 3);
});
label();
