// Drives the styles and movements that follow the sound. The level comes from Web Audio where the
// page may analyse the sound, and from the peaks where it may not.
import { largest, wobble } from "../levels.js";
import { barsUpTo } from "../paint.js";
import { clamp, placeOf } from "../time.js";
import { Listener } from "./listener.js";

const [RISE_SECONDS, FALL_SECONDS] = [0.04, 0.25];
/** Where Web Audio cannot be used, peaks are fetched at 20 a second, one minute at a time. */
const [LOOKUP_RATE, LOOKUP_SECONDS] = [20, 60];

/**
 * A level after it has moved towards `target` for some seconds. It rises fast and falls slowly.
 * @type {(level: number, target: number, seconds: number) => number}
 */
export function follow(level, target, seconds) {
  const left =
    (level - target) * Math.exp(-seconds / (target > level ? RISE_SECONDS : FALL_SECONDS));
  return Math.abs(left) < 1e-3 ? target : target + left;
}

/** @type {(values: ArrayLike<number>, place: number) => number} */
const valueAt = (values, place) =>
  values[Math.floor(clamp(place * values.length, 0, values.length - 1))] ?? 0;

/** @implements {Feature} */
export default class Live {
  /** @type {Listener | undefined} */ #listener;
  /** @type {Series | undefined} */ #nearby;
  /** @type {Float32Array[]} */ #measured = [];
  /** @type {number[]} */ #loudest = [];
  /** @type {Float32Array[]} */ #bands = [];
  #heardBands = new Float32Array();
  #strengths = new Float32Array();
  #minute = -1;
  /** @type {string | undefined} */ #track;
  #seconds = 0;
  #moving = false;
  #work = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    this.#listener?.close();
    this.#work.abort();
  }

  /** @param {string} type */
  mediaChanged(type) {
    const { media, lent } = this.#player.playback;
    if (type === "emptied" || this.#listener?.media !== media) {
      this.#listener?.close();
      this.#listener = new Listener(media, !lent);
    }
    if (media.paused) this.#listener.sleep();
    else if (type === "playing") this.#listener.wake();
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { count, levels } = frame;
    if (this.#track !== this.#player.options.track) {
      this.#track = this.#player.options.track;
      this.#nearby = undefined;
      this.#minute = -1;
    }
    if (!this.#listener && this.#player.playback.media.readyState > 2) this.mediaChanged("playing");
    this.#measured = levels.map((lane) => lane.slice());
    this.#loudest = levels.map((lane) => largest([lane]));
    if (count === this.#heardBands.length && levels.length === this.#bands.length) return;
    this.#heardBands = new Float32Array(count);
    this.#bands = levels.map(() => new Float32Array(count));
    this.#strengths = new Float32Array(levels.length);
  }

  /**
   * The RMS at a time, from the peaks.
   * @param {number} time
   * @param {boolean} playing
   */
  #lookUp(time, playing) {
    const { peaks, duration } = this.#player;
    const minute = Math.floor(time / LOOKUP_SECONDS);
    if (playing && minute !== this.#minute && peaks.state === "loaded") this.#fetchMinute(minute);
    const nearby = this.#nearby;
    const place = nearby ? placeOf(nearby, time) : -1;
    if (nearby && place >= 0 && place <= 1) return valueAt(nearby.amplitudes, place);
    return peaks.overview && duration ? valueAt(peaks.overview.amplitudes, time / duration) : 0;
  }

  /** @param {number} minute */
  async #fetchMinute(minute) {
    const { peaks } = this.#player;
    const start = minute * LOOKUP_SECONDS;
    this.#minute = minute;
    if (peaks.overview?.given || start >= peaks.duration) return;
    const query = { start, end: start + LOOKUP_SECONDS, perSecond: LOOKUP_RATE };
    // If the request fails, the coarser overview is used.
    this.#nearby = await peaks.fetch("peaks", query, this.#work.signal).catch(() => undefined);
  }

  /** @param {number} level @param {number} target */
  #follow(level, target) {
    const next = follow(level, target, this.#seconds);
    this.#moving ||= next !== target;
    return next;
  }

  /** @param {Frame} frame */
  tick(frame) {
    const { options, playback, peaks, extent, duration } = this.#player;
    const { movement } = options;
    const playing = !playback.media.paused;
    const listener = playing && this.#listener?.hearing ? this.#listener : undefined;
    const dancing = this.#player.traits.levels === "spectrum";
    this.#moving = false;
    this.#seconds = frame.elapsed || (playing ? 0 : Infinity);

    const rms = listener ? listener.rms() : this.#lookUp(frame.time, playing);
    // The `amplitudes` attribute has no true scale, so the drawn height stands in for the RMS.
    // The service does the same with precomputed data.
    const unscaled = !listener && peaks.overview?.given;
    const level = unscaled ? valueAt(this.#measured[0], frame.progress) : rms;
    frame.level = this.#follow(frame.level, level);
    if (!playing || !frame.calm) frame.clock = frame.time;
    if (movement === "reactive") frame.split = 1;
    // Until playback has begun, draw as the service does for a picture with no playhead.
    const begun = playing || frame.time > (duration && extent.start);
    if (begun && (movement === "reactive" || movement === "combined")) {
      frame.gain = 1 + (options.boost ?? (movement === "reactive" ? 1.5 : 1)) * frame.level;
      frame.boosted = barsUpTo(frame, frame.split);
    }
    if (dancing) listener?.fillBands(this.#heardBands);

    const gain = frame.boosted ? frame.gain : 1;
    frame.strengths = this.#strengths;
    for (let lane = 0; lane < this.#measured.length; lane++) {
      const resting = begun ? valueAt(this.#measured[lane], frame.progress) : this.#loudest[lane];
      const strength = playing ? frame.shape(rms) : resting;
      this.#strengths[lane] = this.#follow(this.#strengths[lane], strength * gain);
      const bands = this.#bands[lane];
      for (let i = 0; dancing && i < bands.length; i++) {
        const band = listener ? this.#heardBands[i] : strength * (0.35 + 0.65 * wobble(i));
        frame.levels[lane][i] = bands[i] = this.#follow(bands[i], band);
      }
    }
    return this.#moving;
  }
}
