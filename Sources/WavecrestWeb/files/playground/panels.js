// The parts of the page that show a reply of the service, or its reason for giving none.
import { find, make, say } from "./dom.js";
import { request } from "./service.js";

/**
 * Returns a function that fills the panel from an address. The last call wins.
 * @param {HTMLElement} panel
 * @param {(reply: Blob, current: () => boolean) => Promise<void>} fill
 */
function loader(panel, fill) {
  const [problem, content] = [find(`#${panel.id} .problem`), find(`#${panel.id} :is(img, dl)`)];
  let work = new AbortController();
  let shown = "";
  return async (/** @type {string} */ url) => {
    if (url === shown) return;
    shown = url;
    work.abort();
    work = new AbortController();
    const { signal } = work;
    panel.ariaBusy = "true";
    let message = "";
    try {
      await fill(await (await request(url, { signal })).blob(), () => !signal.aborted);
    } catch (/** @type {any} */ error) {
      message = error.message;
    }
    if (signal.aborted) return;
    if (message) shown = "";
    say(problem, message);
    content.hidden = !!message;
    panel.ariaBusy = "false";
  };
}

/** @param {string} selector */
export function picturePanel(selector) {
  const image = find(`${selector} img`);
  return loader(find(selector), async (blob, current) => {
    if (!current()) return;
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(blob);
  });
}

/**
 * Key, label, unit and decimals.
 * @type {[string, string, string, number][]}
 */
const FIGURES = [
  ["loudness", "Loudness", "LUFS", 1],
  ["loudnessRange", "Loudness range", "LU", 1],
  ["truePeak", "True peak", "dBTP", 1],
  ["samplePeak", "Sample peak", "dBFS", 1],
  ["rms", "RMS", "dBFS", 1],
  ["clippedSamples", "Clipped", "samples", 0],
  ["leadingSilence", "Leading silence", "s", 2],
  ["trailingSilence", "Trailing silence", "s", 2],
  ["stereoCorrelation", "Stereo correlation", "", 2],
];

export function analysisPanel() {
  return loader(find("#analysis"), async (blob, current) => {
    const analysis = JSON.parse(await blob.text());
    const figures = FIGURES.map(([key, label, unit, decimals]) => {
      const value = analysis[key]?.toFixed(decimals).replace("-", "−");
      const shown = value ? [`${value} `, make("small", {}, unit)] : ["–"];
      return make("div", {}, make("dt", {}, label), make("dd", {}, ...shown));
    });
    if (current()) find("#analysis dl").replaceChildren(...figures);
  });
}
