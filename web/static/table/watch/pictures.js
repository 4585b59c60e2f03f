// Pictures of the strip. Corners are [x, y] in fractions of the camera's picture, clockwise from day 1's top left.
const JPEG_QUALITY = 0.92;
const reduced = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

/** The function from fractions of the strip to fractions of the picture. */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  return (u, v) => {
    const w = g * u + h * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / w,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / w,
    ];
  };
}

/** Draws the strip upright on `canvas`, and gives its pixels. */
export function straighten(video, corners, canvas) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [wide, tall] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const source = [left * video.videoWidth, top * video.videoHeight, wide * video.videoWidth, tall * video.videoHeight];
  const scale = Math.min(1, (1.5 * canvas.width) / Math.max(source[2], source[3]));
  const [width, height] = [source[2], source[3]].map((side) => Math.max(1, Math.round(side * scale)));
  if (reduced.canvas.width !== width || reduced.canvas.height !== height) Object.assign(reduced.canvas, { width, height });
  reduced.imageSmoothingQuality = "medium";
  reduced.drawImage(video, ...source, 0, 0, width, height);
  const from = new Uint32Array(reduced.getImageData(0, 0, width, height).data.buffer);
  const flat = new ImageData(canvas.width, canvas.height);
  const to = new Uint32Array(flat.data.buffer);
  const place = perspective(corners.map(([x, y]) => [((x - left) / wide) * width, ((y - top) / tall) * height]));
  for (let row = 0; row < flat.height; row++) {
    for (let column = 0; column < flat.width; column++) {
      const [x, y] = place((column + 0.5) / flat.width, (row + 0.5) / flat.height);
      to[row * flat.width + column] = from[(y | 0) * width + (x | 0)];
    }
  }
  canvas.getContext("2d").putImageData(flat, 0, 0);
  return flat;
}

/** The camera's picture as a JPEG, black outside `corners`: nothing else in view leaves this device. */
export async function masked(video, corners) {
  const [width, height] = [video.videoWidth, video.videoHeight];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { alpha: false });
  for (const [x, y] of corners) context.lineTo(x * width, y * height);
  context.clip();
  context.drawImage(video, 0, 0);
  const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));
  canvas.width = 0; // Safari is slow to free a canvas otherwise
  return jpeg;
}
