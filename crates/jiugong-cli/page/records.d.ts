// Generated from the records by `BLESS=1 cargo test typescript`.

export type Cell = number | "=" | "?";

export type Status = "optimal" | "solved" | "unsolvable" | "limit" | "invalid";

export type LimitName = "time" | "nodes" | "memory" | "interrupted" | "depth";

export type StageRecord = { name: string, rows: Array<number>, columns: Array<number>, length: number, 
/**
 * In a review: the moves of the whole solution that were lost in this stage.
 */
lost?: number, 
/**
 * In a review: the fewest moves that finish this stage from where it was begun, if that is proven.
 */
shortest?: number, 
/**
 * Otherwise the fewest that were found, and a length that none is below.
 */
best_known?: number, lower_bound?: number, };

export type SolveRecord = { id?: string, size?: string, start?: Array<Cell>, goal?: Array<Cell>, 
/**
 * The tiles' letters, for tile 1 first.
 */
names?: Array<string>, status: Status, length?: number, 
/**
 * Under costs. `status` and `lower_bound` then speak of it.
 */
cost?: number, lower_bound?: number, moves?: string, tiles?: Array<number>, slides?: Array<[number, number]>, stages?: Array<StageRecord>, limit?: LimitName, expanded?: number, generated?: number, stored?: number, seconds?: number, iterations?: Array<{ bound: number, expanded: number, generated: number }>, reason?: string, barrier?: { kind: "out-of-reach" | "ring" | "parity" | "exceptional" | "exhausted", tile?: number, row?: number, column?: number }, reachable_goal?: string, swap?: [number, number], 
/**
 * These two are for the start and the goal of an unsolvable pair.
 */
inversions?: [number, number], blank_rows?: [number, number], error?: string, 
/**
 * A route also gives its error in parts: without its place, and the line that it is on.
 */
cause?: string, line?: number, };

export type CheckRecord = { solved: boolean, 
/**
 * The moves that were given.
 */
length: number, 
/**
 * Of the legal ones, under costs. `shortest`, `lower_bound` and `best_known` are then costs too.
 */
cost?: number, 
/**
 * Only a general board can leave this open.
 */
solvable?: boolean, shortest?: number, lower_bound?: number, 
/**
 * The length of the best solution found, where that is not proven shortest.
 */
best_known?: number, 
/**
 * Counted from 1.
 */
illegal_move?: number, 
/**
 * Whether the letters solve the board only with their opposite meaning.
 */
opposite_solves: boolean, 
/**
 * The board after the last legal move.
 */
end: Array<Cell>, names?: Array<string>, };

export type HintRecord = { plan?: string, remaining?: number, exact: boolean, 
/**
 * Each is written as the plan is.
 */
best: Array<string>, 
/**
 * The tile that each of `best` slides, or the one to push if it slides several.
 */
best_tiles: Array<number>, id?: string, size?: string, start?: Array<Cell>, goal?: Array<Cell>, 
/**
 * The tiles' letters, for tile 1 first.
 */
names?: Array<string>, status: Status, length?: number, 
/**
 * Under costs. `status` and `lower_bound` then speak of it.
 */
cost?: number, lower_bound?: number, moves?: string, tiles?: Array<number>, slides?: Array<[number, number]>, stages?: Array<StageRecord>, limit?: LimitName, expanded?: number, generated?: number, stored?: number, seconds?: number, iterations?: Array<{ bound: number, expanded: number, generated: number }>, reason?: string, barrier?: { kind: "out-of-reach" | "ring" | "parity" | "exceptional" | "exhausted", tile?: number, row?: number, column?: number }, reachable_goal?: string, swap?: [number, number], 
/**
 * These two are for the start and the goal of an unsolvable pair.
 */
inversions?: [number, number], blank_rows?: [number, number], error?: string, 
/**
 * A route also gives its error in parts: without its place, and the line that it is on.
 */
cause?: string, line?: number, };

export type MistakeRow = { 
/**
 * Counted from 1.
 */
move: number, 
/**
 * Before the move.
 */
board?: Array<Cell>, played: string, tile: number | null, better: string | null, better_tile: number | null, remaining: number, lost: number, };

