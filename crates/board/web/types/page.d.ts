// Types that several of the page's modules share.

type Child = Node | string | false | null | undefined | Child[];

/** A move drawn on the board. */
type Arrow = { move: string; tone: 'good' | 'bad' | 'plain' };

/** What a view asks the board to show. */
type Scene = {
  diagram: Diagram;
  /** The move that led here. */
  last?: Ply | null;
  /** The moves that the user may make. With none, the board takes no move. */
  legal?: Ply[];
  known?: Known | null;
  /** The name of the opening. If this is left out, the last one stays. */
  opening?: string | null;
  arrows?: Arrow[];
  /** The verdict on the last move. */
  verdict?: Verdict;
  /** Whether the last move solves a lesson. */
  isRight?: boolean;
  /** Whether it is an earlier position of a game that stands elsewhere now. */
  isPast?: boolean;
};

/** A stage of help with a lesson, and the squares that it marks. */
type Hint = { text: string; squares: number[] };

/** A part of the page that fills the window below the navigation. */
type View = {
  element: HTMLElement;
  /** What saves the game in view. */
  saver?: import('../saver.js').Saver<any>;
  /** What each key does, by its `KeyboardEvent.key`, or as `Ctrl+z` and `Ctrl+Shift+z`. */
  keys?: Record<string, () => void>;
};

/** Something that takes over a study's board for a while, such as a proof. */
type Detour = {
  /** Whether the study's notes are hidden, since they would give an answer away. */
  hidesNotes?: boolean;
  scene(): Scene;
  card(): HTMLElement;
  move(ply: Ply): void;
  back(): void;
  forward?(): void;
  end(): void;
};

/** Sends a request as `fetch` would, and so fails with a `TypeError` if it is worth sending again. */
type Door = (
  path: string,
  options?: { method?: string; headers?: HeadersInit; body?: string | Blob; signal?: AbortSignal },
) => Promise<Response>;
