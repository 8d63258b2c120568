// The forms that edit the options and the markers.
import { find, make } from "./dom.js";
import { fieldsFor } from "./fields.js";
import { seconds } from "./state.js";

/**
 * The label's companions: what shows the value, if anything, and what sets it.
 * @param {Field} field
 * @param {string | undefined} given
 * @param {(value: string) => void} set
 */
function control({ name, label, initial, range, choices }, given, set) {
  const id = `option-${name}`;
  const value = given || initial;
  if (choices) {
    const options = Object.entries(choices).map(([value, text]) => make("option", { value }, text));
    const select = make("select", { id }, ...options);
    select.onchange = () => set(select.value);
    select.value = value;
    return [select];
  }
  if (range) {
    const [min, max, step] = range.map(String);
    const output = make("span", { ariaHidden: "true" }, value);
    const slider = make("input", { id, type: "range", min, max, step, value });
    slider.oninput = () => {
      output.textContent = slider.value;
      set(slider.value);
    };
    return [output, slider];
  }
  const text = make("input", { id, type: "text", value: given ?? "", placeholder: initial });
  const well = make("input", { type: "color", ariaLabel: `Pick: ${label}` });
  const match = () => {
    well.value = `#${(text.value || initial).match(/[\da-f]{6}/i)?.[0] ?? "ffffff"}`;
  };
  text.spellcheck = false;
  text.onchange = () => {
    match();
    set(text.value.trim());
  };
  well.oninput = () => {
    text.value = well.value.slice(1);
    set(text.value);
  };
  match();
  return [make("div", { className: "swatches" }, well, text)];
}

/** @param {State} state @param {() => void} changed */
export function showOptions(state, changed) {
  const names = () => `${fieldsFor(state.style, state.options).map((field) => field.name)}`;
  const shown = names();
  const focused = document.activeElement?.id;
  const fields = fieldsFor(state.style, state.options).map((field) => {
    const parts = control(field, state.options[field.name], (value) => {
      state.options[field.name] = value === field.initial ? "" : value;
      if (names() !== shown) showOptions(state, changed);
      changed();
    });
    const label = make("label", { htmlFor: `option-${field.name}` }, field.label);
    return make("div", { className: "field" }, label, ...parts);
  });
  find("#options").replaceChildren(...fields);
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {State} state @param {() => void} changed */
export function showMarkers(state, changed) {
  const rows = state.markers.map((marker, index) => {
    /** @type {(name: string, value: string, more: Partial<HTMLInputElement>, set: (value: string) => void) => HTMLElement} */
    const input = (name, value, more, set) => {
      const field = make("input", { ...more, value, ariaLabel: `${name} of marker ${index + 1}` });
      field.oninput = () => {
        if (!field.validity.valid) return;
        set(field.value);
        changed();
      };
      return field;
    };
    const time = { className: "time", inputMode: "decimal", pattern: "\\d+(\\.\\d*)?" };
    const remove = make("button", { ariaLabel: `Remove marker ${index + 1}` }, "×");
    remove.onclick = () => {
      state.markers.splice(index, 1);
      showMarkers(state, changed);
      find("#add-point").focus();
      changed();
    };
    const length = marker.duration ? seconds(marker.duration) : "";
    return make(
      "li",
      {},
      input("Colour", marker.color ?? "", { type: "color" }, (value) => {
        marker.color = value;
      }),
      input("Label", marker.label ?? "", { className: "label", maxLength: 200 }, (value) => {
        marker.label = value;
      }),
      input("Start", seconds(marker.time), { ...time, required: true }, (value) => {
        marker.time = Number(value);
      }),
      input("Length", length, { ...time, placeholder: "length" }, (value) => {
        marker.duration = Number(value);
      }),
      remove,
    );
  });
  find("#markers").replaceChildren(...rows);
}
