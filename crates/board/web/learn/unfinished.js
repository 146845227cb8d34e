// A lesson that was left unfinished goes on where it was, and the help taken in it still counts.

import { Practice } from './practice.js';

/**
 * Opens a lesson as it was left, and keeps it for as long as it is unfinished.
 * @param {Lesson} lesson
 * @param {string} name What tells it from every other lesson.
 * @param {AbortSignal} signal
 * @param {'graded' | 'solved'} recordedAt When its grade goes into the pupil's progress.
 */
export async function resume(lesson, name, signal, recordedAt) {
  const [gradeKey, movesKey] = ['', 'moves '].map((what) => `kingmoot.unfinished.1.${what}${name}`);
  const practice = await Practice.open(lesson, stored(movesKey)?.split(' ') ?? [], signal);
  const left = stored(gradeKey);
  if (left === 'helped' || left === 'failed') practice.grade = left;

  let isRecorded = false;
  const keep = () => {
    const { phase, grade, moves } = practice;
    store(gradeKey, phase === 'solved' || grade === 'solved' || isRecorded ? '' : grade);
    store(movesKey, phase === 'solved' ? '' : moves.join(' '));
  };
  practice.addEventListener('change', keep);
  practice.addEventListener('graded', () => {
    isRecorded = recordedAt === 'graded';
    keep();
  });
  return practice;
}

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @type {(key: string, text: string) => void} */
function store(key, text) {
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch {
    // Storage is full or switched off, and the lesson lasts only until the pupil leaves.
  }
}
