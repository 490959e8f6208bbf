// Generated from the requests by `BLESS=1 cargo test typescript`.

import type { Cell, ComparisonRow } from "./records.js";

/** Text in any form that the reader takes, a list of cells, or a list of rows. The blank is 0, a wall "=", and a free cell "?". */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];
/** The bytes of a PNG, JPEG or WebP file. */
export type ImageFile = Uint8Array | ArrayBuffer | Blob;
/** Text, or a list of letters, of tiles, or of a record's `slides`. */
export type Moves = string | readonly string[] | readonly number[] | readonly (readonly [number, number])[];
/** With "mtm", a slide of several tiles in one line counts as one move. */
export type Metric = "stm" | "mtm";
type Several<Item> = Item | readonly Item[];

export interface SolveRequest {
  /** The board to solve. */
  start: Board;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** Go on until the solution is proven shortest. */
  optimal?: boolean | null;
  /** Go on until the solution is proven to be at most this many times as long as the shortest. */
  within?: number | null;
  /** What counts as one move. */
  metric?: Metric | null;
  /** Solve as a person does, a line or a fringe at a time. */
  stages?: "rows" | "fringe" | null;
  /** "auto", "none", "small", "medium", "large", or a partition of the tiles such as "1-5/6-10/11-15". */
  tables?: string | null;
  /** List every shortest solution, as `solutions`. */
  all?: boolean | null;
  /** With `all`: list at most this many. The default is 100,000. */
  max_solutions?: number | null;
  /** A textbook algorithm. It is "astar" if only some other part of a method is named. */
  algorithm?: string | null;
  /** A* and IDA* go by g + weight * h. */
  weight?: number | null;
  /** Depth-first search goes at most this many moves deep. */
  depth_limit?: number | null;
  /** A name, or a sum such as "manhattan+2*misplaced". */
  heuristic?: string | null;
  /** Your own heuristic, as text with a board and then its value on each line. */
  values?: string | null;
  /** The order in which the blank's directions are tried. The default is "DLRU". */
  order?: string | null;
  /** Which of the open nodes with the lowest f goes first. The default is "lowest-h", and then the newest. */
  ties?: "lowest-h" | "oldest" | "newest" | null;
  /** In seconds. */
  time_limit?: number | null;
  /** The most nodes to expand. */
  node_limit?: number | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface HintRequest {
  /** The board to solve. */
  start: Board;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** A solution from `start`. The hint follows it unless it finds a shorter one. */
  plan?: Moves | null;
  /** How the plan is written. The default is "blank", or "numbers" if it begins with one. */
  notation?: "blank" | "tile" | "numbers" | null;
  /** What counts as one move. */
  metric?: Metric | null;
  /** In seconds. */
  time_limit?: number | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface CheckRequest {
  /** The board to solve. */
  start: Board;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** The moves to replay. */
  moves: Moves;
  /** How they are written. The default is "blank", or "numbers" if they begin with one. */
  notation?: "blank" | "tile" | "numbers" | null;
  /** What counts as one move. */
  metric?: Metric | null;
  /** In seconds. */
  time_limit?: number | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface ReviewRequest {
  /** The board to solve. */
  start?: Board | null;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** The moves that were played. Without a `start`, the board is found by undoing them from the goal. */
  moves: Moves;
  /** How they are written. The default is whichever fits, "blank" first. */
  notation?: "blank" | "tile" | "numbers" | null;
  /** What counts as one move. */
  metric?: Metric | null;
  /** How to split the solve. The default is the way that it seems to follow. */
  stages?: "rows" | "fringe" | null;
  /** In seconds. */
  time_limit?: number | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface ScrambleRequest {
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** The same seed gives the same boards. */
  seed?: number | null;
  /** The length of the board's shortest solution. */
  distance?: number | null;
  /** A distance that suits the goal. */
  difficulty?: "easy" | "medium" | "hard" | null;
  /** In seconds, for each board at a distance. */
  time_limit?: number | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface TraceRequest {
  /** The board to solve. */
  start: Board;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** How many expansions to record. The default is 20. */
  steps?: number | null;
  /** A textbook algorithm. It is "astar" if only some other part of a method is named. */
  algorithm?: string | null;
  /** A* and IDA* go by g + weight * h. */
  weight?: number | null;
  /** Depth-first search goes at most this many moves deep. */
  depth_limit?: number | null;
  /** A name, or a sum such as "manhattan+2*misplaced". */
  heuristic?: string | null;
  /** Your own heuristic, as text with a board and then its value on each line. */
  values?: string | null;
  /** The order in which the blank's directions are tried. The default is "DLRU". */
  order?: string | null;
  /** Which of the open nodes with the lowest f goes first. The default is "lowest-h", and then the newest. */
  ties?: "lowest-h" | "oldest" | "newest" | null;
  /** In seconds. */
  time_limit?: number | null;
  /** The most nodes to expand. */
  node_limit?: number | null;
  /** Adds `text`: the table of open and closed lists, or the tree. */
  format?: "text" | "markdown" | "csv" | "svg" | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface CompareRequest {
  /** The board to solve. */
  start?: Board | null;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** Only these, in place of the usual ones. */
  algorithm?: Several<string> | null;
  /** Only these, in place of the usual ones. */
  heuristic?: Several<string> | null;
  /** Also your own heuristics, each as text with a board and then its value on each line. */
  values?: Several<string> | null;
  /** Also run A* with these weights, and IDA* if it is named. */
  weight?: Several<number> | null;
  /** Also run depth-first search, at most this many moves deep. */
  depth_limit?: number | null;
  /** A row for each method and true distance. Without a `start`, it draws `count` boards at each `distance`. */
  by_distance?: boolean | null;
  /** The default is the even ones up to 24, as far as the size has them. */
  distance?: Several<number> | null;
  /** The default is 100. */
  count?: number | null;
  /** Each distance has the boards of `scramble` with this seed. */
  seed?: number | null;
  /** The order in which the blank's directions are tried. The default is "DLRU". */
  order?: string | null;
  /** Which of the open nodes with the lowest f goes first. The default is "lowest-h", and then the newest. */
  ties?: "lowest-h" | "oldest" | "newest" | null;
  /** In seconds. */
  time_limit?: number | null;
  /** The most nodes to expand. */
  node_limit?: number | null;
  /** Adds `text`: the table, or a chart of the `measure`. */
  format?: "text" | "markdown" | "csv" | "svg" | null;
  /** What a chart shows, and a table by distance. */
  measure?: "expanded" | "generated" | "stored" | "length" | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface ReportRequest {
  /** From any comparisons. */
  rows: Several<ComparisonRow>;
  /** The default is "text". With "svg", it is a chart of the `measure`. */
  format?: "text" | "markdown" | "csv" | "svg" | null;
  /** What a chart shows, and a table by distance. */
  measure?: "expanded" | "generated" | "stored" | "length" | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface EstimateRequest {
  /** The board to solve. */
  start: Board;
  /** It comes back in the record, as text. */
  id?: string | number | null;
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** A name, or a sum such as "manhattan+2*misplaced". */
  heuristic?: string | null;
  /** Your own heuristic, as text with a board and then its value on each line. */
  values?: string | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface AuditRequest {
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". Of a list of goals, any will do. */
  goal?: Several<Board> | null;
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** A tile may leave by one edge and come in at the opposite one. */
  wrap?: boolean | null;
  /** A tile may slide diagonally, but not round an edge. */
  diagonal?: boolean | null;
  /** Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost. */
  link?: Several<string> | null;
  /** Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest. */
  cost?: string | null;
  /** How many random boards to test, with those on their shortest solutions. Past 10 cells the default is 100. */
  sample?: number | null;
  /** The same seed gives the same sample. */
  seed?: number | null;
  /** In seconds, for proving each board of a sample. */
  time_limit?: number | null;
  /** A name, or a sum such as "manhattan+2*misplaced". */
  heuristic?: string | null;
  /** Your own heuristic, as text with a board and then its value on each line. */
  values?: string | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface ReadRequest {
  /** One board, or a start and its goal. */
  text: Board;
  /** Width first, such as "4x3". It is needed only where the shape does not show. */
  size?: string | null;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean | null;
  /** What the boards have for a wall, such as "X", "#" or -1. */
  wall?: string | number | null;
  /** What the boards have for the blank, such as "o". */
  blank?: string | number | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}

export interface ImageRequest {
  /** A screenshot or a photo: a PNG, JPEG or WebP file. */
  image: ImageFile;
  /** The finished picture, if the tiles are its pieces. */
  picture?: ImageFile | null;
  /** Width first, such as "4x3". Only such a board is then looked for. */
  size?: string | null;
  /** Where the board is: its corners clockwise from the top left, each as shares of the image's width and height. */
  corners?: readonly (readonly [number, number])[] | null;
  /** Refuse the image unless it has one board, and no cell is in doubt. */
  strict?: boolean | null;
  /** The language of errors. */
  lang?: "en" | "zh" | null;
}
