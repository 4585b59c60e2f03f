// Makes a photo smaller before it crosses the Wi-Fi. Whenever that fails, the laptop gets the file as it is.

// Two players' Death Valley cards keep legible abilities at this size, which is also a 12-megapixel photo's own.
const LONG_SIDE = 4032;
// iOS allows a canvas of about 16 megapixels, which a square photo of that side would pass.
const MOST_PIXELS = 15_000_000;
// A smaller file is sent sooner than it is shrunk.
const WORTHWHILE_BYTES = 1_500_000;
// A phone may kill the page for decoding the 200-megapixel photos that come in larger files.
const RISKY_BYTES = 25_000_000;
const QUALITY = 0.92;

export async function shrink(file) {
  if (file.size < WORTHWHILE_BYTES || file.size > RISKY_BYTES) return file;
  const canvas = document.createElement("canvas");
  let bitmap;
  try {
    bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
    const { width, height } = bitmap;
    const scale = Math.min(1, LONG_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
    canvas.width = Math.round(width * scale);
    canvas.height = Math.round(height * scale);
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    // Short of memory, iOS draws nothing and reports no error.
    if (context.getImageData(canvas.width >> 1, canvas.height >> 1, 1, 1).data[3] === 0) return file;
    const small = await new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY));
    return small && small.size < file.size ? new File([small], file.name, { type: small.type }) : file;
  } catch {
    return file; // a HEIC in Chrome, or no picture at all: the laptop reads it, or says what it is
  } finally {
    bitmap?.close();
    canvas.width = canvas.height = 0;
  }
}
