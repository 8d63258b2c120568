// Requests to the service that served this page.
import { find } from "./dom.js";

/** The service's root, which may lie under a path prefix. */
export const ROOT = new URL("..", import.meta.url).href;

let key = "";

/** Percent-encodes a value, but keeps `,`, `:` and `/`, so that addresses stay readable. */
const encode = (/** @type {string} */ text) =>
  encodeURIComponent(text).replace(/%(2C|3A|2F)/g, decodeURIComponent);

/** @param {Query} query */
export const queryText = (query) =>
  query.map(([name, value]) => `${name}=${encode(value)}`).join("&");

/** @param {string} path @param {Query} query */
export const address = (path, query) =>
  `${ROOT}v1/${path}${query.length ? "?" : ""}${queryText(query)}`;

/**
 * A view of stored audio.
 * @param {Description} audio
 * @param {string} view
 * @param {Query} query
 */
export const viewAddress = ({ id, token }, view, query) =>
  address(`audio/${id}/${view}`, token ? [...query, ["token", token]] : query);

/**
 * Resolves to whether a key was given.
 * @param {string} reason
 */
function askForKey(reason) {
  const dialog = find("#unlock");
  find("#unlock-reason").textContent = reason;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      key = dialog.returnValue && find("#key").value.trim();
      find("#key").value = "";
      resolve(!!key);
    };
  });
}

/** Fetches, and throws a failure in the service's own words. */
export async function request(/** @type {string} */ url, /** @type {RequestInit} */ init = {}) {
  const response = await fetch(url, init).catch((error) => {
    throw init.signal?.aborted ? error : new Error("The service could not be reached.");
  });
  if (response.ok) return response;
  const { status } = response;
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `The service answered ${status}.`), { status });
}

/**
 * Stores the audio if need be, and describes it. If the service is closed, asks for a key.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Description>}
 */
export async function describe({ file, url, id = "demo" }, signal) {
  // A closed service needs a key to describe audio, but the demo's `peaks` are open to all.
  if (!file && !url && id === "demo") {
    const peaks = await request(address("audio/demo/peaks", [["count", "1"]]), { signal });
    return { ...(await peaks.json()), id };
  }
  const body = file ?? (url && new Blob([JSON.stringify({ url })], { type: "application/json" }));
  const path = body ? "audio" : `audio/${encodeURIComponent(id)}`;
  const post = body ? { method: "POST", body } : {};
  for (;;) {
    const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
    // The reply's token goes into the addresses of this page's pictures. Those can be copied, so
    // the token must expire.
    /** @type {Query} */
    const query = key ? [["linkExpires", "12h"]] : [];
    try {
      return await (await request(address(path, query), { ...post, headers, signal })).json();
    } catch (/** @type {any} */ error) {
      if (error.status !== 401 || !(await askForKey(error.message))) throw error;
    }
  }
}
