import type {
  ComparisonRow,
  HintRecord,
  Progress,
  ReadRecord,
  ScrambleRecord,
  SolveRecord,
  TraceRecord,
} from "./records.js";

export type * from "./records.js";

/** Text in any form that the reader takes, a list of cells, or a list of rows. The blank is 0. */
export type Board = string | ArrayLike<number> | readonly ArrayLike<number>[];

interface Request {
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string;
  /** The language of errors. */
  lang?: "en" | "zh";
}

interface GoalRequest extends Request {
  /** A board, or "standard" (the default), "blank-first" or "snail". */
  goal?: Board | null;
  /** In seconds. */
  time_limit?: number;
}

export interface BoardRequest extends GoalRequest {
  start: Board;
}

export interface SolveRequest extends BoardRequest {
  /** Go on until the solution is proven shortest. */
  optimal?: boolean;
  /** With "mtm", a slide of several tiles in one line counts as one move. */
  metric?: "stm" | "mtm";
}

export interface HintRequest extends BoardRequest {
  /** A solution from `start`, in the blank's letters. The hint follows it unless it finds a shorter one. */
  plan?: string;
}

export interface ScrambleRequest extends GoalRequest {
  size: string;
  difficulty?: "easy" | "medium" | "hard";
  /** The length of the board's shortest solution. */
  distance?: number;
  seed?: number;
}

export interface TraceRequest extends BoardRequest {
  algorithm?: string;
  heuristic?: string;
  weight?: number;
  steps?: number;
}

export interface ReadRequest extends Request {
  text: string;
}

export interface Limits {
  version: string;
  cells: number;
  textbook_cells: number;
  trace_steps: number;
  time_limit: number;
  search_bytes: number;
}

export interface Watch {
  /** Aborting it ends the work, and rejects the promise with its reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A request was refused. The message names the field and the cause. */
export class RequestError extends Error {
  constructor(record: SolveRecord);
  /** The `invalid` record that the route answers with. */
  readonly record: SolveRecord;
}

/** A solution, or why there is none. Its `status` is "optimal" if it is proven shortest. */
export function solve(request: SolveRequest, watch?: Watch): Promise<SolveRecord>;
/** The best next moves, the tiles that they slide, and the moves remaining. */
export function hint(request: HintRequest, watch?: Watch): Promise<HintRecord>;
/** A random board that can reach the goal. */
export function scramble(request: ScrambleRequest, watch?: Watch): Promise<ScrambleRecord>;
/** The first steps of a textbook search. */
export function trace(request: TraceRequest, watch?: Watch): Promise<TraceRecord>;
/** A row for each textbook method, or an "unsolvable" record. */
export function compare(
  request: BoardRequest,
  watch?: Watch,
): Promise<{ rows: ComparisonRow[] } | (SolveRecord & { rows?: undefined })>;
/** The board in a text, and its goal if there are two. */
export function read(request: ReadRequest, watch?: Watch): Promise<ReadRecord>;
/** The version, and the bounds on a request. */
export function limits(): Promise<Limits>;
