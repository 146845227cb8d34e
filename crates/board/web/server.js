// Every request. One that cannot reach the server waits for it, and is then sent again.

import { reconnected } from './connection.js';
import * as door from './door.js';

const MOST_TRIES = 5;

/**
 * @template T
 * @param {string} route A method and a path, such as `GET games`.
 * @param {unknown} body
 * @param {AbortSignal | undefined} signal
 * @param {(response: Response) => Promise<T>} read
 */
async function send(route, body, signal, read) {
  const [method, path] = route.split(' ');
  const isJson = body !== undefined && !(body instanceof Blob);
  const request = {
    method,
    signal,
    headers: isJson ? { 'content-type': 'application/json' } : undefined,
    body: isJson ? JSON.stringify(body) : body,
  };
  for (let tries = 1; ; tries++) {
    try {
      const response = await door.request(path, request);
      if (!response.ok) throw new Error((await response.json()).error);
      const result = await read(response);
      signal?.throwIfAborted();
      return result;
    } catch (error) {
      signal?.throwIfAborted();
      // This is how `fetch` reports a lost connection.
      if (!(error instanceof TypeError) || tries === MOST_TRIES) throw error;
      await reconnected();
    }
  }
}

/** @type {(route: string, body?: unknown, signal?: AbortSignal) => Promise<any>} */
const ask = (route, body, signal) => send(route, body, signal, (response) => response.json());

/** @type {(route: string, body: unknown, signal: AbortSignal, each: (item: any) => void) => Promise<void>} */
const stream = (route, body, signal, each) =>
  send(route, body, signal, async (response) => {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let part; (part = await reader?.read()) && !part.done;) {
      const lines = (unfinished + part.value).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (!signal.aborted) each(JSON.parse(line));
    }
  });

/** A user's file, ready to be sent. @type {(file: File, kind: string, mebibytes?: number) => Promise<Blob>} */
export async function upload(file, kind, mebibytes = 32) {
  // The server would refuse it too, but by hanging up before the browser has read why.
  if (file.size > mebibytes << 20) throw new Error(`${kind} may hold at most ${mebibytes} MiB`);
  return new Blob([await file.arrayBuffer()]);
}

/** @type {(line: Line, signal?: AbortSignal) => Promise<Standing>} */
export const standing = (line, signal) => ask('POST position', line, signal);

/** @type {(fen: string, text: string, audience?: 'player' | 'pupil') => Promise<Checked<Ply>>} */
export const readMove = (fen, text, audience) => ask('POST move', { fen, text, audience });

/** @type {(text: string) => Promise<Checked<Diagram>>} */
export const readFen = (text) => ask('POST fen', { text });

/** @type {() => Promise<Opening[]>} */
export const ballots = () => ask('GET ballots');

/** @type {(deck: Deck) => Promise<Line>} */
export const deal = (deck) => ask('POST deal', { deck });

/** @type {(line: Line, source: Source, skip: number, signal: AbortSignal) => Promise<Exploration>} */
export const explore = (line, source, skip, signal) =>
  ask('POST explorer', { line, source, skip }, signal);

/** @type {(collection: Id, number: number) => Promise<Study>} */
export const collectedGame = (collection, number) =>
  ask('POST explorer/game', { collection, number });

/** @type {(line: Line, move: string) => Promise<Refutation>} */
export const refutation = (line, move) => ask('POST refutation', { line, move });

/** @type {(line: Line, signal: AbortSignal) => Promise<Prepared>} */
export const prepare = (line, signal) => ask('POST preparation', line, signal);

/** @type {(file: File, replaced?: Id) => Promise<Id>} */
export const addCollection = async (file, replaced) =>
  ask(
    `POST collections/${replaced ?? `named/${encodeURIComponent(file.name)}`}`,
    await upload(file, 'a collection', 128),
  );

/** @type {(line: Line, seat: Seat, signal: AbortSignal) => Promise<Reply>} */
export const reply = (line, seat, signal) => ask('POST reply', { line, seat }, signal);

/** @type {(line: Line, to: Color, signal: AbortSignal) => Promise<DrawAnswer>} */
export const offerDraw = (line, to, signal) => ask('POST draw', { line, to }, signal);

/** @type {(line: Line, classic: boolean, signal: AbortSignal, each: (analysis: Analysis) => void) => Promise<void>} */
export const analyse = (line, classic, signal, each) =>
  stream('POST analysis', { line, classic }, signal, each);

/** @type {(line: Line, move: string, signal: AbortSignal, blamed?: ReviewedMove) => Promise<ReviewedMove>} */
export const verdict = (line, move, signal, blamed) =>
  ask('POST verdict', { line, move, blamed }, signal);

/** @type {(line: Line, checked: ReviewedMove[], signal: AbortSignal, each: (news: ReviewNews) => void) => Promise<void>} */
export const review = (line, checked, signal, each) =>
  stream('POST review', { ...line, checked }, signal, each);

/** @type {(study: Study, signal: AbortSignal) => Promise<string | null>} */
export const story = (study, signal) => ask('POST story', study, signal);

