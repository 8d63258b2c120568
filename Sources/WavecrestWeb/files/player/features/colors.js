// Gradients and the background.

const CLEAR = "rgba(0, 0, 0, 0)";

/**
 * Resolves any CSS colour, even `var(--brand)`, to the `rgb(…)` form that a canvas accepts.
 * @type {(canvas: HTMLElement, color: string) => string}
 */
export function resolveColor(canvas, color) {
  canvas.style.borderTopColor = color;
  return getComputedStyle(canvas).borderTopColor;
}

/** @type {(pen: Pen, frame: Frame, colors: string[]) => CanvasGradient} */
function gradient(pen, { ring, width, height }, colors) {
  const paint = pen.createLinearGradient(0, 0, ring ? 0 : width, ring ? height : 0);
  colors.forEach((color, i) => {
    // A clear stop takes its neighbours' hue, or the fade would pass through grey.
    const neighbours = [colors[i - 1], colors[i + 1]].filter(Boolean);
    const stops = color === CLEAR ? neighbours.map(withoutOpacity) : [color];
    for (const stop of stops) paint.addColorStop(i / (colors.length - 1), stop);
  });
  return paint;
}

/** @param {string} color */
const withoutOpacity = (color) => color.replace(/^rgba?\((\d+, \d+, \d+).*/, "rgba($1, 0)");

/** @implements {Feature} */
export default class Colors {
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    const { controls, stage } = this.#player;
    controls.stage.style.background = "";
    stage.frame.colors = stage.frame.unplayedColors = undefined;
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { options, controls } = this.#player;
    const { canvas } = controls;
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    const { background: stops } = options;
    const behind = stops?.[1] ? `linear-gradient(90deg,${stops}) border-box` : stops?.[0];
    controls.stage.style.background = behind ?? "";
    for (const key of /** @type {const} */ (["color", "unplayedColor"])) {
      const colors = options[key]?.map((color) => resolveColor(canvas, color));
      frame[/** @type {const} */ (`${key}s`)] = colors;
      if (colors?.[1]) frame[key] = gradient(pen, frame, colors);
    }
  }
}
