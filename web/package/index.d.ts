import type {
  AuditRecord,
  Cell,
  CheckRecord,
  ComparisonRow,
  EstimateRecord,
  HintRecord,
  Progress,
  ReadRecord,
  ScrambleRecord,
  SolveRecord,
  TraceRecord,
} from "./records.js";

export type * from "./records.js";

/** Text in any form that the reader takes, a list of cells, or a list of rows. The blank is 0, a wall "=", and a free cell "?". */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];
/** The blank's letters. For a general board it may also be a record's `slides`. */
export type Moves = string | readonly (readonly [number, number])[];
/** With "mtm", a slide of several tiles in one line counts as one move. */
export type Metric = "stm" | "mtm";

interface Request {
  /** Width first, such as "4x3". A board needs it only where its shape does not show. */
  size?: string;
  /** Equal numbers are interchangeable tiles, and there may be several blanks. */
  repeats?: boolean;
  /** The language of errors. */
  lang?: "en" | "zh";
}

interface GoalRequest extends Request {
  /** A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe". */
  goal?: Board | null;
  /** In seconds. */
  time_limit?: number;
}

export interface BoardRequest extends GoalRequest {
  start: Board;
  /** It comes back in the record, as text. */
  id?: string | number;
}

interface HeuristicFields {
  /** A name, or a sum such as "manhattan+2*misplaced". */
  heuristic?: string;
  /** Your own heuristic, as text with a board and then its value on each line. */
  values?: string;
}

/** Naming any of these, but for the limit, chooses a textbook search. */
interface MethodFields extends HeuristicFields {
  algorithm?: string;
  weight?: number;
  depth_limit?: number;
  node_limit?: number;
}

export type Format = "text" | "markdown" | "csv" | "svg";
export type Measure = "expanded" | "generated" | "stored" | "length";
type Several<Item> = Item | readonly Item[];

export interface SolveRequest extends BoardRequest, MethodFields {
  /** Go on until the solution is proven to be at most this many times as long as the shortest. */
  within?: number;
  /** Go on until the solution is proven shortest. */
  optimal?: boolean;
  metric?: Metric;
  /** Solve as a person does, a line or a fringe at a time. */
  stages?: "rows" | "fringe";
}

export interface HintRequest extends BoardRequest {
  /** A solution from `start`. The hint follows it unless it finds a shorter one. */
  plan?: Moves;
  metric?: Metric;
}

export interface CheckRequest extends BoardRequest {
  moves: Moves;
  metric?: Metric;
}

export interface ScrambleRequest extends GoalRequest {
  size: string;
  difficulty?: "easy" | "medium" | "hard";
  /** The length of the board's shortest solution. */
  distance?: number;
  seed?: number;
}

export interface TraceRequest extends BoardRequest, MethodFields {
  steps?: number;
  /** Adds `text`: the table of open and closed lists, or the tree. */
  format?: Format;
}

export interface CompareRequest extends Partial<BoardRequest> {
  algorithm?: Several<string>;
  heuristic?: Several<string>;
  values?: Several<string>;
  weight?: Several<number>;
  depth_limit?: number;
  node_limit?: number;
  /** A row for each method and true distance. Without a `start`, it draws `count` boards at each `distance`. */
  by_distance?: boolean;
  distance?: Several<number>;
  count?: number;
  seed?: number;
  /** Adds `text`: the table, or a chart of the `measure`. */
  format?: Format;
  measure?: Measure;
}

export interface ReportRequest extends Pick<Request, "lang"> {
  rows: readonly ComparisonRow[];
  format?: Format;
  measure?: Measure;
}

export interface EstimateRequest extends Omit<BoardRequest, "time_limit">, HeuristicFields {}

export interface AuditRequest extends GoalRequest, HeuristicFields {
  size: string;
  /** How many random boards to test, with those on their shortest solutions. Past 10 cells the default is 100. */
  sample?: number;
  seed?: number;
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
/** Whether the moves solve the board, and the shortest length. */
export function check(request: CheckRequest, watch?: Watch): Promise<CheckRecord>;
/** A random board that can reach the goal. */
export function scramble(request: ScrambleRequest, watch?: Watch): Promise<ScrambleRecord>;
/** The first steps of a textbook search. */
export function trace(request: TraceRequest, watch?: Watch): Promise<TraceRecord & { text?: string }>;
/** A row for each textbook method, or an "unsolvable" record. */
export function compare(
  request: CompareRequest,
  watch?: Watch,
): Promise<{ rows: ComparisonRow[]; text?: string } | (SolveRecord & { rows?: undefined })>;
/** The rows of any comparisons, as one table or chart. */
export function report(request: ReportRequest, watch?: Watch): Promise<{ text: string; cells: string[][] }>;
/** A heuristic's value for a board. */
export function estimate(request: EstimateRequest, watch?: Watch): Promise<EstimateRecord>;
/** A heuristic against the true distances. */
export function audit(request: AuditRequest, watch?: Watch): Promise<AuditRecord>;
/** The board in a text, and its goal if there are two. */
export function read(request: ReadRequest, watch?: Watch): Promise<ReadRecord>;
/** The version, and the bounds on a request. */
export function limits(): Promise<Limits>;
