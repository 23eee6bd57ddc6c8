// The requests that the Rust side answers, as `src/request.rs` has them.

/** Down and to the right from the board's top left corner, in cells. */
type Point = [number, number];

/** The value of each cell of an answer and then of each edge, or null where it is undecided. */
type Entries = (number | null)[];

/** The digits that are noted in a cell, by the cell's place among the entries. */
type Pencil = Record<number, string>;

interface Puzzle {
  kind: string;
  text: string;
}

interface Kind {
  name: string;
  title: string;
  group: string;
  rules: string;
  layout: string[];
  clue_help: string;
  sample: string;
  side: number;
  is_generated: boolean;
  is_graded: boolean;
  can_be_symmetric: boolean;
  has_rooms: boolean;
  has_corner_clues: boolean;
  margins: [top: boolean, bottom: boolean, left: boolean, right: boolean];
}

interface View {
  size: [number, number];
  cell: number;
  picture: string;
  address: { Ok: string } | { Err: string };
  palette: [word: string, picture: string | null][];
  settings: [name: string, word: string][];
}

interface Game {
  puzzle: Puzzle;
  fixed: Entries;
  entries: Entries;
  digits: number[];
  is_on_corners: boolean;
  can_rule_out: boolean;
  can_pencil: boolean;
  help: string;
}

interface Note {
  tone: "plain" | "good" | "bad";
  headline: string;
  lines?: string[];
  marks?: string;
  picture?: string | null;
  changes?: [part: number, value: number | null][];
}

interface Order {
  kind: string;
  size: [number, number];
  level: string;
  symmetry: string;
  seed: number;
}

/** Jobs whose time is linear in the size of the board, each with its arguments and its answer. */
interface QuickJobs {
  kinds: [object, Kind[]];
  read: [{ puzzle: Puzzle }, Puzzle];
  blank: [{ kind: string; size: [number, number] }, Puzzle];
  view: [{ puzzle: Puzzle }, View];
  fit: [{ puzzle: Puzzle; entries: Entries }, null];
  keep: [{ puzzle: Puzzle; entries: Entries }, Entries];
  site: [{ puzzle: Puzzle; point: Point }, { name: string; word: string; keys: string } | null];
  write: [{ puzzle: Puzzle; point: Point; word: string }, Puzzle];
  adjust: [{ puzzle: Puzzle; setting: number; word: string }, Puzzle];
  paint: [{ puzzle: Puzzle; points: Point[]; erases: boolean }, Puzzle];
  draw: [{ game: Game }, string];
  stroke: [{ game: Game; points: Point[]; tool: "draw" | "rule_out" }, Entries];
  type: [{ game: Game; point: Point; digit: number | null; appends: boolean }, Entries];
}

/** Jobs that can take very long. */
interface SlowJobs {
  make: [{ order: Order }, Puzzle];
  review: [{ puzzle: Puzzle }, Note];
  start: [{ puzzle: Puzzle }, Game];
  judge: [{ game: Game }, Note | null];
  check: [{ game: Game }, Note];
  hint: [{ game: Game }, Note];
  steps: [{ game: Game }, Note[]];
  solve: [{ game: Game }, Note];
}

type Reply<T> = { done: T } | { error: string };
type Interim = { progress: string } | { note: Note };

/** What undo restores, and what a reload keeps. */
interface State {
  puzzle: Puzzle;
  entries: Entries | null;
  pencil: Pencil;
  mode: "play" | "set";
}

/** What the board needs to know to show itself. */
interface Scene {
  view: View;
  picture: string;
  marks: string;
  /** The sides on which the cursor may leave the board. */
  margins: Kind["margins"];
  isOnCorners: boolean;
  showsCursor: boolean;
}

interface Stroke {
  points: Point[];
  /** It was made with the right mouse button. */
  isSecondary: boolean;
  isByMouse: boolean;
}
