// The dialog that makes a link of a game, a position or a puzzle.

import * as server from '../server.js';
import { actions, button } from '../ui/buttons.js';
import { dialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { choice, field, toggle } from '../ui/fields.js';
import { Latest } from '../ui/time.js';
import { isCancelled, sentence, toast } from '../ui/toast.js';

const KINDS = { game: 'Game', position: 'Position', puzzle: 'Puzzle' };
const ABOUT = {
  game: 'The link opens a copy of this game in Review.',
  position: 'The link opens this position in Ask why.',
  puzzle: 'The link asks for the best move here, and does not give it away.',
};
const LOCAL =
  'This address opens only on this computer, while Kingmoot runs. A friend can paste the link into their own Kingmoot.';
/** Some messengers take no more in a message. */
const LONG = 2000;

/**
 * @typedef {object} Shared
 * @property {string} fen The position on the board.
 * @property {Color} bottom
 * @property {Study} [game] Its main line alone.
 * @property {Study} [annotated] The same with its comments and variations, if it has any.
 * @property {number} [ply]
 * @property {boolean} [isPuzzle]
 */

/** @type {(shared: () => Shared, look?: 'quiet') => HTMLButtonElement} */
export const shareButton = (shared, look) =>
  button('Share', () => showLink(shared()), { icon: 'share', look });

/** @param {Shared} shared */
function showLink({ fen, bottom, game, annotated, ply = 0, isPuzzle }) {
  const hasGame = Boolean(game?.moves.length);
  /** @type {keyof typeof KINDS} */
  let kind = isPuzzle ? 'puzzle' : hasGame ? 'game' : 'position';
  let study = annotated ?? game;
  const [result, making] = [h('div', { class: 'stack link', role: 'status' }), new Latest()];
  const notes = toggle('With its comments and variations', true, (isOn) => {
    study = isOn ? annotated : game;
    draw();
  });

  /** @type {(text: string, news: string) => Promise<void>} */
  async function copy(text, news) {
    await navigator.clipboard.writeText(text);
    element.close();
    toast(news);
  }

  /** @param {string} url */
  function linkView(url) {
    const text = h('input', { readonly: true, value: url });
    text.addEventListener('focus', () => text.select());
    const canSend = 'share' in navigator;
    const send = () => navigator.share({ url }).then(() => element.close());
    const isLocal = ['127.0.0.1', 'localhost'].includes(location.hostname);
    return [
      field('Link', text),
      h('p', { class: 'muted' }, ABOUT[kind], isLocal && ` ${LOCAL}`),
      url.length > LONG && h('p', {}, 'It is long, so some messengers may cut it short.'),
      actions(
        canSend && button('Send', send, { icon: 'share', look: 'primary' }),
        button('Copy link', () => copy(url, 'The link is copied.'), {
          icon: 'copy',
          look: canSend ? undefined : 'primary',
        }),
        button('Copy FEN', () => copy(fen, `Copied ${fen}`)),
      ),
    ];
  }

  async function draw() {
    const signal = making.restart();
    notes.hidden = kind !== 'game' || !annotated;
    fill(result, h('p', { class: 'busy muted' }, 'Making the link'));
    try {
      if (kind === 'puzzle') await checkPuzzle(fen, signal);
      /** @type {Link} */
      const link =
        kind === 'game' && study
          ? { kind, study, ply, bottom }
          : kind === 'puzzle'
            ? { kind, fen }
            : { kind: 'position', fen, bottom };
      const made = await server.writeLink(link, signal);
      if ('refused' in made) throw new Error(made.refused);
      fill(result, linkView(location.origin + location.pathname + made.accepted));
    } catch (error) {
      if (!isCancelled(error)) fill(result, h('p', { class: 'problem' }, sentence(error)));
    }
  }

  const kinds = Object.entries(KINDS).filter(([each]) => each !== 'game' || hasGame);
  const choose = (/** @type {string} */ chosen) => {
    kind = /** @type {typeof kind} */ (chosen);
    draw();
  };
  const element = dialog(
    'Share',
    choice('As a', Object.fromEntries(kinds), kind, choose),
    notes,
    result,
  );
  element.addEventListener('close', () => making.cancel());
  draw();
}

/** The sender should hear that a position is no puzzle, and not the friend. @type {(fen: string, signal: AbortSignal) => Promise<void>} */
async function checkPuzzle(fen, signal) {
  if (await server.learn.puzzleId(fen)) return;
  const made = await server.learn.problem(fen, signal);
  if ('refused' in made)
    throw new Error(`This position makes no puzzle. ${sentence(made.refused)}`);
}
