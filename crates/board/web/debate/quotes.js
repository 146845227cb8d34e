// A passage, in which each quoted move is a link that plays its own line.

import { classes, h, prose } from '../ui/dom.js';

/**
 * A review that an earlier release stored has only its text.
 * @typedef {{ text: string | null, spans?: Span[] }} Passage
 */

/** @type {(passage: Passage, play: (line: Step[]) => void) => Child} */
export function quoting({ text, spans }, play) {
  if (!spans?.length) return prose(text ?? '');
  return spans.map(({ text: words, line }, place) => {
    if (!line) return prose(words);
    const onclick = (/** @type {Event} */ event) => (event.preventDefault(), play(line));
    // A move that only names what the sentence is about stays in the background.
    const look = classes('quoted', line.length === 1 && 'subject');
    const key = `${place} ${words}`;
    const link = { class: look, href: '#', title: 'Play this line', 'data-key': key, onclick };
    return h('a', link, prose(words));
  });
}

/** The answer to a move as a passage of its own. @type {(graded: ReviewedMove) => Passage} */
export function refutationOf({ move, refutation }) {
  const text = refutation.join(' ');
  return { text, spans: [{ text, line: [move, ...refutation] }] };
}
