// The canvas: its size and colours, and when it is drawn.
import { mirroredBars } from "./bar-row.js";
import { measure } from "./levels.js";
import { kebabCase } from "./options.js";
import { paint } from "./paint.js";
import { clamp, placeOf } from "./time.js";

const calm = matchMedia("(prefers-reduced-motion)");
/**
 * The styles whose scripts have arrived. The default one is imported with the player.
 * @type {Record<string, StyleMaker>}
 */
const styles = { mirroredBars };

/**
 * What a listener gets when the waveform has failed: a track with a knob.
 * @type {StyleMaker}
 */
const seekBar = (_, { width, laneHeight }) => ({
  count: width,
  draw(pen, _lane, from, to, played) {
    const left = from && from + 6;
    pen.roundRect(left, laneHeight / 2 - 2, to - left, 4, 2);
    if (played) pen.roundRect(clamp(to - 6, 0, width - 12), laneHeight / 2 - 6, 12, 12, 6);
    pen.fill();
  },
});

export class Stage {
  frame = /** @type {Frame} */ ({ growth: 1, level: 0 });
  /** @type {CustomDraw | null} */ custom = null;
  near = false;
  #visible = false;
  #stale = true;
  #requested = false;
  #last = 0;
  #density = matchMedia("all");
  #observers;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    player.controls.canvas.ontransitionend = this.invalidate;
    const margins = { rootMargin: "600px", scrollMargin: "600px" };
    this.#observers = [
      new ResizeObserver(this.invalidate),
      new IntersectionObserver((entries) => {
        this.#visible = !!entries.pop()?.isIntersecting;
        this.request();
      }),
      new IntersectionObserver((all) => this.#approach(!!all.pop()?.isIntersecting), margins),
    ];
  }

  /** @param {boolean} on */
  watch(on) {
    const { slider } = this.#player.controls;
    for (const observer of this.#observers) on ? observer.observe(slider) : observer.disconnect();
    if (!on) this.#approach(false);
  }

  /**
   * Called as the player comes near the screen, or leaves it. Far away, its canvas is freed.
   * @param {boolean} near
   */
  #approach(near) {
    this.near = near;
    if (!near) this.#player.controls.canvas.width = 0;
    this.#density.onchange = null;
    this.invalidate();
  }

  invalidate = () => {
    this.#stale = true;
    this.request();
  };

  request() {
    if (this.#requested || !this.near || !(this.#visible || this.#stale)) return;
    this.#requested = true;
    requestAnimationFrame(this.#draw);
  }

  /** Fits the frame to the canvas. Returns false while the style's script is still loading. */
  arrange() {
    const { frame } = this;
    const { options, controls, peaks, traits, plain } = this.#player;
    const name = plain ? "mirroredBars" : options.waveformStyle;
    const { clientWidth, clientHeight } = controls.slider;
    frame.ring = traits.innerRadius !== undefined;
    frame.innerRadius = options.innerRadius ?? traits.innerRadius ?? 0;
    frame.rtl = options.direction === "rtl" && !frame.ring;
    frame.ratio = options.dpr ?? devicePixelRatio;
    frame.width = clientWidth || 1;
    frame.axis = options.axis && !frame.ring && clientHeight >= 32 ? 20 : 0;
    frame.height = clientHeight - frame.axis || 1;
    measure(frame, plain ? seekBar : (styles[name] ?? mirroredBars), this.#player);
    this.#stale = true;
    if (!styles[name]) {
      this.#player.import(`styles/${kebabCase(name)}`, (style) => {
        styles[name] = style;
        this.invalidate();
        this.#player.loadIfDue();
      });
    } else if (peaks.outdated(frame.wanted)) this.#player.use("viewport");
    return !!styles[name];
  }

  #layout() {
    const { frame } = this;
    const { options, controls, features } = this.#player;
    const { canvas } = controls;
    if (!this.arrange()) return;
    canvas.width = Math.round(frame.width * frame.ratio);
    canvas.height = Math.round((frame.height + frame.axis) * frame.ratio);
    this.#density.onchange = null;
    this.#density = matchMedia(`(resolution:${devicePixelRatio}dppx)`);
    this.#density.onchange = this.invalidate;
    canvas.style.caretColor = options.color?.[0] ?? "";
    canvas.style.outlineColor = options.unplayedColor?.[0] ?? "";
    ({ caretColor: frame.color, outlineColor: frame.unplayedColor } = getComputedStyle(canvas));
    for (const feature of features) feature.layout?.(frame);
    this.#stale = false;
    this.#player.loadIfDue();
  }

  /** @param {number} now */
  #draw = (now) => {
    const { frame } = this;
    const player = this.#player;
    const { features, controls } = player;
    this.#requested = false;
    if (this.#stale && this.near) this.#layout();
    if (this.#stale) return;
    frame.elapsed = this.#last && (now - this.#last) / 1000;
    frame.calm = calm.matches;
    frame.time = player.time;
    frame.progress = placeOf(player.viewport, frame.time);
    frame.split = player.duration ? clamp(frame.progress, 0, 1) : +!!player.options.amplitudes;
    frame.boosted = 0;
    const goal = player.scrubTime === null || frame.calm ? 1 : 1.12;
    const step = frame.elapsed * 0.6;
    frame.growth = clamp(goal, frame.growth - step, frame.growth + step);
    let moving = frame.growth !== goal || !player.playback.media.paused;
    for (let i = 0; i < features.length; i++) moving = features[i].tick?.(frame) || moving;
    controls.showTime(frame.time);
    paint(controls.canvas, frame, this.custom, features);
    this.#last = moving ? now : 0;
    if (moving) this.request();
  };
}
