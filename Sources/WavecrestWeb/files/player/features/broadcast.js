// The `live` attribute: shows the latest seconds of a stream, which scroll as it goes on.
import { problemOf } from "../peaks.js";

const MILLISECONDS_BETWEEN_REQUESTS = 250;

/** @implements {Feature} */
export default class Broadcast {
  #work = new AbortController();
  #isFollowing = false;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    this.#work.abort();
  }

  /** All that is shown has been broadcast, so all of it has the played colour. */
  tick(/** @type {Frame} */ frame) {
    if (this.#player.options.live) frame.split = 1;
    return false;
  }

  layout() {
    if (!this.#isFollowing && this.#player.peaks.state === "loading") this.#follow();
  }

  async #follow() {
    const { peaks, stage } = this.#player;
    const { signal } = this.#work;
    const isActive = () => /load/.test(peaks.state) && this.#player.options.live && !signal.aborted;
    let edge = 0;
    this.#isFollowing = true;
    while (isActive()) {
      try {
        // A player that nobody sees does not ask, so the service can stop following the stream.
        if (stage.near && !document.hidden) edge = await this.#show(edge, isActive);
      } catch (/** @type {any} */ error) {
        // Once it has shown sound, it waits for an origin or a service that is down to come back.
        if (isActive() && (peaks.state === "loading" || error.status < 500)) {
          peaks.enter("failed", problemOf(error));
        }
        await pause(2000);
      }
      await pause(MILLISECONDS_BETWEEN_REQUESTS);
    }
    this.#isFollowing = false;
    stage.invalidate();
  }

  /**
   * Shows the latest bars, and returns the stream's length so far.
   * @param {number} edge That length at the last request.
   * @param {() => unknown} isActive
   */
  async #show(edge, isActive) {
    const { peaks, stage, options } = this.#player;
    const { count } = stage.frame;
    const { last = 60, measure } = options;
    // Bars begin at multiples of their length, so each keeps its height as it moves to the left.
    const perSecond = count / last;
    const first = Math.max(0, Math.floor(edge * perSecond) - count);
    const range = first ? { start: (first / perSecond).toFixed(6) } : { last };
    const query = { live: "true", perSecond: perSecond.toFixed(9), ...range };
    const series = await peaks.poll(query, this.#work.signal);
    const { duration = 0 } = series;
    // A stream that has started over is shorter than it was. Its levels come with the next request.
    if (!isActive() || !duration || duration < edge) return duration;
    const levels = (measure === "peak" && series.peaks) || series.amplitudes;
    peaks.adopt([...Array(count).fill(0), ...levels].slice(-count));
    return duration;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
