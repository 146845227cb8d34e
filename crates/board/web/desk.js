// What this tab has open, which lasts from one view to the next.

/**
 * @type {{
 *   match: import('./play/match.js').Match | null,
 *   session: import('./study/session.js').Session | null,
 * }}
 */
export const desk = { match: null, session: null };

/**
 * Shows a view of what is on the desk, even if that view is showing already.
 * @param {'play' | 'why' | 'review' | 'train'} view
 */
export function go(view) {
  const isShowing = location.hash.startsWith(`#/${view}`);
  history[isShowing ? 'replaceState' : 'pushState'](null, '', `#/${view}`);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Shows an address, even if it is showing already. @param {string} address */
export function showAddress(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = address;
}

/**
 * Keeps a saved thing's id in the address, so that a reload finds it.
 * @param {string} view
 * @param {import('./saver.js').Saver<any>} saver
 * @param {AbortSignal} signal
 */
export function keepAddress(view, saver, signal) {
  let own = location.hash;
  const write = () => {
    // The address changes a moment before the game or the view that it names is shown.
    if (location.hash !== own || (own && !own.startsWith(`#/${view}`))) return;
    const address = saver.stamp ? `#/${view}/${saver.stamp.id}` : `#/${view}`;
    if (own !== address) history.replaceState(null, '', (own = address));
  };
  saver.addEventListener('change', write, { signal });
  write();
}
