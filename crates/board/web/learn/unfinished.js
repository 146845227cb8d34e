// The help taken in a lesson that was left unfinished, which still counts when the pupil is back.

/**
 * Starts a lesson at the grade that it was left with, and keeps its grade until that is recorded.
 * @param {import('./practice.js').Practice} practice
 * @param {string} name What tells it from every other lesson.
 * @param {'graded' | 'solved'} recordedAt
 */
export function carryGrade(practice, name, recordedAt) {
  const key = `kingmoot.unfinished.1.${name}`;
  const keep = () =>
    practice.grade !== 'solved' && stored((storage) => storage.setItem(key, practice.grade));
  const left = stored((storage) => storage.getItem(key));
  if (left === 'helped' || left === 'failed') practice.grade = left;
  practice.addEventListener('change', keep);
  practice.addEventListener(recordedAt, () => {
    practice.removeEventListener('change', keep);
    stored((storage) => storage.removeItem(key));
  });
}

/** @param {(storage: Storage) => unknown} use */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    // Storage is full or switched off, and the help counts only until the pupil leaves.
  }
}
