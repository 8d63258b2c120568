// Loads levels from the service: an overview of all the audio, and detail for what is in view.

/** @type {(options: Options, view: string, query?: object) => string} */
export function viewURL({ server, audioId, src, store, token }, view, query) {
  const path = audioId ? `audio/${encodeURIComponent(audioId)}/${view}` : view;
  const url = new URL(`${server.replace(/\/$/, "")}/v1/${path}`, document.baseURI);
  const source = audioId ? {} : { url: src, store };
  for (const [name, value] of Object.entries({ ...source, ...query, token })) {
    if (value) url.searchParams.set(name, value);
  }
  return url.href;
}

export class Peaks {
  /** @type {LoadState} */ state = "idle";
  /** @type {Problem | null} */ error = null;
  /** @type {Series | null} */ overview = null;
  /** @type {Series | null} */ detail = null;
  progress = 0;
  stage = "";
  duration = 0;
  cancelled = false;
  #work = new AbortController();
  #asked = "";
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * Aborts the request under way, notes what is wanted next, and returns the signal for that.
   * @param {Wanted} [wanted]
   */
  ask(wanted) {
    this.#asked = JSON.stringify(wanted);
    this.#work.abort();
    this.#work = new AbortController();
    return this.#work.signal;
  }

  /** @param {LoadState} state @param {Problem | null} error */
  #enter(state, error = null) {
    const changed = state !== this.state;
    this.state = state;
    this.error = error;
    this.#player.peaksChanged(changed);
  }

  clear(cancelled = false) {
    this.ask();
    this.overview = this.detail = null;
    this.progress = this.duration = 0;
    this.stage = "";
    this.cancelled = cancelled;
    this.#enter("idle");
  }

  cancel() {
    if (this.state === "loading") this.clear(true);
  }

  /**
   * Takes levels from the `amplitudes` attribute or from the recorder, which need no request.
   * @param {number[]} amplitudes
   */
  adopt(amplitudes, duration = 0, ceiling = 0) {
    this.overview = { start: 0, end: duration || 1, amplitudes, ceiling, given: true };
    this.duration = duration;
    this.#player.playback.forgetStartTime();
    this.progress = 1;
    this.#enter("loaded");
  }

  /** @param {Wanted} wanted */
  async load({ count, channels }) {
    const signal = this.ask({ count, channels });
    // Audio named by URL may have to be fetched and decoded first. The event stream reports on that.
    const view = this.#player.options.audioId ? "peaks" : "peaks.events";
    const reply = this.fetch(view, { count, channels }, signal);
    this.#enter("loading");
    try {
      const series = await reply;
      if (signal.aborted) return;
      this.overview = series;
      this.duration = series.duration ?? 0;
      this.#player.playback.setStartTime(series.startTime ?? 0);
      this.progress = 1;
      this.#enter("loaded");
    } catch (error) {
      if (signal.aborted) return;
      this.overview = null;
      this.#enter("failed", problemOf(error));
    }
  }

  /**
   * Whether the size or the zoom has changed since the last request, so that new peaks are needed.
   * @param {Wanted} wanted
   */
  outdated(wanted) {
    const moved = this.overview?.given ? wanted.end : JSON.stringify(wanted) !== this.#asked;
    return this.state === "loaded" && moved;
  }

  /** @type {(view: string, query: object, signal: AbortSignal) => Promise<Series>} */
  fetch = async (view, query, signal) => {
    const { options } = this.#player;
    const url = viewURL(options, view, { normalize: "false", track: options.track, ...query });
    const response = await fetch(url, { signal });
    if (!response.ok) throw await response.json().catch(() => ({ status: response.status }));
    if (view === "peaks") return response.json();
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ; ) {
      const chunk = await reader?.read();
      if (!chunk?.value || signal.aborted) throw {};
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const name = event.match(/^event: ?(.*)/m)?.[1];
        const data = JSON.parse(event.match(/^data:(.*)/m)?.[1] ?? "0");
        if (name === "loaded") return data;
        if (name === "failed") throw data;
        if (name !== "progress") continue;
        ({ stage: this.stage, progress: this.progress } = data);
        if (data.amplitudes) this.overview = { start: 0, end: 1, amplitudes: data.amplitudes };
        this.#enter("loading");
      }
    }
  };
}

/** @type {(error: any) => Problem} */
export const problemOf = ({ code, detail, status }) =>
  detail
    ? { code, message: detail }
    : {
        code: "network",
        message: `The waveform service ${status ? `answered ${status}` : "could not be reached"}.`,
      };
