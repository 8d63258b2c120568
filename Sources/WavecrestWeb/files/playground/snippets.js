// What is on screen, as text to paste elsewhere. Pure.
import { kebabCase } from "../player/options.js";
import { OPTIONS, STYLES } from "../player/table.js";
import { CARD_FIELDS, PLAYER_FIELDS } from "./fields.js";
import { address, ROOT, viewAddress } from "./service.js";
import {
  cardQuery,
  fieldQuery,
  optionQuery,
  pictureQuery,
  rangeQuery,
  rangeText,
  seconds,
} from "./state.js";

/**
 * The views that each snippet needs of a closed service.
 * @type {Record<string, string>}
 */
const VIEWS = {
  Image: "waveform",
  Player: "peaks,source",
  Iframe: "embed,peaks,source,waveform",
  Card: "card",
  curl: "waveform",
};

/** Stands for a token in snippets. The page's own token opens every view, and must not be copied. */
const PLACEHOLDER = "TOKEN";

/** @param {State} state */
const playerHeight = ({ style, options }) =>
  (STYLES[style]?.innerRadius === undefined ? 128 : 280) +
  (options.controls === "extended" ? 72 : 0);

/** @param {string} text */
const shellWord = (text) =>
  /^[\w.,:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** @param {string} name @param {string} value */
function attribute(name, value) {
  const text = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return text.includes('"') ? `${name}='${text.replaceAll("'", "&#39;")}'` : `${name}="${text}"`;
}

/**
 * The attributes that the preview and the pasted player share.
 * @param {State} state
 */
export function playerAttributes(state) {
  /** @type {Query} */
  const attributes = optionQuery(state)
    // A style with no script is left to the pictures, and the player shows its default one.
    .filter(([name]) => name !== "style" || state.style in STYLES)
    .map(([name, value]) => [name === "style" ? "waveform-style" : kebabCase(name), value]);
  attributes.push(["height", `${playerHeight(state)}`], ["zoom", "in-scroll-view"]);
  attributes.push(...fieldQuery(state, PLAYER_FIELDS));
  if (state.options.title) attributes.push(["label", state.options.title]);
  const markers = state.markers.map(({ time, duration, color, label }) => ({
    time,
    duration: Number(seconds(duration ?? 0)) || undefined,
    color,
    label: label || undefined,
  }));
  if (markers.length) attributes.push(["markers", JSON.stringify(markers)]);
  if (state.selection) attributes.push(["selection", rangeText(state.selection)]);
  return attributes;
}

/**
 * The audio's URL, if a snippet can use it. That keeps working after the store has evicted the
 * audio, which an id does not. On a closed service the token is for the id, so the id is used.
 */
const lastingURL = (/** @type {State} */ state, /** @type {Description} */ audio) =>
  audio.token ? undefined : state.source.url;

/** @param {State} state @param {Description} audio @param {string} view */
export function pictureAddress(state, audio, view, query = pictureQuery(state)) {
  const url = lastingURL(state, audio);
  if (url) return address(view, [["url", url], ...query]);
  return viewAddress({ ...audio, token: audio.token && PLACEHOLDER }, view, query);
}

/**
 * The command that makes what a snippet's placeholder stands for, if it has one.
 * @type {(kind: string, audio: Description) => string}
 */
export const tokenCommand = (kind, { id, token }) =>
  token && VIEWS[kind] ? `wavecrest token ${id} --views ${VIEWS[kind]} --expires 24h` : "";

/** @type {Record<string, (state: State, audio: Description) => string>} */
export const SNIPPETS = {
  Image: (state, audio) =>
    `<img ${attribute("src", pictureAddress(state, audio, "waveform.svg"))} alt="Waveform">`,

  Player(state, audio) {
    const url = lastingURL(state, audio);
    /** @type {Query} */
    const all = [url ? ["src", url] : ["audio-id", audio.id]];
    if (audio.token) all.push(["token", PLACEHOLDER]);
    all.push(...playerAttributes(state), ...rangeQuery(state));
    if (state.time) all.push(["time", seconds(state.time)]);
    const written = all.map(([name, value]) => attribute(name, value));
    return `<script type="module" ${attribute("src", `${ROOT}player.js`)}></script>
<wavecrest-player ${written.join("\n  ")}></wavecrest-player>`;
  },

  Iframe(state, audio) {
    const query = [
      ...pictureQuery(state),
      ...fieldQuery(state, [...PLAYER_FIELDS, ...CARD_FIELDS]),
    ];
    return `<iframe ${attribute("src", pictureAddress(state, audio, "embed", query))}
  title="Audio player" width="100%" height="${playerHeight(state) + 8}" frameborder="0"
  style="color-scheme: light dark"></iframe>`;
  },

  Card: (state, audio) =>
    `<meta property="og:image"
  ${attribute("content", pictureAddress(state, audio, "card.png", cardQuery(state)))}>`,

  curl: (state, audio) =>
    `curl --fail -o waveform.png ${shellWord(pictureAddress(state, audio, "waveform.png"))}`,

  Command(state) {
    const { url, name } = state.source;
    const input = url ?? name?.replace(/^-/, "./-") ?? "song.mp3";
    const flags = pictureQuery(state).map(([name, value]) =>
      value === "true" && OPTIONS[name]?.type === "flag"
        ? `--${kebabCase(name)}`
        : `--${kebabCase(name)} ${shellWord(value)}`,
    );
    return ["wavecrest waveform", shellWord(input), ...flags, "-o waveform.png"].join(" ");
  },
};
