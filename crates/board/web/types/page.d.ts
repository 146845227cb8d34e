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
  arrows?: Arrow[];
  /** The verdict on the last move. */
  verdict?: Verdict;
};

/** A part of the page that fills the window below the navigation. */
type View = {
  element: HTMLElement;
  /** What each key does, by its `KeyboardEvent.key`. */
  keys?: Record<string, () => void>;
};

/** Something that takes over a study's board for a while, such as a proof. */
type Detour = {
  scene(): Scene;
  card(): HTMLElement;
  move(ply: Ply): void;
  back(): void;
  end(): void;
};
