// The shadow tree: the button, the time, the slider and the status line.
import { decimalsFor, formatTime } from "./time.js";

const sheet = new CSSStyleSheet();
// A canvas cannot use CSS variables. So the theme's colours are parked in its caret-color and
// outline-color, where the stage reads them, and a 1 ms transition reports when they change.
sheet.replaceSync(`
:host{display:inline-flex;vertical-align:top;width:100%;max-width:100%;height:64px;
--c:var(--wavecrest-color,#2f7cf6)}
:host([hidden]),[hidden]{display:none!important}
[part=frame]{flex:1;display:flex;align-items:center;gap:12px;min-width:0;position:relative}
[part=stage]{flex:1;align-self:stretch;position:relative;min-width:0}
[part=waveform],canvas,[part=status]{position:absolute;inset:0;width:100%;height:100%}
[part=waveform]{cursor:pointer;user-select:none;-webkit-user-select:none;border-radius:4px;
-webkit-tap-highlight-color:transparent}
canvas{forced-color-adjust:none;caret-color:var(--c);outline-color:var(--wavecrest-unplayed-color,#74787fcc);
transition:caret-color 1ms,outline-color 1ms,color 1ms}
:focus-visible{outline:2px solid var(--c);outline-offset:2px}
button{font:inherit;cursor:pointer;flex:none}
[part~=button]{width:40px;height:40px;padding:12px;border:0;border-radius:50%;
background:var(--wavecrest-button-color,var(--a,var(--c)));color:var(--wavecrest-icon-color,#fff)}
[part~=button]::before{content:"";display:block;height:100%;background:currentColor;
forced-color-adjust:none;clip-path:polygon(16% 0,100% 50%,16% 100%)}
[part~=pause]::before{clip-path:path("M2 1h4v14H2zM10 1h4v14h-4z")}
[part=time]{display:grid;min-width:5ch;text-align:end;font-size:13px;line-height:1.3;
font-variant-numeric:tabular-nums}
[part=current-time]{font-weight:600}
[part=status]{display:flex;gap:8px;align-items:center;justify-content:center;font-size:13px;
line-height:16px;pointer-events:none}
[part=message]{max-height:100%;max-height:round(down,100%,16px);overflow:auto;overflow-wrap:anywhere}
[part=status]>*{pointer-events:auto}
[part=action]{padding:4px 12px;border:1px solid;border-radius:1em;background:none;color:inherit}
.said canvas{opacity:.2}
@media (prefers-reduced-motion:no-preference){.busy canvas{animation:shimmer 1.4s linear infinite;
mask:linear-gradient(90deg,#000,#0005,#000) 0/200%}}
@keyframes shimmer{to{mask-position:-200%}}`);

/**
 * Adds the rules of a module that loads later to those of all players.
 * @param {string} rules
 */
export const addStyle = (rules) => sheet.insertRule(`@media all{${rules}}`, sheet.cssRules.length);

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, part: string, parent: Node) => HTMLElementTagNameMap[K]} */
export function add(tag, part, parent) {
  const node = parent.appendChild(document.createElement(tag));
  node.setAttribute("part", part);
  return node;
}

export class Controls {
  #own = new CSSStyleSheet();
  #rules = "";
  /** A number that changes only when the text of the clock does. */
  #tick = -1;
  /**
   * The pointer's last event on the waveform. The tip loads after the first, and reads it here.
   * @type {PointerEvent | undefined}
   */
  pointer;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.root = player.host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [sheet, this.#own];
    this.frame = add("div", "frame", this.root);
    this.button = add("button", "", this.frame);
    this.stage = add("div", "stage", this.frame);
    this.slider = add("div", "waveform", this.stage);
    this.canvas = add("canvas", "canvas", this.slider);
    this.status = add("div", "status", this.stage);
    this.message = add("span", "message", this.status);
    this.action = add("button", "action", this.status);
    this.clock = add("div", "time", this.frame);
    this.now = add("span", "current-time", this.clock);
    this.total = add("span", "duration", this.clock);
    this.slider.role = "slider";
    this.slider.tabIndex = 0;
    this.clock.ariaHidden = "true";
    this.slider.onpointerenter = this.slider.onpointerleave = (event) => {
      this.pointer = event;
      player.use("tip");
    };
    this.button.onclick = () => player.toggle();
    this.action.onclick = () => {
      player.load();
      this.slider.focus();
    };
  }

