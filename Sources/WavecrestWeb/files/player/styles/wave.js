import { asCount } from "../bar-row.js";
import { clamp } from "../time.js";

/**
 * @typedef {Record<"strength" | "frequency" | "phase" | "period", number> &
 *   Record<"layers" | "layerOffset" | "layerPhase", number> &
 *   {thickness?: number, envelope: string, fade: boolean}} WaveOptions
 */

/**
 * Sine waves, as strong as the level at the playhead.
 * @type {StyleMaker<WaveOptions>}
 */
export default (options, frame) => {
  const { strength, frequency, phase, thickness, period } = options;
  const { layers, layerOffset, layerPhase, envelope, fade } = options;
  const { width, laneHeight } = frame;
  const stroke = Math.min(thickness ?? Math.min(5, width / 24, laneHeight / 8), width, laneHeight);
  const middle = (layers - 1) / 2;
  const room = (laneHeight - stroke) / 2;
  // The layers' offsets and the crests share `room`. The offsets get up to half of it, or more if
  // the crests need less than half.
  const spread = Math.min(Math.abs(layerOffset) * middle, Math.max(room / 2, room - strength));
  const offset = middle && (Math.sign(layerOffset) * spread) / middle;
  const crest = clamp(strength, 0, room - spread);
  const pieces = Math.max(8, asCount(Math.ceil(frequency)));
  const step = (width - stroke) / pieces;
  const taper = envelope === "none" ? 0 : 1;
  /** @type {CanvasGradient | undefined} */
  let fading;

  /**
   * Curves that match the wave's height and slope at least once in every radian.
   * @type {(pen: Pen, midline: number, height: number, phase: number) => void}
   */
  function trace(pen, midline, height, phase) {
    let leaving = 0;
    for (let i = 0; i <= pieces; i++) {
      const x = stroke / 2 + i * step;
      const u = taper * ((2 * x) / width - 1);
      const angle = (x * frequency) / width + phase;
      const y = midline + height * (1 - u * u) * Math.sin(angle);
      const slope = (1 - u * u) * frequency * Math.cos(angle) - 4 * u * Math.sin(angle);
      const lead = (height * slope * step) / width / 3;
      if (i) pen.bezierCurveTo(x - (2 * step) / 3, leaving, x - step / 3, y - lead, x, y);
      else pen.moveTo(x, y);
      leaving = y + lead;
    }
  }

  /** @param {Pen} pen */
  function fadeEnds(pen) {
    if (!fading) {
      fading = pen.createLinearGradient(0, 0, width, 0);
      for (const at of [0, 0.3, 0.7, 1]) fading.addColorStop(at, at % 1 ? "#0000" : "#000");
    }
    pen.globalCompositeOperation = "destination-out";
    pen.fillStyle = fading;
    pen.fillRect(0, 0, width, laneHeight);
  }

  return {
    count: 200,
    continuous: true,
    draw(pen, lane, _from, _to, played) {
      const colors = played ? frame.colors : frame.unplayedColors;
      const advance = period && (2 * Math.PI * ((frame.clock ?? 0) % period)) / period;
      const height = crest * Math.min(1, (frame.strengths?.[lane] ?? 0) * frame.growth);
      pen.lineWidth = stroke;
      for (let layer = 0; layer < layers; layer++) {
        const place = layer - middle;
        if (colors) pen.strokeStyle = colors[layer % colors.length];
        pen.globalAlpha = (layer + 1) / layers;
        pen.beginPath();
        trace(pen, laneHeight / 2 + place * offset, height, phase + place * layerPhase + advance);
        pen.stroke();
      }
      if (fade) fadeEnds(pen);
    },
  };
};
