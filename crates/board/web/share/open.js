// Opens a link. What it carries is saved only once the user changes it, and then as a new thing.

import { address } from '../learn/parts.js';
import * as server from '../server.js';
import { blankStudy, findSession, putOnDesk } from '../study/open.js';
import { dialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { sentence } from '../ui/toast.js';

/** The page's own addresses begin `#/`. @param {string} hash */
export const isLink = (hash) => /^#[^/]/.test(hash);

/** The link in pasted text, unless it stands in a tag or a comment of a game. @param {string} text */
export const linkIn = (text) => text.match(/^[^[{]*?(#(?:position|puzzle|game)=[^]*)/)?.[1];

/**
 * Makes ready what a link carries, and gives the address that shows it.
 * @param {string} text
 * @returns {Promise<string | null>}
 */
export async function openLink(text) {
  const read = await server.readLink(text);
  if ('refused' in read) {
    const why = h('p', {}, sentence(read.refused));
    dialog('This link cannot be opened', why).classList.add('question');
    return null;
  }
  const link = read.accepted;
  if (link.kind === 'puzzle') {
    const id = await server.learn.puzzleId(link.fen);
    return address(id ? `puzzle/${id}` : `shared/${link.fen}`);
  }
  // This sets about saving any study that the tab still held unsaved when it was loaded.
  await findSession();
  const session = await putOnDesk(link.kind === 'game' ? link.study : blankStudy(link.fen));
  session.bottom = link.bottom;
  if (link.kind === 'position') return '#/why';
  session.current = session.mainAt(link.ply);
  return '#/review';
}
