// For a view that has moved or changed size: fetches its peaks, keeps the playhead in it, and marks
// the playhead with a line.
import { largest } from "../levels.js";
import { problemOf } from "../peaks.js";
import { clamp } from "../time.js";

const REST_MILLISECONDS = 100;

/**
 * Pans to a time that is out of view.
 * @type {(player: Player, time: number) => void}
 */
export function reveal(player, time) {
  const { start, end } = player.viewport;
  if (time < start || time > end) player.show({ start: time, end: time + end - start });
}

/** @implements {Feature} */
export default class Viewport {
  #time;
  #followed = false;
  #ink = "";
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#time = player.time;
  }

  /**
   * Fetches exactly what is drawn, once the view has come to rest.
   * @param {Frame} frame
   */
  layout(frame) {
    const { wanted } = frame;
    const { peaks, controls } = this.#player;
    this.#ink = getComputedStyle(controls.canvas).color;
    this.#followed = this.#time >= frame.start && this.#time <= frame.end;
    if (!peaks.outdated(wanted) || peaks.overview?.given) return;
    const signal = peaks.ask(wanted);
    setTimeout(async () => {
      try {
        if (!signal.aborted) await this.#refine(wanted, signal);
      } catch (error) {
        if (!signal.aborted) this.#player.emit("detailerror", problemOf(error));
      }
    }, REST_MILLISECONDS);
  }

  /** @param {Wanted} wanted @param {AbortSignal} signal */
  async #refine(wanted, signal) {
    const { peaks, options, stage } = this.#player;
    const { start = 0, end, count, channels } = wanted;
    const fetch = (/** @type {object} */ query) => peaks.fetch("peaks", query, signal);
    const [series, scaled, overview] = await Promise.all([
      fetch(wanted),
      // `normalize=file` scales by the loudest bar of the whole audio at this zoom. Only the service
      // knows that level, so it is worked out from a second, scaled reply.
      end && options.normalize === "file" ? fetch({ ...wanted, normalize: "file" }) : null,
      end && channels && !peaks.overview?.channels ? fetch({ count, channels }) : null,
    ]);
    if (signal.aborted) return;
    if (scaled) series.ceiling = largest([series.amplitudes]) / (largest([scaled.amplitudes]) || 1);
    peaks.overview = end ? (overview ?? peaks.overview) : series;
    peaks.detail = end ? { ...series, start, end: Math.min(end, peaks.duration) } : null;
    stage.invalidate();
  }

  /**
   * Moves the view on when the playhead leaves it, unless the user had already panned away from it.
   * @param {Frame} frame
   */
  tick({ time, progress }) {
    const { playback, scrubTime } = this.#player;
    const inside = progress >= 0 && progress <= 1;
    const follows = this.#followed || playback.media.paused;
    if (!inside && follows && time !== this.#time && scrubTime === null) reveal(this.#player, time);
    this.#followed = inside;
    this.#time = time;
    return false;
  }

  /**
   * Zoomed in, the change of colour is often in a pause, where it does not show.
   * @param {Pen} pen
   * @param {Frame} frame
   */
  paint(pen, { progress, width, height, ring }) {
    const { viewport, extent } = this.#player;
    if (viewport === extent || ring || progress < 0 || progress > 1) return;
    pen.fillStyle = this.#ink;
    pen.fillRect(clamp(Math.round(progress * width) - 1, 0, width - 2), 0, 2, height);
  }
}
