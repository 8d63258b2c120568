/** @type {Record<string, Problem>} */
const REFUSALS = {
  NotAllowedError: {
    code: "microphone-refused",
    message: "The microphone is not allowed. Allow it in the browser's site settings.",
  },
  NotFoundError: { code: "no-microphone", message: "No microphone was found. Connect one." },
};

/** @type {(error: any) => Problem} */
export const microphoneProblem = (error) =>
  REFUSALS[error?.name] ?? {
    code: "microphone-unavailable",
    message: isSecureContext
      ? "The microphone could not be opened. Another program may be using it."
      : "Recording needs a page that is served over HTTPS.",
  };

/** An open microphone that is being recorded and metered. */
export class Microphone {
  #recorder;
  #meter;

  /** @param {(rms: number) => void} onLevel Called 20 times for each recorded second. */
  static async open(onLevel) {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    const context = new AudioContext();
    const release = () => {
      for (const track of stream.getTracks()) track.stop();
      context.close();
    };
    try {
      await context.audioWorklet.addModule(new URL("meter-worklet.js", import.meta.url).href);
      const meter = new AudioWorkletNode(context, "wavecrest-meter", {
        numberOfOutputs: 0,
        channelCount: 1,
        channelCountMode: "explicit",
      });
      meter.port.onmessage = ({ data }) => onLevel(data);
      context.createMediaStreamSource(stream).connect(meter);
      return new Microphone(new MediaRecorder(stream), meter, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  /** @param {MediaRecorder} recorder @param {AudioWorkletNode} meter @param {() => void} release */
  constructor(recorder, meter, release) {
    this.#recorder = recorder;
    this.#meter = meter;
    /** @type {Blob[]} */
    const parts = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    /**
     * Resolves when recording ends, for whatever reason.
     * @type {Promise<Blob>}
     */
    this.ended = new Promise((resolve) => {
      recorder.onstop = () => {
        meter.port.onmessage = null;
        release();
        resolve(new Blob(parts, { type: parts[0]?.type }));
      };
    });
    recorder.start();
  }

  get state() {
    return this.#recorder.state;
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    if (paused) this.#recorder.pause();
    else this.#recorder.resume();
    this.#meter.port.postMessage({ paused });
  }

  stop() {
    if (this.state !== "inactive") this.#recorder.stop();
  }
}
