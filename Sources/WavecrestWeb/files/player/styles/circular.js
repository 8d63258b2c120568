import { sheet } from "../controls.js";
import { clamp } from "../time.js";
import { usualCount } from "./bars.js";
import { Ring } from "./ring.js";

// The button and the time sit in the hole.
sheet.insertRule(`@media all{
[part].ring{flex-direction:column;justify-content:center;gap:4px}
.ring [part=stage]{position:absolute;inset:0}
.ring>:not([part=stage]){z-index:1}
.ring [part=time]{text-align:center;pointer-events:none}
.ring.said>:not([part=stage]){visibility:hidden}}`);

/**
 * Rays round a circle, clockwise from the top.
 * @type {StyleMaker}
 */
export default (options, frame) => {
  const ring = new Ring(frame, options);
  // Rays need room at the hole, unless that is so small that they meet anyway.
  const room = 2 * Math.PI * Math.max(0.45 * ring.outer, ring.inner);
  const count = options.count ?? usualCount(64, room);
  const wanted = options.barWidth ?? Math.min(3, room / count / 2);
  const width = Math.min(wanted, ring.outer / 2, (2 * Math.PI * ring.outer) / count);
  const tip = ring.outer - width / 2;
  const root = clamp(ring.inner, 0, tip - 2);
  return {
    count,
    placeAt(x, y) {
      const lane = clamp(Math.floor(y / frame.lanePitch), 0, frame.lanes.length - 1);
      const angle = Math.atan2(x - ring.centreX, lane * frame.lanePitch + ring.centreY - y);
      return (angle / (2 * Math.PI) + 1) % 1;
    },
    draw(pen, lane, from, to) {
      for (let i = from; i < to; i++) {
        const length = Math.max(2, frame.lanes[lane][i] * (tip - root));
        ring.ray(pen, i / count, root, Math.min(tip, root + length));
      }
      // The rays are in place. A gradient runs down the whole canvas, not down each lane.
      pen.translate(0, -lane * frame.lanePitch);
      pen.lineWidth = width;
      pen.stroke();
    },
  };
};
