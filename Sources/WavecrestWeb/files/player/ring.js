import { addStyle } from "./controls.js";

// The button and the time sit in the hole.
addStyle(`
[part].ring{flex-direction:column;justify-content:center;gap:4px}
.ring [part=stage]{position:absolute;inset:0}
.ring>:not([part=stage]){z-index:1}
.ring [part=time]{text-align:center;pointer-events:none}
.ring.said>:not([part=stage]){visibility:hidden}`);

/** The circle of a ring layout. A place on it is a fraction of a turn, clockwise from the top. */
export class Ring {
  /** @param {Frame} frame */
  constructor({ width, laneHeight, innerRadius }) {
    this.centreX = width / 2;
    this.centreY = laneHeight / 2;
    this.outer = Math.min(width, laneHeight) / 2;
    this.inner = this.outer * innerRadius;
  }

  /** @param {number} turn @param {number} radius */
  x(turn, radius) {
    return this.centreX + radius * Math.sin(2 * Math.PI * turn);
  }

  /** @param {number} turn @param {number} radius */
  y(turn, radius) {
    return this.centreY - radius * Math.cos(2 * Math.PI * turn);
  }

  /** @param {CanvasPath} path @param {number} turn @param {number} from @param {number} to */
  ray(path, turn, from, to) {
    path.moveTo(this.x(turn, from), this.y(turn, from));
    path.lineTo(this.x(turn, to), this.y(turn, to));
  }

  /** @param {CanvasPath} path @param {number} from @param {number} to */
  sector(path, from, to) {
    const [first, last] = [from, to].map((turn) => 2 * Math.PI * (turn - 0.25));
    path.arc(this.centreX, this.centreY, this.outer, first, last);
    path.arc(this.centreX, this.centreY, this.inner, last, first, true);
  }
}
