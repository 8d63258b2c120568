// Colour by frequency: fetches the levels of the three bands, and draws the style in layers.
import { pool } from "../levels.js";
import { barsUpTo } from "../paint.js";
import { problemOf } from "../peaks.js";
import { clamp } from "../time.js";
import { resolveColor } from "./colors.js";
import { layersOf, UNPLAYED_OPACITY } from "./tint-layers.js";

const REST_MILLISECONDS = 100;
const BANDS = /** @type {const} */ (["low", "mid", "high"]);
const STANDARD_COLORS = ["#2f7cf6", "#dc267f", "#f5a800"];

/** @typedef {import("./tint-layers.js").Layer} Layer */

/** @type {(pen: Pen, width: number, colors: string[]) => CanvasGradient} */
function gradient(pen, width, colors) {
  const paint = pen.createLinearGradient(0, 0, width, 0);
  colors.forEach((color, i) => {
    const isInRun = colors[i - 1] === color && colors[i + 1] === color;
    if (!isInRun) paint.addColorStop((i + 0.5) / colors.length, color);
  });
  return paint;
}

/** @implements {Feature} */
export default class Tint {
  /** @type {Series | undefined} */ #overview;
  /** @type {Series | undefined} */ #detail;
  /**
   * For each lane, its layers from back to front.
   * @type {Layer[][]}
   */
  #lanes = [];
  /** @type {Map<string[], CanvasGradient>} */ #gradients = new Map();
  /** The levels of the lane that is being drawn, while the frame holds those of a layer. */
  #levels = new Float32Array();
  #asked = "";
  #work = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    this.#work.abort();
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { options, peaks, traits, controls } = this.#player;
    const { tint = "none", bandColors } = options;
    const hasAudio = peaks.state === "loaded" && !peaks.overview?.given;
    if (tint === "none" || traits.levels === "spectrum" || !hasAudio) return;
    this.#ask(frame);
    const allSeries = [this.#overview ?? [], this.#detail ?? []].flat();
    if (!allSeries.length) return;

    /** @param {string} color */
    const components = (color) => {
      const [red, green, blue, alpha = 1] =
        resolveColor(controls.canvas, color).match(/[\d.]+/g) ?? [];
      return [red, green, blue, alpha].map(Number);
    };
    const colors = BANDS.map((band, i) =>
      components(bandColors?.[i] ?? `var(--wavecrest-${band}-color,${STANDARD_COLORS[i]})`),
    );
    const grey = components(getComputedStyle(controls.canvas).outlineColor);
    const isLayered = tint === "bands" && !frame.style.isTrace;
    this.#lanes = frame.levels.map((levels, lane) => {
      const bands = BANDS.map((band) => {
        /** @param {Series} series */
        const energies = ({ channels, bandLevels }) => {
          const own = frame.levels.length > 1 ? channels?.[lane].bandLevels : undefined;
          return (own ?? bandLevels)?.[band].map((rms) => rms * rms) ?? [];
        };
        return pool(allSeries, frame, frame.count, energies, true).map(Math.sqrt);
      });
      const heights = levels.map((level) => level * frame.laneHeight);
      return layersOf(bands, heights, { colors, grey, isLayered });
    });
    this.#gradients.clear();
    this.#levels = new Float32Array(frame.count);
    frame.paintLanes = this.#paint;
  }

  /**
   * Fetches the bands of exactly what is drawn, once the view has come to rest.
   * @param {Frame} frame
   */
  #ask({ count, wanted: { start = 0, end } }) {
    const { options, peaks, stage, emit } = this.#player;
    const { crossovers, track } = options;
    const channels = options.channels === "split" ? "split" : undefined;
    const query = { tint: "bands", crossovers, track, channels, count, start, end };
    const asked = JSON.stringify([query, options.token]);
    if (asked === this.#asked) return;
    const rest = this.#asked ? REST_MILLISECONDS : 0;
    this.#asked = asked;
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    setTimeout(async () => {
      try {
        const reply = await peaks.fetch("peaks", query, signal);
        // The reply's own times are rounded.
        const series = { ...reply, start, end: Math.min(end ?? Infinity, peaks.duration) };
        if (!end) this.#overview = series;
        this.#detail = end ? series : undefined;
        stage.invalidate();
      } catch (error) {
        if (!signal.aborted) emit("detailerror", problemOf(error));
      }
    }, rest);
  }

  /**
   * The unplayed side comes first, so that its layers can be faded as one.
   * @type {CustomDraw}
   */
  #paint = (pen, frame) => {
    frame.colors = frame.unplayedColors = undefined;
    if (frame.split < 1) {
      this.#paintSide(pen, frame, false);
      pen.globalCompositeOperation = "destination-out";
      pen.globalAlpha = 1 - UNPLAYED_OPACITY;
      pen.fillRect(0, 0, frame.width, frame.height);
      pen.globalCompositeOperation = "source-over";
      pen.globalAlpha = 1;
    }
    if (frame.split > 0) this.#paintSide(pen, frame, true);
  };

  /** @param {Pen} pen @param {Frame} frame @param {boolean} played */
  #paintSide(pen, frame, played) {
    const { style, width, ratio, split, growth, count } = frame;
    pen.save();
    if (style.continuous) {
      pen.beginPath();
      pen.rect(Math.round(split * width * ratio) / ratio, 0, played ? -width : width, frame.height);
      pen.clip();
    }
    const bars = barsUpTo(frame, split);
    const from = played || style.continuous ? 0 : bars;
    const to = played && !style.continuous ? bars : count;
    // A style that shows one moment takes the colours and the layers of that moment.
    const moment = this.#player.traits.followsSound
      ? clamp(Math.floor(frame.progress * count), 0, count - 1)
      : -1;
    for (let lane = 0; lane < this.#lanes.length; lane++) {
      const levels = frame.lanes[lane];
      this.#levels.set(levels);
      for (const layer of this.#lanes[lane]) {
        const colors = played ? layer.played : layer.unplayed;
        for (let i = 0; i < count; i++) levels[i] = this.#levels[i] * layer.parts[i];
        frame.parts = layer.parts;
        if (moment >= 0) {
          frame.growth = growth * layer.parts[moment];
          this.#draw(pen, frame, colors[moment], lane, from, to, played);
        } else if ((style.continuous && !style.hasBars) || (count > width && !frame.ring)) {
          const paint = this.#gradients.get(colors) ?? gradient(pen, width, colors);
          this.#gradients.set(colors, paint);
          this.#draw(pen, frame, paint, lane, from, to, played);
        } else {
          for (let first = from, i = from + 1; i <= to; i++) {
            if (i < to && colors[i] === colors[first]) continue;
            this.#draw(pen, frame, colors[first], lane, first, i, played);
            first = i;
          }
        }
      }
      levels.set(this.#levels);
    }
    frame.parts = undefined;
    frame.growth = growth;
    pen.restore();
  }

  /** @type {(pen: Pen, frame: Frame, paint: string | CanvasGradient, lane: number, from: number, to: number, played: boolean) => void} */
  #draw = (pen, frame, paint, lane, from, to, played) => {
    pen.save();
    pen.translate(0, lane * frame.lanePitch);
    pen.fillStyle = pen.strokeStyle = paint;
    pen.beginPath();
    frame.style.draw(pen, lane, from, to, played);
    pen.restore();
  };
}
