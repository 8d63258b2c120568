// `movement="idle"`: the change of colour swings to and fro.

const PERIOD = 2.5;

/** @implements {Feature} */
export default class Idle {
  #passed = 0;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {Frame} frame */
  tick(frame) {
    const { options } = this.#player;
    if (options.movement !== "idle") return false;
    if (!frame.calm) this.#passed += frame.elapsed;
    frame.clock = (options.time ?? 0) + this.#passed;
    frame.split = (1 - Math.cos((2 * Math.PI * frame.clock) / PERIOD)) / 2;
    return !frame.calm;
  }
}
