// Records from the microphone into the player.
import { add, addStyle } from "../controls.js";
import { LiveBins } from "./live-bins.js";
import { Microphone, microphoneProblem } from "./microphone.js";

const DEFAULT_MAX_DURATION = 3600;
/** No lower level is scaled to full height, so that the noise of a quiet room stays small. */
const QUIETEST_CEILING = 0.05;
const LOST = {
  code: "microphone-lost",
  message: "The microphone was disconnected. What was recorded is kept.",
};

addStyle(`
[part~=record],[part~=stop]{background:var(--wavecrest-record-color,#d92d20)}
[part~=record]::before,[part~=resume]::before{clip-path:circle(44%)}
[part~=stop]::before{clip-path:inset(1px round 2px)}
[data-recording]>[part~=play],[data-recording] [part=duration]{display:none}`);

/** @implements {Feature} */
export default class Recorder {
  /** @type {Microphone | null} */ #microphone = null;
  /** @type {Promise<Blob> | null} */ #result = null;
  #bins = new LiveBins();
  #opening = false;
  #asked = false;
  #disposed = false;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { frame, stage } = player.controls;
    this.button = frame.insertBefore(add("button", "", frame), stage);
    this.pauser = frame.insertBefore(add("button", "", frame), stage);
    // A refusal is shown in the player and sent as an event.
    this.button.onclick = () => (this.#microphone ? this.stop() : this.record().catch(() => {}));
    this.pauser.onclick = () => this.#setPaused(this.#microphone?.state === "recording");
    this.layout();
  }

  dispose() {
    const player = this.#player;
    const { frame } = player.controls;
    this.#disposed = true;
    this.stop();
    this.#keep("");
    player.notice = null;
    this.button.remove();
    this.pauser.remove();
    frame.removeAttribute("data-recording");
  }

  layout() {
    const { button, pauser } = this;
    const on = !!this.#microphone;
    const paused = this.#microphone?.state === "paused";
    button.hidden = !on && !this.#player.options.recordable;
    button.setAttribute("part", `button ${on ? "stop" : "record"}`);
    button.ariaLabel = on ? "Stop recording" : "Record";
    pauser.hidden = !on;
    pauser.setAttribute("part", `button ${paused ? "resume" : "pause"}`);
    pauser.ariaLabel = paused ? "Resume recording" : "Pause recording";
    this.#player.controls.frame.toggleAttribute("data-recording", on);
  }

  /** @param {Frame} frame */
  tick(frame) {
    if (!this.#microphone) return false;
    frame.time = this.#bins.duration;
    frame.split = Math.min(1, this.#bins.levels.length / frame.count);
    frame.progress = frame.split - 0.5 / frame.count;
    return false;
  }

  async record() {
    if (this.#microphone || this.#opening) return;
    const player = this.#player;
    const bins = new LiveBins();
    this.#opening = true;
    this.#asked = false;
    const microphone = await Microphone.open((rms) => this.#hear(bins, rms))
      .catch((error) => {
        this.#report(microphoneProblem(error));
        throw error;
      })
      .finally(() => {
        this.#opening = false;
      });
    if (this.#asked) return microphone.stop();
    this.#microphone = microphone;
    this.#bins = bins;
    this.#result = microphone.ended.then((blob) => this.#finish(blob));
    player.notice = null;
    player.playback.media.pause();
    player.playback.reset();
    player.peaks.clear();
    this.#showGrowing();
    this.#changed("recording");
  }

  pause() {
    this.#setPaused(true);
  }

  resume() {
    this.#setPaused(false);
  }

  stop() {
    this.#asked = true;
    this.#microphone?.stop();
    return this.#result;
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (this.#microphone?.state !== (paused ? "recording" : "paused")) return;
    this.#microphone.setPaused(paused);
    this.#changed(paused ? "paused" : "recording");
  }

  /** @param {string} state */
  #changed(state) {
    if (!this.#disposed) this.layout();
    this.#player.emit("recordingchange", { state });
  }

  /** @param {Problem} problem */
  #report(problem) {
    this.#player.notice = problem;
    this.#player.controls.update();
    this.#player.emit("error", problem);
  }

  /** @param {LiveBins} bins @param {number} rms */
  #hear(bins, rms) {
    if (this.#asked || bins !== this.#bins) return;
    bins.add(rms);
    this.#showGrowing();
    if (bins.duration >= (this.#player.options.maxDuration ?? DEFAULT_MAX_DURATION)) this.stop();
  }

  /** Bars come in one by one until the width is full, and are pooled from then on. */
  #showGrowing() {
    const { peaks, stage, controls } = this.#player;
    const { levels, duration } = this.#bins;
    const rest = Array(Math.max(0, (stage.frame.count ?? 0) - levels.length)).fill(0);
    peaks.adopt([...levels, ...rest], 0, QUIETEST_CEILING);
    controls.showTime(duration);
  }

  /** @param {string} url */
  #keep(url) {
    URL.revokeObjectURL(this.#player.recordingURL);
    this.#player.recordingURL = url;
  }

  /** @param {Blob} blob */
  #finish(blob) {
    const player = this.#player;
    const { levels, duration } = this.#bins;
    this.#microphone = null;
    if (!this.#disposed) {
      this.#keep(URL.createObjectURL(blob));
      player.peaks.clear();
      player.peaks.adopt(levels, duration, QUIETEST_CEILING);
      if (!this.#asked) this.#report(LOST);
    }
    this.#changed("inactive");
    player.emit("recorded", { blob, duration, amplitudes: levels });
    return blob;
  }
}
