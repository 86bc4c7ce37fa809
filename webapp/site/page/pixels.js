// What OpenCV does for the reader on a computer: see vision/backends/browser.py.

// Fills the target's pixel at x + iy from the source at first + step * (x + iy), between its four neighbours.
export function warp(source, target, firstX, firstY, stepX, stepY, outside) {
  const buffers = [source.getBuffer("u8"), target.getBuffer("u8")];
  const [{ data: from, shape: [rows, columns] }, { data: to, shape: [height, width] }] = buffers;
  const line = columns * 3;
  const padded = (x, y, colour) => (x >= 0 && x < columns && y >= 0 && y < rows ? from[y * line + x * 3 + colour] : outside);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // In 1024ths of a pixel, as whole numbers are quicker.
      const across = ((firstX + stepX * x - stepY * y) * 1024) | 0;
      const down = ((firstY + stepY * x + stepX * y) * 1024) | 0;
      const left = across >> 10;
      const top = down >> 10;
      if (left >= 0 && left < columns - 1 && top >= 0 && top < rows - 1) {
        for (let a = top * line + left * 3, end = at + 3; at < end; a++) {
          to[at++] = between(from[a], from[a + 3], from[a + line], from[a + line + 3], across & 1023, down & 1023);
        }
      } else {
        for (let c = 0; c < 3; c++) {
          to[at++] = between(padded(left, top, c), padded(left + 1, top, c), padded(left, top + 1, c), padded(left + 1, top + 1, c), across & 1023, down & 1023);
        }
      }
    }
  }
  for (const buffer of buffers) buffer.release();
}

function between(a, b, c, d, right, low) {
  const upper = (a << 10) + (b - a) * right;
  const lower = (c << 10) + (d - c) * right;
  return ((upper << 10) + (lower - upper) * low + (1 << 19)) >> 20;
}

export function halve(source, target) {
  const buffers = [source.getBuffer("u8"), target.getBuffer("u8")];
  const [{ data: from, shape: [, columns] }, { data: to, shape: [height, width] }] = buffers;
  const line = columns * 3;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, a = 2 * y * line; x < width; x++, a += 3) {
      for (const end = at + 3; at < end; a++) to[at++] = (from[a] + from[a + 3] + from[a + line] + from[a + line + 3] + 2) >> 2;
    }
  }
  for (const buffer of buffers) buffer.release();
}