  update() {
    const { options, peaks, playback, error, duration, extent, end, plain, host } = this.#player;
    const { controls = "all", width, height, zoom, color, padding = 0 } = options;
    const extended = controls === "extended";
    const { button, slider, message, frame } = this;
    const ring = this.#player.traits.innerRadius !== undefined;
    const loading = peaks.state === "loading";
    const playing = !playback.media.paused;
    const state = error ? "failed" : peaks.state;
    if (host.getAttribute("state") !== state) host.setAttribute("state", state);

    frame.style.setProperty("--a", color?.[0] ?? "");
    frame.dir = options.direction ?? "ltr";

    button.hidden = /time|none/.test(controls) || !(playback.lent || this.#player.soundURL);
    button.setAttribute("part", `button ${playing ? "pause" : "play"}`);
    button.ariaLabel = playing ? "Pause" : "Play";
    this.clock.hidden = /play|none/.test(controls);
    this.total.textContent = duration
      ? formatTime(end, decimalsFor(extent))
      : options.live
        ? "Live"
        : "–:––";
    slider.ariaLabel = options.label || "Audio position";
    slider.ariaValueMin = `${Math.floor(extent.start)}`;
    slider.ariaValueMax = `${Math.floor(end)}`;
    slider.ariaDisabled = `${!duration}`;
    slider.ariaBusy = `${loading}`;

    const percent = `${Math.round(peaks.progress * 100)} %`;
    // Once there are bars, they show the progress.
    const waiting = loading && !peaks.overview;
    const step =
      waiting && peaks.stage && `${peaks.stage === "fetching" ? "Fetching" : "Decoding"}`;
    const stopped = peaks.cancelled && peaks.state === "idle" && "Cancelled";
    const said = (!plain && error?.message) || stopped || "";
    const text = said || (step ? `${step} ${percent}` : "");
    this.status.hidden = !text;
    message.role = error && "alert";
    message.tabIndex = error ? 0 : -1;
    if (message.textContent !== text) message.textContent = text;
    this.action.textContent = this.#player.notice ? "Dismiss" : "Retry";
    this.action.hidden = !said || error?.code === "invalid-option";
    frame.className = `${extended ? controls : ring ? "ring" : ""} ${waiting ? "busy" : ""} ${said ? "said" : ""}`;

    const scrolls = zoom === "in-scroll-view" || (zoom === "disabled" && !ring);
    const touch = scrolls ? `pan-y ${zoom === "disabled" ? "pinch-zoom" : ""}` : "none";
    const room = said && `min-height:${message.scrollHeight}px;`;
    const usual = (ring ? 240 : 64) + (extended ? 84 : 0);
    const rules = `:host{${room}${width ? `width:${width}px;` : ""}height:${height ?? usual}px}
[part=stage]{border:${padding}px solid #0000}[part=waveform]{touch-action:${touch}}`;
    if (rules !== this.#rules) this.#own.replaceSync(rules);
    this.#rules = rules;
    this.#tick = -1;
    this.showTime();
  }

  showTime(time = this.#player.time) {
    const decimals = this.#player.duration && decimalsFor(this.#player.viewport);
    const tick = Math.floor(time * 10 ** decimals + 1e-6) + decimals / 4;
    if (tick === this.#tick) return;
    this.#tick = tick;
    const text = formatTime(time, decimals);
    this.now.textContent = text;
    // A screen reader would never finish reading a value that changes ten times a second.
    const spoken = this.#player.playback.media.paused ? text : formatTime(time);
    this.slider.ariaValueNow = `${Math.floor(time)}`;
    const total = this.#player.duration ? ` of ${this.total.textContent}` : "";
    this.slider.ariaValueText = spoken + total;
  }
}
