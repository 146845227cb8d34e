// The knock of a piece on the board.

import { preferences } from '../preferences.js';

const SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} isCapture */
export function knock(isCapture) {
  // Browsers allow no sound before the user has touched the page.
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { type: 'triangle' });
  const loudness = new GainNode(audio);
  tone.frequency.setValueAtTime(isCapture ? 520 : 340, now);
  tone.frequency.exponentialRampToValueAtTime(110, now + SECONDS);
  loudness.gain.setValueAtTime(0.2, now);
  loudness.gain.exponentialRampToValueAtTime(0.001, now + SECONDS);
  tone.connect(loudness).connect(audio.destination);
  tone.start(now);
  tone.stop(now + SECONDS);
}
