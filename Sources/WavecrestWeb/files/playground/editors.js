// The forms that edit the options and the markers.
import { parseTime } from "../player/time.js";
import { find, make, say } from "./dom.js";
import { fieldsFor } from "./fields.js";
import { seconds } from "./state.js";

/**
 * The first colour of a list as `#rrggbb`, which is all that a colour well takes.
 * @param {string} colors
 */
function wellColor(colors) {
  const pen = /** @type {Pen} */ (make("canvas").getContext("2d"));
  const [first] = colors.split(/,(?![^(]*\))/);
  pen.fillStyle = "transparent";
  pen.fillStyle = first.trim().replace(/^(?=[\da-f]+$)/i, "#");
  const css = `${pen.fillStyle}`;
  if (css.startsWith("#")) return css;
  const [red, green, blue, opacity] = css.match(/[\d.]+/g)?.map(Number) ?? [];
  if (!css.startsWith("rgba") || !opacity) return "#ffffff";
  return `#${[red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {HTMLInputElement} field */
const holdsBadTime = ({ className, required, value }) =>
  className === "time" && (required || !!value) && Number.isNaN(parseTime(value.trim()));

/** Names the first marker field that holds no time, since what it holds is not used. */
function checkMarkerTimes() {
  let message = "";
  for (const field of find("#markers").querySelectorAll(".time")) {
    const bad = holdsBadTime(field);
    field.ariaInvalid = `${bad}`;
    if (bad) message ||= `${field.ariaLabel} must be a time such as 12.5 or 1:05.`;
  }
  say(find("#marker-problem"), message);
}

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
    well.value = wellColor(text.value || initial);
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
        // A time is not judged while it is half typed, but a mended one is seen at once.
        if (field.ariaInvalid === "true") checkMarkerTimes();
        if (holdsBadTime(field)) return;
        set(field.value);
        changed();
      };
      field.onchange = checkMarkerTimes;
      return field;
    };
    const time = { className: "time", inputMode: "decimal" };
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
        marker.time = parseTime(value.trim());
      }),
      input("Length", length, { ...time, placeholder: "length" }, (value) => {
        marker.duration = parseTime(value.trim()) || 0;
      }),
      remove,
    );
  });
  find("#markers").replaceChildren(...rows);
  checkMarkerTimes();
}
