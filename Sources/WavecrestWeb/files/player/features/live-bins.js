export const BINS_PER_SECOND = 20;
const MOST_BINS = 4000;

/** The levels of a recording as it grows, in bounded memory. Pure. */
export class LiveBins {
  /** @type {number[]} */ levels = [];
  #readings = 0;
  #readingsPerBin = 1;

  get duration() {
    return this.#readings / BINS_PER_SECOND;
  }

  /** @param {number} rms The level of the next twentieth of a second. */
  add(rms) {
    const { levels } = this;
    if (levels.length === MOST_BINS && this.#readings % this.#readingsPerBin === 0) {
      for (let i = 0; i < MOST_BINS / 2; i++) {
        levels[i] = Math.hypot(levels[2 * i], levels[2 * i + 1]) / Math.SQRT2;
      }
      levels.length = MOST_BINS / 2;
      this.#readingsPerBin *= 2;
    }
    const held = this.#readings++ % this.#readingsPerBin;
    const before = held ? (levels.pop() ?? 0) : 0;
    levels.push(Math.sqrt((before * before * held + rms * rms) / (held + 1)));
  }
}
