// A list of games, searched by player, event, date or result.

import { fill, h } from '../ui/dom.js';
import { sentence } from '../ui/toast.js';
import { counted, resultText } from '../words.js';

const MOST_SHOWN = 200;
/** @type {Record<string, string>} */
const RESULT_WORDS = { '1/2-1/2': 'drawn ½-½', '*': 'unfinished' };

/**
 * @typedef {object} Row
 * @property {Heading | null} heading
 * @property {string | null} error Why it cannot be opened.
 * @property {() => unknown} open
 * @property {() => HTMLElement} [extra]
 */

/** Without case or accents, and with one kind of dash. @param {string} text */
const plain = (text) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .toLowerCase();

/** @param {Row[]} rows */
export function gameList(rows) {
  const texts = rows.map(({ heading }) =>
    heading ? plain([...Object.values(heading), RESULT_WORDS[heading.result]].join(' ')) : '',
  );
  const label = 'Find by player, event, date or result';
  const search = h('input', {
    type: 'search',
    'aria-label': label,
    placeholder: label,
    oninput: draw,
  });
  const [list, count] = [h('ul', { class: 'games' }), h('p', { class: 'muted', role: 'status' })];

  function draw() {
    const words = plain(search.value).split(/[\s,]+/);
    const places = [...rows.keys()].filter((place) =>
      words.every((word) => texts[place].includes(word)),
    );
    fill(
      list,
      places.slice(0, MOST_SHOWN).map((place) => item(rows[place], place + 1)),
    );
    const more =
      places.length > MOST_SHOWN ? `. The first ${MOST_SHOWN} are shown: search to see others` : '';
    count.textContent = `${counted(places.length, 'game')}${more}.`;
  }

  draw();
  return [search, list, count];
}

/** @type {(row: Row, number: number) => HTMLElement} */
function item({ heading, error, open, extra }, number) {
  const { red = '', white = '', event = '', date = '', result = '*' } = heading ?? {};
  const players = red || white ? `${red || 'Red'} – ${white || 'White'}` : '';
  const details = [players && event, date].filter(Boolean).join(' · ');
  return h(
    'li',
    {},
    h(
      'button',
      { type: 'button', disabled: Boolean(error), onclick: open },
      h('span', { class: 'number' }, String(number)),
      h(
        'span',
        { class: 'grow' },
        h('b', {}, players || event || 'Untitled game'),
        h('small', {}, details),
        error && h('small', { class: 'problem' }, sentence(error)),
      ),
      h('span', { class: 'outcome' }, result === '*' ? '' : resultText(result)),
    ),
    extra?.(),
  );
}
