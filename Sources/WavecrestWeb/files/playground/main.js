// The playground: one state, shown by the player, the pictures, the snippets and the address.
import "../player.js";
import { STYLES } from "../player/table.js";
import { formatTime } from "../player/time.js";
import { debounced, find, make, say } from "./dom.js";
import { showMarkers, showOptions } from "./editors.js";
import { labelOf, STYLE_NAMES, thumbnailOptions } from "./fields.js";
import { analysisPanel, picturePanel } from "./panels.js";
import { describe, queryText, request, viewAddress } from "./service.js";
import { pictureAddress, playerAttributes, SNIPPETS, tokenCommand } from "./snippets.js";
import { offerSources } from "./sources.js";
import { addressQuery, cardQuery, pictureQuery, rangeQuery, readState, seconds } from "./state.js";

const MARKER_COLORS = ["#f59e0b", "#10b981", "#ec4899", "#8b5cf6"];

/** @type {PlayerElement} */
const player = find("#player");
const state = readState(location.hash);
const panels = {
  snapshot: picturePanel("#snapshot"),
  card: picturePanel("#card"),
  spectrum: picturePanel("#spectrum"),
  spectrogram: picturePanel("#spectrogram"),
  analysis: analysisPanel(),
};
/** @type {Description | null} */
let audio = null;
let opening = new AbortController();
let styled = new Map();

/** Updates the address and the pictures. They cost requests, so it waits until the user pauses. */
const showPictures = debounced(() => {
  const fragment = queryText(addressQuery(state));
  history.replaceState(null, "", fragment ? `#${fragment}` : location.pathname);
  if (!audio) return;
  const range = rangeQuery(state);
  const color = state.options.color ? { color: state.options.color } : {};
  /** @type {(selector: string, more: object) => Query} */
  const plot = (selector, more) => [
    ...Object.entries({ width: `${find(selector).clientWidth}`, height: "240", axis: "true" }),
    ...Object.entries(more),
    ...range,
  ];
  const dpr = `${Math.min(2, Math.ceil(devicePixelRatio))}`;
  panels.snapshot(viewAddress(audio, "waveform.svg", pictureQuery(state)));
  panels.card(viewAddress(audio, "card.svg", cardQuery(state)));
  panels.spectrum(
    viewAddress(
      audio,
      "spectrum.svg",
      plot("#spectrum", { ...color, bands: "48", fftSize: "4096" }),
    ),
  );
  panels.spectrogram(viewAddress(audio, "spectrogram.png", plot("#spectrogram", { dpr })));
  panels.analysis(viewAddress(audio, "analysis", range));
});

function stylePlayer() {
  const attributes = new Map(playerAttributes(state));
  for (const name of styled.keys()) if (!attributes.has(name)) player.removeAttribute(name);
  for (const [name, value] of attributes) player.setAttribute(name, value);
  styled = attributes;
  find("#no-script").hidden = state.style in STYLES;
}

function changed() {
  stylePlayer();
  showPictures();
  if (!audio) return;
  const zoom = state.view ? audio.duration / (state.view.end - state.view.start) : 1;
  find("#zoom-reset").textContent = `${Number(zoom.toFixed(1))}×`;
  find("#open-png").href = pictureAddress(state, audio, "waveform.png");
  find("#open-svg").href = pictureAddress(state, audio, "waveform.svg");
  showSnippet(audio);
}

/** @param {Description} audio */
function showSnippet(audio) {
  const kind = find("#kinds :checked").value;
  const plays = kind === "Player" || kind === "Iframe";
  // Zooming or seeking in the preview should not crop a pasted player, or start it midway,
  // unless the user has ticked the box for that.
  const whole = plays && !find("#excerpt").checked;
  const shared = whole ? { ...state, view: null, time: 0 } : state;
  const command = tokenCommand(kind, audio);
  find("#snippet").textContent = SNIPPETS[kind](shared, audio);
  find("#excerpt-switch").hidden = !plays;
  find("#token-command").textContent = command;
  find("#token-note").hidden = !command;
}

/**
 * On a closed service the download link holds only the placeholder TOKEN, so the picture is
 * fetched with the page's own token instead.
 * @param {Event} event
 */
