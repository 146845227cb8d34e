// Builds elements. Text is only ever added as text, so nothing from a file can become markup.

import { guardButtons } from './presses.js';

/**
 * Attributes, with listeners as `onclick` and styles as an object.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown) | Record<string, string | number>>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (typeof value === 'object') style(element, value);
    else if (typeof value !== 'boolean' || name.startsWith('aria-')) {
      element.setAttribute(name, String(value));
    } else element.toggleAttribute(name, value);
  }
  for (const child of flat(children)) element.append(child);
  return element;
}

/** @type {(children: Child[]) => (Node | string)[]} */
const flat = (children) =>
  children.flatMap((child) => (Array.isArray(child) ? flat(child) : child || []));

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, string | number>} properties
 */
export function style(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(name, String(value));
  }
}

/** @type {(...names: (string | false | null | undefined)[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(' ');

/**
 * Text in which no move is broken across two lines.
 * @type {(text: string | null | undefined) => Child}
 */
export const prose = (text) =>
  text
    ?.split(/(\d+-\d+)/)
    .map((part, place) => (place % 2 ? h('span', { class: 'whole' }, part) : part));

/** @type {Node | null} */
let pressed = null;
/** @type {Map<Element, Child[]>} */
const postponed = new Map();

addEventListener('pointerdown', (event) => (pressed = /** @type {Node} */ (event.target)), true);
for (const type of ['pointerup', 'pointercancel', 'contextmenu']) {
  addEventListener(type, release, true);
}

function release() {
  pressed = null;
  // After the click that this ends.
  setTimeout(() => [...postponed].forEach(([container, children]) => fill(container, children)));
}

/**
 * Replaces an element's children. The focus stays on the child with the same `data-key`, and a
 * button that is being pressed stays until its click.
 * @param {Element} container
 * @param {Child[]} children
 */
export function fill(container, ...children) {
  if (container.contains(pressed)) return void postponed.set(container, children);
  postponed.delete(container);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const key = container.contains(focused) && focused?.dataset.key;
  guardButtons(container, () => container.replaceChildren(...flat(children)));
  const twin = key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * Scrolls a list, and never the page, to its current item.
 * @param {HTMLElement} list
 */
export function revealCurrent(list) {
  requestAnimationFrame(() => {
    const item = list.querySelector('[aria-current="true"]')?.getBoundingClientRect();
    const frame = list.getBoundingClientRect();
    if (!item) return list.scrollTo(0, 0);
    if (item.top < frame.top || item.bottom > frame.bottom) {
      list.scrollTop += item.top - frame.top - frame.height / 2;
    }
    if (item.left < frame.left || item.right > frame.right) {
      list.scrollLeft += item.left - frame.left - frame.width / 2;
    }
  });
}

/**
 * Whether an event belongs to a field.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const fields = 'input:not([type=checkbox]), textarea, select';
  return target instanceof Element && target.matches(fields);
}
