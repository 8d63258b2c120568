// Pinch, wheel, double tap and keys that move the viewport.
import { fit, timeAt } from "../time.js";

const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_POINTS = 24;

/** How much a turn of the wheel zooms. A pinch on a trackpad arrives as many small turns. */
const wheelFactor = (/** @type {number} */ pixels) =>
  Math.exp(-Math.max(-50, Math.min(50, pixels)) / 100);

/**
 * The viewport during a pinch: each finger stays on the time where it first touched.
 * @param {Span} extent
 * @param {Limits} limits
 * @param {{view: Span, gap: number, place: number}} from
 * @param {{gap: number, place: number}} to
 */
function pinched(extent, limits, from, to) {
  const length = ((from.view.end - from.view.start) * from.gap) / to.gap;
  return fit(extent, limits, length, timeAt(from.view, from.place), to.place);
}

/** @implements {Feature} */
export default class Zoom {
  /** @type {Map<number, Point>} */ #fingers = new Map();
  /** @type {{view: Span, gap: number, place: number} | null} */ #pinch = null;
  /** @type {{point: Point, at: number} | null} */ #lastTap = null;
  #listening = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { slider } = player.controls;
    const options = { signal: this.#listening.signal, passive: false };
    slider.addEventListener("wheel", (event) => this.#wheel(event), options);
    slider.addEventListener("pointerdown", (event) => this.#touch(event), options);
    slider.addEventListener("pointermove", (event) => this.#spread(event), options);
    slider.addEventListener("pointerup", (event) => this.#lift(event), options);
    slider.addEventListener("pointercancel", (event) => this.#lift(event), options);
    // Otherwise the browser takes a pinch that is not level for a scroll.
    slider.addEventListener(
      "touchmove",
      (event) => this.#pinch && event.cancelable && event.preventDefault(),
      options,
    );
  }

  dispose() {
    this.#listening.abort();
  }

  get #enabled() {
    return this.#player.options.zoom !== "disabled" && this.#player.duration > 0;
  }

  get #zoomed() {
    return this.#player.viewport !== this.#player.extent;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!this.#enabled) return;
    const player = this.#player;
    const { width, rtl } = player.stage.frame;
    const unit = event.deltaMode ? 16 : 1;
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (event.ctrlKey || event.metaKey) {
      player.zoomBy(wheelFactor(event.deltaY * unit), player.gestures.point(event).place);
    } else if (sideways && this.#zoomed) {
      const pixels = (event.deltaX || event.deltaY) * unit;
      this.#pan(player.viewport, (rtl ? -pixels : pixels) / width);
    } else return;
    event.preventDefault();
  }

  /** @param {Span} view @param {number} share */
  #pan(view, share) {
    this.#player.show({ start: timeAt(view, share), end: timeAt(view, share + 1) });
  }

  #measureFingers() {
    const [a, b] = this.#fingers.values();
    return { gap: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)), place: (a.place + b.place) / 2 };
  }

  /** @param {PointerEvent} event */
  #touch(event) {
    if (event.pointerType !== "touch" || !this.#enabled) return;
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, this.#player.gestures.point(event));
    if (this.#fingers.size !== 2) return;
    this.#pinch = { view: this.#player.viewport, ...this.#measureFingers() };
  }

  /** @param {PointerEvent} event */
  #spread(event) {
    if (!this.#fingers.has(event.pointerId)) return;
    const player = this.#player;
    this.#fingers.set(event.pointerId, player.gestures.point(event));
    if (!this.#pinch) return;
    player.show(pinched(player.extent, player.options, this.#pinch, this.#measureFingers()));
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    this.#fingers.delete(event.pointerId);
    this.#pinch = null;
  }

  /** @param {Point} from @returns {Drag | undefined} */
  grab(from) {
    const { options, viewport, stage } = this.#player;
    if (!options.panWhenZoomed || !this.#zoomed) return;
    const { width, rtl, ring } = stage.frame;
    return {
      // By distance rather than by place, so that the pan goes on past the edges.
      move: (to) =>
        this.#pan(
          viewport,
          ring ? from.place - to.place : ((from.x - to.x) / width) * (rtl ? -1 : 1),
        ),
    };
  }

  /** @param {Point} point @param {number} at */
  tapped(point, at) {
    const last = this.#lastTap;
    const double =
      last &&
      at - last.at < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(point.x - last.point.x, point.y - last.point.y) < DOUBLE_TAP_POINTS;
    this.#lastTap = double ? null : { point, at };
    if (double && this.#enabled) this.#player.show(null);
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    const factor = { "+": 2, "=": 2, "-": 0.5, 0: Number.MIN_VALUE }[key];
    if (!factor || !this.#enabled) return false;
    const player = this.#player;
    const place = player.stage.frame.progress;
    player.zoomBy(factor, place >= 0 && place <= 1 ? place : 0.5);
    return true;
  }
}
