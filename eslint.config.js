import js from '@eslint/js';
import globals from 'globals';

// Names and comments come from users' files, and must never be read as markup.
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }));

// Safari 16.4, Chrome 109 or Firefox 115 lacks these, and the page runs there.
const tooNew = [
  ...['withResolvers', 'groupBy', 'fromAsync', 'toSorted', 'toReversed', 'toSpliced'],
  ...['togglePopover', 'ariaLabel', 'ariaPressed', 'ariaBusy', 'ariaCurrent'],
].map((property) => ({ property }));
const tooNewStatics = [
  { object: 'Response', property: 'json' },
  { object: 'AbortSignal', property: 'any' },
];

export default [
  { ignores: ['target'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
      'no-restricted-properties': ['error', ...markup],
    },
  },
  {
    files: ['crates/**'],
    rules: { 'no-restricted-properties': ['error', ...markup, ...tooNew, ...tooNewStatics] },
  },
  {
    files: ['crates/board/web/start.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
  },
  { files: ['crates/wasm/web/engine/*'], languageOptions: { globals: globals.worker } },
  { files: ['crates/wasm/shell/*'], languageOptions: { globals: globals.serviceworker } },
  { files: ['*.js', 'tests/**'], languageOptions: { globals: globals.node } },
];
