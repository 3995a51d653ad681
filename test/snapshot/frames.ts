/** A grey frame, with a white square of some side in its corner. */
export function frameWith(side = 0, width = 32, height = 18) {
  const data = Uint8Array.from({ length: width * height * 4 }, (_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    return at % 4 === 3 || (x < side && y < side) ? 255 : 90;
  });
  return { width, height, data };
}
