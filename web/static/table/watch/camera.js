// The camera.
const REFUSALS = {
  NotAllowedError: "The browser was not allowed to use the camera. Allow it in this site’s settings, then try again.",
  NotFoundError: "This device has no camera. Open the table screen on a tablet or a phone.",
  NotReadableError: "Another app is using the camera. Close it, then try again.",
};
const CANNOT_START = "The camera could not be started. Reload the page, then try again.";

export class Camera {
  #video;
  #attempt = 0;
  stream = null;
  facing = "user";

  constructor(video) {
    this.#video = video;
    // A browser may pause the video while the page is hidden, and Safari may play it again only after a tap.
    for (const event of ["visibilitychange", "click"]) document.addEventListener(event, () => this.#resume());
  }

  /** Throws an Error whose message is for the player. */
  async open(facing) {
    this.close(); // many devices run one camera at a time
    const attempt = this.#attempt;
    this.facing = facing;
    // Small print needs every pixel, and cards that lie still need few frames.
    const video = { facingMode: facing, width: { ideal: 3840 }, height: { ideal: 2160 }, frameRate: { ideal: 15 } };
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video });
      if (attempt !== this.#attempt) return stream.getTracks().forEach((track) => track.stop());
      this.#video.srcObject = this.stream = stream;
      await this.#video.play();
    } catch (error) {
      if (attempt !== this.#attempt) return;
      this.close();
      throw new Error(REFUSALS[error.name] ?? CANNOT_START);
    }
  }

  close() {
    this.#attempt++;
    this.stream?.getTracks().forEach((track) => track.stop());
    this.#video.srcObject = this.stream = null;
  }

  /** Whether the system has taken the camera away, as when the screen was locked. */
  get ended() {
    return this.stream?.getVideoTracks()[0].readyState === "ended";
  }

  /** Whether the picture is the present one, and not the last before a pause. */
  get live() {
    return !!this.stream && !this.ended && !this.stream.getVideoTracks()[0].muted && this.#video.readyState >= 2;
  }

  /** What marks depend on. */
  get view() {
    const angle = ((screen.orientation?.angle ?? window.orientation ?? 0) + 360) % 360;
    return { width: this.#video.videoWidth, height: this.#video.videoHeight, facing: this.facing, angle };
  }

  #resume() {
    if (this.stream && !document.hidden && this.#video.paused) this.#video.play().catch(() => {});
  }
}

/** Whether marks made on one view hold for another. A change of resolution alone does no harm. */
export function sameView(one, other) {
  const stretch = (one.width * other.height) / (one.height * other.width);
  return one.facing === other.facing && one.angle === other.angle && Math.abs(stretch - 1) < 0.02;
}