export type ReviewRecord = { played: string, played_length: number, solved: boolean, unfinished: number, exact: boolean, lost: number, mistakes: Array<MistakeRow>, id?: string, size?: string, start?: Array<Cell>, goal?: Array<Cell>, 
/**
 * The tiles' letters, for tile 1 first.
 */
names?: Array<string>, status: Status, length?: number, 
/**
 * Under costs. `status` and `lower_bound` then speak of it.
 */
cost?: number, lower_bound?: number, moves?: string, tiles?: Array<number>, slides?: Array<[number, number]>, stages?: Array<StageRecord>, limit?: LimitName, expanded?: number, generated?: number, stored?: number, seconds?: number, iterations?: Array<{ bound: number, expanded: number, generated: number }>, reason?: string, barrier?: { kind: "out-of-reach" | "ring" | "parity" | "exceptional" | "exhausted", tile?: number, row?: number, column?: number }, reachable_goal?: string, swap?: [number, number], 
/**
 * These two are for the start and the goal of an unsolvable pair.
 */
inversions?: [number, number], blank_rows?: [number, number], error?: string, 
/**
 * A route also gives its error in parts: without its place, and the line that it is on.
 */
cause?: string, line?: number, };

export type ReadRecord = { id?: string, size: string, start: Array<Cell>, goal: Array<Cell> | null, 
/**
 * The tiles' letters, for tile 1 first.
 */
names?: Array<string>, 
/**
 * In an image: the cells that a person should check, counted from 0.
 */
doubtful?: Array<number>, 
/**
 * In an image: the board's corners, clockwise from the top left, as shares of its width and height.
 */
corners?: [[number, number], [number, number], [number, number], [number, number]], 
/**
 * In an image: any further boards.
 */
others?: Array<ReadRecord>, };

export type ScrambleRecord = { size: string, start: Array<Cell>, goal: Array<Cell>, names?: Array<string>, distance?: number, seed: number, };

export type TraceNode = { board: Array<Cell>, f: number, fate: string, g: number, h: number, move: string | null, parent: number | null, };

export type TraceStep = { bound: number | null, children: Array<number>, closed: Array<number>, node: number, open: Array<number>, };

export type TraceRecord = { algorithm: string, depth_limit: number | null, heuristic: string | null, meeting: [number, number] | null, nodes: Array<TraceNode>, result: SolveRecord, solution: Array<number>, steps: Array<TraceStep>, weight: number | null, };

export type ComparisonRow = { algorithm: string, heuristic: string | null, weight: number | null, depth_limit?: number, 
/**
 * The length of the boards' shortest solutions, in a comparison by distance.
 */
distance?: number, 
/**
 * `optimal` if every solution is proven shortest, else `solved` or `limit`.
 */
status: Status, limit: LimitName | null, boards: number, solved: number, length: number | null, 
/**
 * Under costs. `optimal` then means cheapest.
 */
cost?: number, expanded: number, generated: number, stored: number, branching_factor: number | null, seconds: number, };

export type EstimateRecord = { id?: string, size: string, start: Array<Cell>, goal: Array<Cell>, names?: Array<string>, 
/**
 * Under other rules: whether the heuristic is sure never to be too high.
 */
admissible?: boolean, heuristic: string, solvable: boolean, value: number | null, };

export type AuditRecord = { admissible: boolean, boards: number, consistent: boolean, exact: number, goal: Array<Cell>, names?: Array<string>, heuristic: string, inconsistencies: number, mean_distance: number, mean_value: number, missing: number, overestimates: number, 
/**
 * Whether the boards are only a sample, on which a fault may not show.
 */
sampled: boolean, size: string, worst_inconsistency: { board: Array<Cell>, move: string, before: number, after: number } | null, worst_overestimate: { board: Array<Cell>, value: number, distance: number } | null, };

export type Progress = { "stage": "tables", done: number, } | { "stage": "proving", lower_bound: number, expanded: number, } | { "stage": "shortening", lower_bound: number, length: number, moves: string | null, } | { "stage": "comparing", done: number, } | { "stage": "solving", boards: number, done: number, } | { "stage": "counting", distance: number, boards: number, };
