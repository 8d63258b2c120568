import { usualCount } from "../bar-row.js";
import { Ring } from "../ring.js";
import { clamp } from "../time.js";

/**
 * Rays round a circle, clockwise from the top.
 * @type {StyleMaker}
 */
export default (options, frame) => {
  const ring = new Ring(frame);
  // The rays share the edge of the hole. A hole below the default size counts as the default,
  // since there the rays are meant to meet.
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
      // Undo the lane's offset before stroking, so that a gradient spans the whole canvas. The path
      // is already built, and does not move.
      pen.translate(0, -lane * frame.lanePitch);
      pen.lineWidth = width;
      pen.stroke();
    },
  };
};
