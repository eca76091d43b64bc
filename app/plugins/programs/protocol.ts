import { AgentError, type GameEnd, type GameStart, type Turn } from "../../../agents/agent.ts";
import { wellOf } from "../../../agents/env/well.ts";
import { quote } from "../../../engine/errors.ts";
import type { Placement } from "../../../engine/placement.ts";
import { placementAt, withoutRoutes } from "../calls.ts";
import { parseObject } from "../child/lines.ts";

/** The version of the JSON-lines protocol that programs speak. */
const PROTOCOL = 1;

/** The line that opens a game. */
export function startLine({ game, rules, mode }: GameStart): string {
  const start = { game, rules: rules.name, ...wellOf(rules), mode };
  return JSON.stringify({ type: "start", protocol: PROTOCOL, ...start });
}

/** The line that asks for a move. */
export function moveLine(turn: Turn): string {
  const { board, piece, next, level, lines, score, hold, combo, backToBack, pending, opponent } =
    turn;
  const { placements } = withoutRoutes(turn);
  const seen = { board, piece, next, level, lines, score, hold, combo, backToBack };
  return JSON.stringify({ type: "move", ...seen, pending, opponent, placements });
}

/** The line that closes a game. */
export function endLine({ lines, score, reason }: GameEnd): string {
  return JSON.stringify({ type: "end", lines, score, reason });
}

/** The placement that a program's answer names. Throws an `AgentError` for anything else. */
export function readAnswer(line: string, turn: Turn): Placement {
  const answer = parseObject(line);
  if (answer !== undefined && "placement" in answer) return placementAt(turn, answer.placement);
  throw new AgentError(
    `printed ${quote(line)} in place of an answer like {"placement":0}; ` +
      "other output belongs on standard error",
  );
}