async function download(event) {
  if (!audio?.token) return;
  event.preventDefault();
  const name = /** @type {HTMLAnchorElement} */ (event.target).download;
  try {
    const reply = await request(viewAddress(audio, name, pictureQuery(state)));
    const href = URL.createObjectURL(await reply.blob());
    make("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  } catch (/** @type {any} */ error) {
    say(find("#problem"), error.message);
  }
}

/** @param {Description} audio */
function showAudio(audio) {
  const { url, file } = state.source;
  const { id, duration, sampleRate, channelCount, format, warnings } = audio;
  const name = state.source.name ?? url?.split(/[?#]/)[0].split("/").pop();
  find("#name").textContent = name || (id === "demo" ? "Demo" : `Audio ${id.slice(0, 12)}`);
  const channels = ["mono", "stereo"][channelCount - 1] ?? `${channelCount} channels`;
  const facts = [formatTime(duration), `${sampleRate / 1000} kHz`, channels, format];
  find("#facts").textContent = facts.filter(Boolean).join(" · ");
  find("#warnings").replaceChildren(...warnings.map(({ message }) => make("li", {}, message)));
  find("#warnings").hidden = !warnings.length;
  for (const style of STYLE_NAMES) {
    const query = [
      ...Object.entries({ style, width: "112", height: "48" }),
      ...thumbnailOptions(style),
    ];
    find(`#gallery [value="${CSS.escape(style)}"] + img`).src = viewAddress(
      audio,
      "waveform.svg",
      query,
    );
  }
  // Play the local file or the URL itself, since the service may not have kept the audio.
  if (player.src?.startsWith("blob:")) URL.revokeObjectURL(player.src);
  player.src = file ? URL.createObjectURL(file) : (url ?? null);
  player.audioId = id;
  player.token = audio.token ?? null;
  player.currentTime = state.time;
  if (state.view) player.viewport = state.view;
}

/** @param {Source} source */
async function open(source) {
  opening.abort();
  opening = new AbortController();
  const { signal } = opening;
  const facts = find("#facts").textContent;
  say(find("#problem"));
  find("#facts").textContent = source.file ? "Uploading and decoding…" : "Loading…";
  try {
    const described = await describe(source, signal);
    if (audio) Object.assign(state, { view: null, selection: null, time: 0, markers: [] });
    audio = described;
    state.source = { name: source.file?.name, ...source, id: audio.id };
    showAudio(audio);
    showMarkers(state, changed);
    changed();
  } catch (/** @type {any} */ error) {
    if (signal.aborted) return;
    find("#facts").textContent = facts;
    if (!audio && (source.url || source.id)) await open({});
    say(find("#problem"), error.message);
  }
}

/** @type {(group: string, value: string, checked: boolean, pick: () => void, ...content: (Node | string)[]) => void} */
function addChoice(group, value, checked, pick, ...content) {
  const radio = { type: "radio", name: group, className: "unseen", value, checked, onchange: pick };
  find(`#${group}`).append(make("label", {}, make("input", radio), ...content));
}

/** @param {boolean} region */
function addMarker(region) {
  const { start, end } = player.viewport;
  const selection = region ? state.selection : null;
  const length = selection ? selection.end - selection.start : (end - start) / 6;
  const count = state.markers.length;
  const time = selection?.start ?? player.currentTime;
  state.markers.push({
    time: Number(time.toFixed(2)),
    duration: region ? Number(length.toFixed(2)) : 0,
    color: MARKER_COLORS[count % MARKER_COLORS.length],
    label: `${region ? "Region" : "Marker"} ${count + 1}`,
  });
  if (selection) state.selection = null;
  showMarkers(state, changed);
  changed();
}

async function copy() {
  getSelection()?.selectAllChildren(find("#snippet"));
  // Pages served over plain HTTP have no clipboard object.
  const copied = await navigator.clipboard?.writeText(find("#snippet").textContent).then(
    () => true,
    () => false,
  );
  find("#copy").textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => find("#copy").replaceChildren("Copy"), 1500);
}

for (const style of STYLE_NAMES) {
  const pick = () => {
    state.style = style;
    showOptions(state, changed);
    changed();
  };
  addChoice(
    "gallery",
    style,
    style === state.style,
    pick,
    make("img", { alt: "" }),
    labelOf(style),
  );
}
for (const kind in SNIPPETS) addChoice("kinds", kind, kind === "Image", changed, kind);

find("#zoom-in").onclick = () => player.zoomBy(2);
find("#zoom-out").onclick = () => player.zoomBy(0.5);
find("#zoom-reset").onclick = () => player.resetZoom();
find("#add-point").onclick = () => addMarker(false);
find("#add-region").onclick = () => addMarker(true);
find("#copy").onclick = copy;
find("#excerpt").onchange = changed;
find("#open-png").onclick = find("#open-svg").onclick = download;
find("#reset").onclick = () => {
  state.options = {};
  showOptions(state, changed);
  changed();
};
find("#selectable").onchange = () => {
  if (!player.toggleAttribute("selectable", find("#selectable").checked)) state.selection = null;
  changed();
};

player.addEventListener("viewportchange", () => {
  const { start, end } = player.viewport;
  state.view = end - start < player.duration ? { start, end } : null;
  changed();
});
player.addEventListener("selectionchange", () => {
  state.selection = player.selection;
  changed();
});
for (const type of ["seeked", "pause"]) {
  player.addEventListener(type, () => {
    state.time = player.ended ? 0 : Number(seconds(player.currentTime));
    changed();
  });
}
addEventListener("resize", showPictures);
addEventListener("hashchange", () => location.reload());

offerSources(player, open);
showOptions(state, changed);
changed();
open(state.source);
