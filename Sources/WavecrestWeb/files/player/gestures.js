// Pointer and keyboard input. A feature may take over a drag, a tap or a key. Any other input seeks.
import { clamp, timeAt } from "./time.js";

/**
 * Whether a press that has moved by `dx` and `dy` is a tap, a drag, or a scroll of the page.
 * @type {(dx: number, dy: number, scrolls: boolean) => "tap" | "drag" | "scroll"}
 */
function classify(dx, dy, scrolls) {
  if (Math.hypot(dx, dy) <= (scrolls ? 10 : 4)) return "tap";
  return scrolls && Math.abs(dy) > Math.abs(dx) ? "scroll" : "drag";
}

export class Gestures {
  /** @type {Press | null} */ #press = null;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { slider } = player.controls;
    slider.onpointerdown = (event) => this.#down(event);
    slider.onpointermove = (event) => this.#move(event);
    slider.onpointerup = (event) => this.#up(event);
    slider.onpointercancel = () => this.cancel();
    slider.onkeydown = (event) => this.#key(event);
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Point} */
  point({ clientX, clientY }) {
    const { controls, stage, viewport } = this.#player;
    const box = controls.slider.getBoundingClientRect();
    const { style, width, rtl } = stage.frame;
    const x = ((clientX - box.x) * width) / box.width;
    const y = clientY - box.y;
    const place = style.placeAt?.(x, y) ?? clamp(rtl ? 1 - x / width : x / width, 0, 1);
    return { x, y, place, time: timeAt(viewport, place) };
  }

  cancel() {
    const press = this.#press;
    this.#press = null;
    if (press?.begun) press.drag.end?.(false);
  }

  /** @returns {Drag} */
  #scrub() {
    const player = this.#player;
    return {
      move({ time }) {
        const first = player.scrubTime === null;
        player.scrubTime = time;
        player.stage.request();
        if (first) player.emit("scrubstart", { time });
        player.emit("timeupdate");
      },
      end(kept) {
        const { time } = player;
        player.scrubTime = null;
        if (kept) player.seek(time);
        player.stage.request();
        player.emit("scrubend", { time: player.time });
      },
    };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { features, controls, duration, stage } = this.#player;
    this.cancel();
    if (event.button || !event.isPrimary || !duration || !stage.frame.lanes) return;
    const from = this.point(event);
    const claimed = features.map((feature) => feature.grab?.(from)).find(Boolean);
    const scrolls =
      event.pointerType === "touch" && getComputedStyle(controls.slider).touchAction !== "none";
    const begun = !claimed && !scrolls && !features.some((feature) => feature.covers?.(from));
    const drag = claimed ?? this.#scrub();
    this.#press = { id: event.pointerId, from, drag, scrolls, begun, moved: false };
    controls.slider.setPointerCapture(event.pointerId);
    if (begun) drag.move(from);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const to = this.point(event);
    const [dx, dy] = [to.x - press.from.x, to.y - press.from.y];
    const kind = press.begun ? "drag" : classify(dx, dy, press.scrolls);
    press.moved ||= classify(dx, dy, false) === "drag";
    if (kind === "scroll") this.cancel();
    if (kind !== "drag") return;
    press.begun = true;
    press.drag.move(to);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const { features } = this.#player;
    const { drag, begun, moved } = press;
    const point = this.point(event);
    this.#press = null;
    if (begun) drag.end?.(true);
    else if (moved || !features.some((feature) => feature.tap?.(point))) {
      this.#player.seek(point.time);
    }
    if (!moved) for (const feature of features) feature.tapped?.(point, event.timeStamp);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const player = this.#player;
    const { start, end } = player.extent;
    const visible = player.viewport.end - player.viewport.start;
    const step = Math.min(visible / 20, 15);
    const right = player.stage.frame.rtl ? -step : step;
    /** @type {Record<string, number>} */
    const moves = { ArrowRight: right, ArrowLeft: -right, ArrowUp: step, ArrowDown: -step };
    Object.assign(moves, { PageUp: visible / 5, PageDown: -visible / 5, Home: -end, End: end });
    const time = clamp(player.time + moves[event.key], start, end);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (player.features.some((feature) => feature.key?.(event, time))) event.preventDefault();
    else if (event.key === " " || (time >= 0 && player.duration)) {
      event.preventDefault();
      if (event.key === " ") player.toggle();
      else player.seek(time);
    }
  }
}
