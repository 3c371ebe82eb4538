// Arithmetic that the map's layout and its routing share.

// The distance between links that run side by side.
export const LANE = 7;

/** Where a box's links meet it: the middle of its tile. */
export const centre = (box) => box.x + box.size / 2;

export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** The starts of some lengths, in order and between two bounds, each as near its wish as can be. */
export function spread(wishes, lengths, gap, low, high) {
  let taken = 0;
  const offsets = lengths.map((length) => (taken += length + gap) - length - gap);
  // Neighbours that would overlap move as one run, which stands at the mean of their wishes.
  const runs = [];
  wishes.forEach((wish, index) => {
    const run = { start: wish - offsets[index], size: 1 };
    while (runs.at(-1)?.start > run.start) {
      const { start, size } = runs.pop();
      run.start = (run.start * run.size + start * size) / (run.size + size);
      run.size += size;
    }
    runs.push(run);
  });
  return runs
    .flatMap(({ start, size }) => Array(size).fill(clamp(start, low, high - taken + gap)))
    .map((start, index) => start + offsets[index]);
}
