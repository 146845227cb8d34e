// Short notices at the foot of the page.

import { capitalised } from '../words.js';

const SHOWN_MS = { news: 2500, warning: 9000, error: 9000 };
let timer = 0;

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} [kind]
 */
export function toast(text, kind = 'news') {
  const element = /** @type {HTMLElement} */ (document.getElementById('toast'));
  element.className = kind;
  element.textContent = text;
  // Showing it afresh puts it above any dialog.
  element.togglePopover(false);
  element.togglePopover(true);
  clearTimeout(timer);
  timer = window.setTimeout(() => (element.textContent = ''), SHOWN_MS[kind]);
}

/**
 * A failure as a sentence.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return capitalised(text.replace(/\.?$/, '.'));
}

/** @type {(error: unknown) => boolean} */
export const isCancelled = (error) => error instanceof DOMException && error.name === 'AbortError';

/**
 * Tells the user of a failure, unless it is only work that was cancelled.
 * @param {unknown} error
 * @param {string} [consequence]
 */
export function report(error, consequence) {
  if (isCancelled(error)) return;
  toast(consequence ? `${consequence}. ${sentence(error)}` : sentence(error), 'error');
}
