// `contrast="auto"`: spreads levels that lie close together. Contrast.swift explains the rules.
import { largest } from "../levels.js";
import { clamp } from "../time.js";

const LEAST_SECONDS = 0.1;
const [QUIET_GOAL, LOUD_GOAL, MOST_STRETCH] = [0.25, 0.92, 10];

/**
 * Maps levels through a rising line with two bends. Pure.
 * @param {Float32Array[]} lanes
 */
function spread(lanes) {
  const top = largest(lanes);
  const sounding = lanes.flatMap((lane) => [...lane]).filter((level) => level > 0.05 * top);
  sounding.sort((a, b) => a - b);
  const quiet = sounding[Math.floor(sounding.length / 10)];
  const loud = sounding[Math.floor((sounding.length * 19) / 20)];
  const ratio = quiet / loud;
  const strength = clamp((0.96 - ratio) / 0.04, 0, 1);
  if (!(strength > 0 && ratio > QUIET_GOAL)) return lanes;

  const stretch =
    1 + (Math.min(Math.log(QUIET_GOAL) / Math.log(ratio), MOST_STRETCH) - 1) * strength;
  const newLoud = loud + Math.max(LOUD_GOAL * top - loud, 0) * Math.min(stretch - 1, 1);
  const newQuiet = newLoud * ratio ** stretch;
  return lanes.map((lane) =>
    lane.map((level) => {
      if (level <= quiet) return (level / quiet) * newQuiet;
      if (level <= loud)
        return newQuiet + ((level - quiet) / (loud - quiet)) * (newLoud - newQuiet);
      return newLoud + ((level - loud) / (top - loud)) * (top - newLoud);
    }),
  );
}

/** @implements {Feature} */
export default class Contrast {
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { options, peaks, traits, duration } = this.#player;
    const applies = options.contrast === "auto" && /amplitudes|averages/.test(traits.levels);
    const seconds = duration ? (frame.end - frame.start) / frame.count : Infinity;
    if (applies && peaks.state === "loaded" && seconds >= LEAST_SECONDS) {
      frame.levels = spread(frame.levels);
    }
  }
}
