// The way to the service: the local server. The static site has a `door.js` of its own.

export const isStatic = /** @type {boolean} */ (false);

/** Where work is saved. */
export const PLACE = 'on this computer';
export const LOST =
  'Kingmoot has stopped, or cannot be reached. Your game is kept here: start Kingmoot again, and play goes on.';

/** A browser may delete work, and copies the site. The program needs no word on either. */
export const keeping = Object.assign(new EventTarget(), { risk: '', offline: '' });

/** @type {Door} */
export const request = (path, options) => fetch(`/api/${path}`, options);
