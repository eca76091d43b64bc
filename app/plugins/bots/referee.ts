import { AgentError, type GameStart, type Turn } from "../../../agents/agent.ts";
import { positionOf } from "../../../agents/turn.ts";
import { quote } from "../../../engine/errors.ts";
import { type Cell, sameCells } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import { placementsOf } from "../../../engine/position.ts";
import { firstLevelOf } from "../../../engine/rules/rules.ts";
import { type BotMove, cellsOfMove, movesAmong } from "./messages.ts";

/** A placement to play, and the bot's move that it is. A stand-in is none of its moves. */
export interface Ruling {
  readonly placement: Placement;
  readonly move?: BotMove;
}

/**
 * The placement for a bot's suggestions, which come best first. Throws an `AgentError` if none of
 * them is legal. The protocol does not tell of gravity, so a move that only gravity rules out is no
 * fault: the nearest placement stands in for it.
 */
export function ruleOn(suggested: readonly unknown[], turn: Turn, game: GameStart): Ruling {
  const moves = movesAmong(suggested);
  const found = findMove(moves, turn.placements, turn);
  if (found !== undefined) return found;

  const position = positionOf(turn, game.rules);
  const fromSpawn = placementsOf(position, game.limits.tapGap);
  if (findMove(moves, fromSpawn, turn) !== undefined) {
    throw new AgentError("suggested a place that the piece has fallen past");
  }
  const atEase = placementsOf({ ...position, level: firstLevelOf(game.rules) });
  const wanted = findMove(moves, atEase, turn)?.placement;
  if (wanted !== undefined) return { placement: nearest(wanted, turn.placements) };
  if (suggested.length === 0) throw new AgentError("suggested no move");
  const first = moves[0]?.location ?? suggested[0];
  throw new AgentError(`suggested only illegal moves, such as ${quote(first)}`);
}

/** Bots differ in what they call a spin, so if no move matches with its spin, the cells will do. */
function findMove(
  moves: readonly BotMove[],
  placements: readonly Placement[],
  { stack }: Turn,
): Ruling | undefined {
  const matches = moves.flatMap((move) => {
    const cells = cellsOfMove(move, stack.height);
    return placements.filter((placement) => sameCells(placement.cells, cells))
      // To a bot, placing the kind of piece that falls is never a hold.
      .sort((a, b) => Number(a.useHold ?? false) - Number(b.useHold ?? false))
      .map((placement) => ({ placement, move }));
  });
  return matches.find(({ placement, move }) => (placement.spin ?? "none") === move.spin) ??
    matches[0];
}

function nearest(wanted: Placement, placements: readonly Placement[]): Placement {
  const samePiece = placements.filter(({ useHold }) => useHold === wanted.useHold);
  const gap = ({ cells }: Placement): number => distance(cells, wanted.cells);
  return (samePiece.length > 0 ? samePiece : placements).reduce((a, b) => gap(b) < gap(a) ? b : a);
}

function distance(a: readonly Cell[], b: readonly Cell[]): number {
  return a.reduce((sum, [x, y], i) => sum + Math.abs(x - b[i][0]) + Math.abs(y - b[i][1]), 0);
}
