// Draws one frame. This runs 60 times a second, so nothing here allocates.

/**
 * How many of the bars have their centre at or before `place`.
 * @type {(frame: Frame, place: number) => number}
 */
export const barsUpTo = (frame, place) => Math.floor(frame.count * place + 0.5 + 1e-9);

/** @type {(frame: Frame, bar: number) => number} */
export const gainAt = (frame, bar) => frame.growth * (bar < frame.boosted ? frame.gain : 1);

/**
 * Draws either the played part of a lane or the unplayed part.
 * @type {(pen: Pen, frame: Frame, lane: number, played: boolean) => void}
 */
function paintSide(pen, frame, lane, played) {
  const { style, width, ratio, split } = frame;
  if (split === (played ? 0 : 1)) return;
  const bars = barsUpTo(frame, split);
  pen.save();
  pen.translate(0, lane * frame.lanePitch);
  pen.fillStyle = pen.strokeStyle = played ? frame.color : frame.unplayedColor;
  if (style.continuous) {
    pen.beginPath();
    const x = Math.round(split * width * ratio) / ratio;
    pen.rect(x, 0, played ? -width : width, frame.laneHeight);
    pen.clip();
  }
  pen.beginPath();
  const all = style.continuous;
  style.draw(pen, lane, played || all ? 0 : bars, played && !all ? bars : frame.count, played);
  pen.restore();
}

/** @type {(canvas: HTMLCanvasElement, frame: Frame, custom: CustomDraw | null, features: Feature[]) => void} */
export function paint(canvas, frame, custom, features) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const { lanes, levels, ratio, rtl } = frame;
  pen.setTransform(rtl ? -ratio : ratio, 0, 0, ratio, rtl ? canvas.width : 0, 0);
  pen.clearRect(0, 0, canvas.width / ratio, canvas.height / ratio);
  pen.lineCap = pen.lineJoin = "round";
  for (let lane = 0; lane < lanes.length; lane++) {
    for (let i = 0; i < frame.count; i++) {
      lanes[lane][i] = Math.min(1, levels[lane][i] * gainAt(frame, i));
    }
    if (custom || frame.paintLanes) continue;
    paintSide(pen, frame, lane, true);
    paintSide(pen, frame, lane, false);
  }
  pen.save();
  (custom ?? frame.paintLanes)?.(pen, frame);
  pen.restore();
  for (let i = 0; i < features.length; i++) features[i].paint?.(pen, frame);
}
