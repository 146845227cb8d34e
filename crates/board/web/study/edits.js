// What each edit does to a study's tree. None lets an engine's move become part of the game unasked.

import { Branch } from './tree.js';

/** @typedef {import('./history.js').Change} Change */

/** Opens a line of the engine's that the user has put in the study. */
const ENGINE_LINE = 'Kingmoot’s line:';

/** A review's comments are signed, and a later review replaces them. @param {string} comment */
export const isSigned = (comment) => comment.trimStart().startsWith('[%kingmoot ');

/** @type {(preface: string[]) => string[]} */
export const withoutLabel = (preface) => preface.filter((text) => text !== ENGINE_LINE);

/**
 * A study for a file. CheckerBoard, saving a variation that holds a comment, makes it the game.
 * @type {(study: Study) => Study}
 */
export function unlabelled(study) {
  const moves = study.moves.map((move) => ({ ...move, preface: withoutLabel(move.preface) }));
  return { ...study, moves };
}

/** @type {(branch: Branch) => boolean} */
const opensEngineLine = ({ preface }) =>
  preface.some((text) => text === ENGINE_LINE || isSigned(text));

/**
 * A review's variation that the user works on is theirs, and no later review may replace it.
 * @type {(branch: Branch) => Change[]}
 */
const adoption = (branch) =>
  branch
    .path()
    .filter(({ preface }) => preface.some(isSigned))
    .map((first) => [
      first,
      { preface: first.preface.map((text) => (isSigned(text) ? ENGINE_LINE : text)) },
    ]);

/** @type {(parent: Branch, child: Branch) => Change[]} */
export const addition = (parent, child) => [
  [parent, { children: [...parent.children, child] }],
  ...adoption(parent),
];

/**
 * Adds an engine's moves as a variation. Only a study with no move has no line to vary.
 * @type {(parent: Branch, plies: Ply[]) => Change[]}
 */
export function engineLine(parent, [ply, ...rest]) {
  const first = Object.assign(new Branch(ply.after, parent, ply), { preface: [ENGINE_LINE] });
  rest.reduce((at, next) => at.add(next), first);
  const endsLine = Boolean(parent.ply) && !parent.next;
  return [[parent, { endsLine }], ...addition(parent, first)];
}

/** Makes a branch's line the main one. @type {(branch: Branch) => Change[]} */
export function promotion(branch) {
  /** @type {(step: Branch) => Change[]} */
  const raise = (step) => {
    const { parent } = step;
    if (!parent || parent.next === step) return [];
    const children = [step, ...parent.children.filter((child) => child !== step)];
    return [[parent, { children, endsLine: false }]];
  };
  return [...branch.path().flatMap(raise), ...adoption(branch)];
}

/**
 * Deletes a move with all that follows. The user's first variation takes its place, and an
 * engine's never does: the line ends there or, if that leaves no move, those variations go too.
 * @type {(branch: Branch, parent: Branch, hasResult: boolean) => Change[]}
 */
export function deletion(branch, parent, hasResult) {
  const others = parent.children.filter((child) => child !== branch);
  if (parent.next !== branch) {
    const endsLine = parent.endsLine && (others.length > 0 || hasResult);
    return [[parent, { children: others, endsLine }]];
  }
  const heir = others.find((child) => !opensEngineLine(child));
  if (heir) return [[parent, { children: [heir, ...others.filter((child) => child !== heir)] }]];
  const children = parent.ply ? others : [];
  return [[parent, { children, endsLine: children.length > 0 }]];
}
