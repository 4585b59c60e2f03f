// How long the strip has held still.
const CELL = 3; // pixels a side: averaging them removes the sensor's noise
const STEP = 20; // levels of 255 by which a cell must change
const CELLS = 10; // that must change; a fingertip covers more
const DRIFT = 1.3; // the light may change by this factor without counting as movement

export class Stillness {
  #anchor = null;
  #since = 0;

  /** Takes the next picture, and tells whether it has moved since the present stillness began. */
  moved(picture) {
    const cells = levels(picture);
    if (this.#anchor && alike(cells, this.#anchor)) return false;
    [this.#anchor, this.#since] = [cells, performance.now()];
    return true;
  }

  get seconds() {
    return (performance.now() - this.#since) / 1000;
  }

  forget() {
    this.#anchor = null;
  }
}

/** Whether two pictures show the same things in the same places. */
export const same = (one, other) => alike(levels(one), levels(other));

function levels({ data, width, height }) {
  const columns = Math.ceil(width / CELL);
  const cells = new Float32Array(columns * Math.ceil(height / CELL));
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      cells[((y / CELL) | 0) * columns + ((x / CELL) | 0)] += (data[at] + data[at + 1] + data[at + 2]) / (3 * CELL * CELL);
    }
  }
  return cells;
}

function alike(cells, anchor) {
  const gain = cells.map((level, at) => (anchor[at] + 8) / (level + 8)).sort()[cells.length >> 1];
  const changed = cells.filter((level, at) => Math.abs((level + 8) * gain - 8 - anchor[at]) > STEP);
  return gain < DRIFT && gain > 1 / DRIFT && changed.length < CELLS;
}
