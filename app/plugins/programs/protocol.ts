import { AgentError, type GameEnd, type GameStart, type Turn } from "../../../agents/agent.ts";
import { wellOf } from "../../../agents/env/well.ts";
import { quote } from "../../../engine/errors.ts";
import type { Placement } from "../../../engine/placement.ts";
import { answeredPlacement, withoutRoutes } from "../calls.ts";
import { parseObject } from "../child/lines.ts";

/** The version of the JSON-lines protocol that programs speak. */
const PROTOCOL = 1;
/** The most turns in one message. */
const LARGEST_BATCH = 1024;

/** A turn, and where in which game it stands. */
export interface AskedTurn {
  readonly game: GameStart | undefined;
  /** Counted from 0. */
  readonly move: number;
  /** The rows that the move before it cleared. */
  readonly lastCleared: number;
  readonly turn: Turn;
}

/** The line that opens a game. */
export function startLine({ game, rules, mode }: GameStart): string {
  const { width, height, previews, frames, hold } = wellOf(rules);
  const start = { game, rules: rules.name, width, height, previews, frames, hold, mode };
  return JSON.stringify({ type: "start", protocol: PROTOCOL, ...start });
}

/** The line that asks for a move. */
export function moveLine(turn: Turn): string {
  return JSON.stringify({ type: "move", ...fieldsOf(turn) });
}

/** The line that asks a program that takes batches for a move in each of several games. */
export function movesLine(questions: readonly AskedTurn[]): string {
  const turns = questions.map(({ game, move, lastCleared, turn }) => (
    { game: game?.game ?? 0, move, lastCleared, ...fieldsOf(turn) }
  ));
  return JSON.stringify({ type: "moves", turns });
}

function fieldsOf(turn: Turn): object {
  const { board, piece, next, level, lines, score, hold, combo, backToBack, pending, opponent } =
    turn;
  const { placements } = withoutRoutes(turn);
  const seen = { board, piece, next, level, lines, score, hold, combo, backToBack };
  return { ...seen, pending, opponent, placements };
}

/** The line that closes a game. A program that takes batches is told which. */
export function endLine({ lines, score, reason }: GameEnd, game?: number): string {
  return JSON.stringify({ type: "end", game, lines, score, reason });
}

/** The placement that a program's answer names. Throws an `AgentError` for anything else. */
export function readAnswer(line: string, turn: Turn): Placement {
  const answer = parseObject(line);
  if (answer !== undefined && "placement" in answer) {
    return answeredPlacement(turn, answer.placement);
  }
  throw new AgentError(
    `printed ${quote(line)} in place of an answer like {"placement":0}; ` +
      "other output belongs on standard error",
  );
}

/** How many turns at once a program's answer asks for from now on, if it asks for batches. */
export function batchSizeIn(line: string): number | undefined {
  if (!line.includes('"batch"')) return undefined;
  const { batch }: { batch?: unknown } = parseObject(line) ?? {};
  if (batch === undefined) return undefined;
  if (Number.isInteger(batch) && Number(batch) >= 1) return Math.min(Number(batch), LARGEST_BATCH);
  throw new AgentError(`asked for the batch ${quote(batch)}; it must be a whole number from 1`);
}

/** The unchecked indexes in the answer to a batch. Throws an `AgentError` unless each turn has one. */
export function readAnswers(line: string, count: number): unknown[] {
  const { placements }: { placements?: unknown } = parseObject(line) ?? {};
  if (Array.isArray(placements) && placements.length === count) return placements;
  throw new AgentError(
    `printed ${
      quote(line)
    } in place of an answer like {"placements":[0]}, with ${count} in the list`,
  );
}
