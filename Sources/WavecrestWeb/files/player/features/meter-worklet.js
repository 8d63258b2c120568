// Runs on the audio thread, whose clock keeps time while the tab is hidden.

const BINS_PER_SECOND = 20;

/** Posts the RMS of each twentieth of a second, unless told to pause. */
class Meter extends AudioWorkletProcessor {
  #squares = 0;
  #frames = 0;
  #paused = false;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => {
      this.#paused = data.paused;
    };
  }

  /** @param {Float32Array[][]} inputs */
  process([[samples]]) {
    if (this.#paused || !samples) return true;
    for (const sample of samples) {
      this.#squares += sample * sample;
      if (++this.#frames < sampleRate / BINS_PER_SECOND) continue;
      this.port.postMessage(Math.sqrt(this.#squares / this.#frames));
      this.#squares = this.#frames = 0;
    }
    return true;
  }
}

registerProcessor("wavecrest-meter", Meter);
