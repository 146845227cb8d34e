// A passage, in which each quoted move is a link that plays its own line.

import { h, prose } from '../ui/dom.js';

/**
 * A review that an earlier release stored has only its text.
 * @param {{ text: string | null, spans?: Span[] }} passage
 * @param {(line: Step[], text: string) => void} play
 * @returns {Child}
 */
export function quoting({ text, spans }, play) {
  if (!spans?.length) return prose(text ?? '');
  return spans.map(({ text: words, line }, place) => {
    if (!line) return prose(words);
    const onclick = (/** @type {Event} */ event) => (
      event.preventDefault(),
      play(line, text ?? '')
    );
    const key = `${place} ${words}`;
    const link = { class: 'quoted', href: '#', title: 'Play this line', 'data-key': key, onclick };
    return h('a', link, prose(words));
  });
}
