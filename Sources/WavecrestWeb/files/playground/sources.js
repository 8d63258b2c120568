// The ways to bring audio: a file, a drop, a URL, the microphone and the demo.
import { find } from "./dom.js";

/** @param {PlayerElement} player @param {(source: Source) => void} open */
export function offerSources(player, open) {
  const picker = find("#file");
  find("#choose").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files[0]) open({ file: picker.files[0] });
    picker.value = "";
  };
  find("#demo").onclick = () => open({});
  find("#fetch").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    open({ url: find("#url").value });
  };

  const { classList } = document.body;
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  };
  document.ondragleave = () => classList.remove("dropping");
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    classList.remove("dropping");
    if (!file) return;
    event.preventDefault();
    open({ file });
  };

  const button = find("#record");
  let recording = false;
  // The player itself shows a refusal.
  button.onclick = () => (recording ? player.stopRecording() : player.record().catch(() => {}));
  player.addEventListener("recordingchange", (/** @type {any} */ { detail }) => {
    recording = detail.state !== "inactive";
    button.textContent = recording ? "Stop" : "Record";
    for (const other of ["#choose", "#demo", "#fetch button"]) find(other).disabled = recording;
  });
  player.addEventListener("recorded", (/** @type {any} */ { detail: { blob } }) => {
    const extension = blob.type.match(/\/(\w+)/)?.[1] ?? "webm";
    open({ file: new File([blob], `recording.${extension}`, { type: blob.type }) });
  });
}
