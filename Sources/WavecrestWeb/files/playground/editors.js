// The forms that edit the options and the markers.
import { parseTime } from "../player/time.js";
import { find, make, say } from "./dom.js";
import { CARD_FIELDS, fieldsFor, labelOf, PLAYER_FIELDS } from "./fields.js";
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

/** Reports the first marker field whose text is not a time. The marker keeps its last good one. */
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
 * The elements that follow a field's label: a menu, a slider with its value, or a text box.
 * @param {Field} field
 * @param {string | undefined} given
 * @param {(value: string) => void} set
 */
function control({ name, type, initial, range, slider: useful = range, choices }, given, set) {
  const id = `option-${name}`;
  const value = given || initial;
  if (choices) {
    const options = choices.map((value) => make("option", { value }, labelOf(value)));
    const select = make("select", { id }, ...options);
    select.onchange = () => set(select.value);
    select.value = value;
    return [select];
  }
  // A slider cannot show "no value", so a number with no default gets a text box.
  if (useful && initial) {
    const [min, max] = useful.map(String);
    // A power of ten that gives from 20 to 200 steps.
    const fine = `1e${Math.floor(Math.log10((useful[1] - useful[0]) / 20))}`;
    const step = type === "integer" ? "1" : fine;
    const output = make("span", { ariaHidden: "true" }, value);
    const slider = make("input", { id, type: "range", min, max, step, value });
    slider.oninput = () => {
      output.textContent = slider.value;
      set(slider.value);
    };
    return [output, slider];
  }
  const text = make("input", {
    id,
    type: "text",
    value: given ?? "",
    placeholder: initial || "automatic",
  });
  text.spellcheck = false;
  if (type !== "COLOR") {
    text.onchange = () => set(text.value.trim());
    return [text];
  }
  const well = make("input", { type: "color", ariaLabel: `Pick: ${labelOf(name)}` });
  const match = () => {
    well.value = wellColor(text.value || initial);
  };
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
  /** @param {Field} field */
  const editor = (field) => {
    const parts = control(field, state.options[field.name], (value) => {
      state.options[field.name] = value === field.initial ? "" : value;
      if (names() !== shown) showOptions(state, changed);
      changed();
    });
    const label = make(
      "label",
      { htmlFor: `option-${field.name}`, title: field.help },
      labelOf(field.name),
    );
    return make("div", { className: "field" }, label, ...parts);
  };
  find("#options").replaceChildren(...fieldsFor(state.style, state.options).map(editor));
  find("#player-options").replaceChildren(...PLAYER_FIELDS.map(editor));
  find("#card-options").replaceChildren(...CARD_FIELDS.map(editor));
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {State} state @param {() => void} changed */
export function showMarkers(state, changed) {
  const rows = state.markers.map((marker, index) => {
    /** @type {(name: string, value: string, more: Partial<HTMLInputElement>, set: (value: string) => void) => HTMLElement} */
    const input = (name, value, more, set) => {
      const field = make("input", { ...more, value, ariaLabel: `${name} of marker ${index + 1}` });
      field.oninput = () => {
        // While typing, an error is only cleared, never raised: "1:" is on its way to "1:05".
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
