// Modal dialogs.

import { actions, button, iconButton } from './buttons.js';
import { h } from './dom.js';
import { raiseToast } from './toast.js';

/**
 * Opens a dialog, which removes itself when it closes. It replaces one of the same title.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  for (const open of document.querySelectorAll('dialog')) {
    if (open.getAttribute('aria-label') === title) open.close();
  }
  const close = iconButton('close', 'Close', () => element.close());
  /** @type {HTMLDialogElement} */
  const element = h(
    'dialog',
    { 'aria-label': title, onclose: () => (element.remove(), raiseToast()) },
    h('div', { class: 'dialog-title' }, h('h2', {}, title), close),
    h('div', { class: 'stack' }, children),
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} yes
 * @param {string} [no]
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes, no = 'Cancel') {
  const agree = button(yes, () => element.close(yes), { look: 'primary' });
  const element = dialog(
    question,
    actions(
      button(no, () => element.close()),
      agree,
    ),
  );
  element.classList.add('question');
  agree.focus();
  return new Promise((resolve) => {
    element.addEventListener('close', () => resolve(element.returnValue === yes));
  });
}
