/**
 * The element that the page is known to hold.
 * @type {(selector: string) => any}
 */
export const find = (selector) => document.querySelector(selector);

/**
 * Makes an element. Text goes in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** Shows a message, or hides the element when there is none. */
export function say(/** @type {HTMLElement} */ element, message = "") {
  element.textContent = message;
  element.hidden = !message;
}

/**
 * Runs `action` once calls have stopped for a moment.
 * @param {() => void} action
 */
export function debounced(action, milliseconds = 200) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
