// Labelled form fields.

import { h } from './dom.js';

let groups = 0;

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => {
  control.id ||= `field-${++groups}`;
  return h('div', { class: 'field' }, h('label', { for: control.id }, label), control);
};

/**
 * One of a few, side by side.
 * @template {string} Value
 * @param {string} legend
 * @param {Record<Value, string>} options
 * @param {NoInfer<Value>} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function choice(legend, options, chosen, onChange) {
  const name = `choice-${++groups}`;
  const option = (/** @type {Value} */ value) => {
    const attributes = { type: 'radio', name, value, checked: value === chosen };
    const input = h('input', { ...attributes, onchange: () => onChange(value) });
    return h('label', {}, input, h('span', {}, options[value]));
  };
  const values = /** @type {Value[]} */ (Object.keys(options));
  return h(
    'fieldset',
    { class: 'choice' },
    h('legend', {}, legend),
    h('div', {}, values.map(option)),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const input = h('input', { type: 'checkbox', role: 'switch', checked });
  input.addEventListener('change', () => onChange(input.checked));
  return h('label', { class: 'toggle' }, input, h('span', {}, label));
}

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} onChange
 */
export function select(options, chosen, onChange) {
  const element = h(
    'select',
    {},
    options.map(([value, label]) => h('option', { value, selected: value === chosen }, label)),
  );
  element.addEventListener('change', () => onChange(element.value));
  return element;
}

/** @type {(onSubmit: () => unknown, ...children: Child[]) => HTMLFormElement} */
export const form = (onSubmit, ...children) => {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return h('form', { class: 'stack', onsubmit }, children);
};
