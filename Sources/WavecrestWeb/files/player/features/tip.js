// The time, and the chapter, under the pointer or the finger. It loads when one first comes near.
import { add, addStyle } from "../controls.js";
import { clamp, decimalsFor, formatTime, placeOf } from "../time.js";

addStyle(`
[part=tip],[part=tip-line]{position:absolute;top:0;pointer-events:none;z-index:2}
[part=tip]{max-width:100%;box-sizing:border-box;padding:2px 7px;border-radius:5px;font-size:12px;
line-height:16px;font-variant-numeric:tabular-nums;white-space:pre;overflow:hidden;
text-overflow:ellipsis;background:#16181d;color:#fff;outline:1px solid #fff4}
[part=tip-line]{bottom:0;width:1px;background:currentColor;opacity:.6}`);

/** @implements {Feature} */
export default class Tip {
  #listening = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { stage, slider } = player.controls;
    this.line = add("div", "tip-line", stage);
    this.tip = add("div", "tip", stage);
    this.tip.ariaHidden = "true";
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerleave"])) {
      const listener = (/** @type {PointerEvent} */ event) => {
        player.controls.pointer = event;
        this.layout();
      };
      slider.addEventListener(type, listener, { signal: this.#listening.signal });
    }
    this.layout();
  }

  dispose() {
    this.#listening.abort();
    this.line.remove();
    this.tip.remove();
  }

  layout() {
    const { tip, line } = this;
    const { gestures, stage, controls, viewport, end } = this.#player;
    const { width, ring, rtl, style } = stage.frame;
    const isOver = controls.pointer?.type !== "pointerleave";
    const pointer = isOver && end && style && controls.status.hidden ? controls.pointer : null;
    tip.hidden = !pointer;
    line.hidden = !pointer || ring;
    if (!pointer) return;
    const { x, y, time } = gestures.point(pointer);
    const shown = Math.min(time, end);
    // A pointer tells ten times finer steps apart than the clock needs.
    const decimals = decimalsFor({ start: 0, end: (viewport.end - viewport.start) / 10 });
    const title = this.#player.feature("chapters")?.chapterAt?.(shown)?.title;
    tip.textContent = formatTime(shown, decimals) + (title ? `  ${title}` : "");
    const place = placeOf(viewport, shown);
    const across = ring ? x : (rtl ? 1 - place : place) * width;
    line.style.left = `${clamp(across, 0, width - 1)}px`;
    tip.style.left = `${clamp(across - tip.offsetWidth / 2, 0, width - tip.offsetWidth)}px`;
    // Above the waveform, where no finger hides it, unless the window ends there.
    const headroom = controls.slider.getBoundingClientRect().top;
    tip.style.top = `${Math.max(ring ? y - 36 : -21, 1 - headroom)}px`;
  }
}
