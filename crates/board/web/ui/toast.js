// Short notices at the foot of the page.

import { capitalised } from '../words.js';

const SHOWN_MS = { news: 2500, warning: 9000, error: 9000 };
const element = /** @type {HTMLElement} */ (document.getElementById('toast'));
let timer = 0;

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} [kind]
 */
export function toast(text, kind = 'news') {
  raiseToast();
  element.className = kind;
  element.textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => (element.textContent = ''), SHOWN_MS[kind]);
}

/** Only what is in the foremost dialog shows above it. */
export function raiseToast() {
  const front = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  if (element.parentNode !== front) front.append(element);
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