/** @type {(bare: Study) => Promise<Saved<Study>>} */
export const findStudy = (bare) => ask('POST studies/find', bare);

/** @type {(study: Study) => Promise<Tree>} */
export const tree = (study) => ask('POST tree', study);

/** @type {(file: Blob) => Promise<FileGame[]>} */
export const listPdn = (file) => ask('POST pdn/list', file);

/** @type {(text: string, partial?: boolean) => Promise<Study>} */
export const readPdn = (text, partial) => ask('POST pdn/read', { text, partial });

/** @type {(study: Study) => Promise<string>} */
export const writePdn = (study) => ask('POST pdn/export', study);

/** @type {(link: Link, signal: AbortSignal) => Promise<Checked<string>>} */
export const writeLink = (link, signal) => ask('POST link/write', link, signal);

/** @type {(text: string) => Promise<Checked<Link>>} */
export const readLink = (text) => ask('POST link/read', { text });

/** @type {(own: { preferences: object, only_unsaved: boolean, games: PlayedGame[], studies: Study[], events: LearningEvent[] }) => Promise<string>} */
export const exportWork = (own) => ask('POST work/export', own);

/** @type {(file: Blob) => Promise<Checked<Imported>>} */
export const importWork = (file) => ask('POST work/import', file);

/** @type {() => Promise<Training | null>} */
export const training = () => ask('GET training');

/** @type {(course: Course) => Promise<Training>} */
export const train = (course) => ask('POST training', course);

/** @type {() => Promise<Training | null>} */
export const stopTraining = () => ask('DELETE training');

/** @type {(pieces: number, signal: AbortSignal) => Promise<TableOffer>} */
export const tableOffer = (pieces, signal) => ask(`GET tables/${pieces}`, undefined, signal);

/** @type {(pieces: number) => Promise<null>} */
export const buildTables = (pieces) => ask(`POST tables/${pieces}`, {});

/** @type {() => Promise<null>} */
export const stopTables = () => ask('DELETE tables');

export const learn = {
  /** @type {() => Promise<Syllabus>} */
  syllabus: () => ask('GET learn/syllabus'),
  /** @type {(lesson: Lesson, signal: AbortSignal) => Promise<Task>} */
  task: (lesson, signal) => ask('POST learn/task', lesson, signal),
  /** @type {(lesson: Lesson, moves: string[], move: string, signal: AbortSignal) => Promise<Ruling>} */
  judge: (lesson, moves, move, signal) => ask('POST learn/try', { lesson, moves, move }, signal),
  /** @type {(lesson: Lesson, moves: string[], signal: AbortSignal) => Promise<Hint[]>} */
  hints: (lesson, moves, signal) => ask('POST learn/hints', { lesson, moves }, signal),
  /** @type {(wish: { theme?: string, skipped: string[], seed: number }, signal: AbortSignal) => Promise<string>} */
  nextPuzzle: (wish, signal) => ask('POST learn/puzzle', wish, signal),
  /** @type {(fen: string) => Promise<string | null>} */
  puzzleId: (fen) => ask('POST learn/puzzle-id', { fen }),
  /** @type {(file: Blob) => Promise<Checked<FileProblem>[]>} */
  problems: (file) => ask('POST learn/problems', file),
  /** @type {(text: string, signal: AbortSignal) => Promise<Checked<string>>} */
  problem: (text, signal) => ask('POST learn/problem', { text }, signal),
  /** @type {(events: LearningEvent[], today: Today) => Promise<ProgressNews>} */
  progress: (events, today) => ask('POST learn/progress', { events, today }),
  /** @type {(events: LearningEvent[]) => Promise<string>} */
  export: (events) => ask('POST learn/export', { events }),
  /** @type {(file: Blob) => Promise<Checked<number>>} */
  import: (file) => ask('POST learn/import', file),
};

/**
 * @template Content, Summary
 * @typedef {object} Shelf
 * @property {() => Promise<Entry<Summary>[]>} list
 * @property {(id: Id) => Promise<Saved<Content>>} load
 * @property {(saved: Saved<Content>) => Promise<Stamp>} save
 * @property {(id: Id) => Promise<null>} remove
 */

/** @type {(name: string) => Shelf<any, any>} */
const shelf = (name) => ({
  list: () => ask(`GET ${name}`),
  load: (id) => ask(`GET ${name}/${encodeURIComponent(id)}`),
  save: (saved) => ask(`POST ${name}`, saved),
  remove: (id) => ask(`DELETE ${name}/${id}`),
});

/** @type {Shelf<PlayedGame, GameSummary>} */
export const games = shelf('games');
/** @type {Shelf<Study, GameSummary>} */
export const studies = shelf('studies');
/** @type {Pick<Shelf<never, ModelCard>, 'list' | 'remove'>} */
export const models = shelf('models');
/** @type {Pick<Shelf<never, CollectionCard>, 'list' | 'remove'>} */
export const collections = shelf('collections');
