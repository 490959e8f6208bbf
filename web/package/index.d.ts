import type {
  AuditRecord,
  CheckRecord,
  ComparisonRow,
  EstimateRecord,
  HintRecord,
  Progress,
  ReadRecord,
  ReviewRecord,
  ScrambleRecord,
  SolveRecord,
  TraceRecord,
} from "./records.js";
import type {
  AuditRequest,
  Board,
  CheckRequest,
  CompareRequest,
  EstimateRequest,
  HintRequest,
  ImageFile,
  ImageRequest,
  ReadRequest,
  ReportRequest,
  ReviewRequest,
  ScrambleRequest,
  SolveRequest,
  TraceRequest,
} from "./requests.js";

export type * from "./records.js";
export type * from "./requests.js";

export interface Limits {
  version: string;
  cells: number;
  textbook_cells: number;
  trace_steps: number;
  time_limit: number;
  search_bytes: number;
}

/** Lines of a start's text that were skipped, and may be rules, are quoted in `notices`. */
export type Noted<Answer> = Answer & { notices?: string[] };

/**
 * A start or a goal may be an image, which must show one board and leave no cell in doubt. `picture` is the finished
 * picture, if the tiles are its pieces.
 */
export type WithImages<Request> = {
  [Name in keyof Request]: Name extends "start"
    ? Request[Name] | ImageFile
    : Name extends "goal"
      ? Request[Name] | ImageFile | readonly (Board | ImageFile)[]
      : Request[Name];
} & { picture?: ImageFile | null };

export interface Watch {
  /** Aborting it ends the work, and rejects the promise with its reason. */
  signal?: AbortSignal;
  /** If it throws, or returns a promise that rejects, that too ends the work and rejects the promise. */
  onProgress?: (progress: Progress) => unknown;
}

/** A request was refused. The message names the field and the cause. */
export class RequestError extends Error {
  constructor(record: SolveRecord);
  /** The `invalid` record that the route answers with. */
  readonly record: SolveRecord;
}

/** A solution, or why there is none. Its `status` is "optimal" if it is proven shortest. */
export function solve(
  request: WithImages<SolveRequest>,
  watch?: Watch,
): Promise<Noted<SolveRecord> & { solutions?: string[]; complete?: boolean }>;
/** The best next moves, the tiles that they slide, and the moves remaining. */
export function hint(request: WithImages<HintRequest>, watch?: Watch): Promise<Noted<HintRecord>>;
/** Whether the moves solve the board, and the shortest length. */
export function check(request: WithImages<CheckRequest>, watch?: Watch): Promise<Noted<CheckRecord>>;
/** Where a played solution lost moves, and what was better there. */
export function review(request: WithImages<ReviewRequest>, watch?: Watch): Promise<Noted<ReviewRecord>>;
/** A random board that can reach the goal. */
export function scramble(request: WithImages<ScrambleRequest>, watch?: Watch): Promise<ScrambleRecord>;
/** The first steps of a textbook search. */
export function trace(request: WithImages<TraceRequest>, watch?: Watch): Promise<Noted<TraceRecord> & { text?: string }>;
/** A row for each textbook method, or an "unsolvable" record. */
export function compare(
  request: WithImages<CompareRequest>,
  watch?: Watch,
): Promise<Noted<{ rows: ComparisonRow[]; text?: string } | (SolveRecord & { rows?: undefined })>>;
/** The rows of any comparisons, as one table or chart. */
export function report(request: ReportRequest, watch?: Watch): Promise<{ text: string; cells: string[][] }>;
/** A heuristic's value for a board. */
export function estimate(request: WithImages<EstimateRequest>, watch?: Watch): Promise<Noted<EstimateRecord>>;
/** A heuristic against the true distances. */
export function audit(request: WithImages<AuditRequest>, watch?: Watch): Promise<AuditRecord>;
/** The board in a text, and its goal if there are two. Or the board in an image, with its `doubtful` cells. */
export function read(request: ReadRequest | ImageRequest, watch?: Watch): Promise<Noted<ReadRecord>>;
/** The version, and the bounds on a request. */
export function limits(): Promise<Limits>;
