import * as v from "valibot";
import { dropped } from "../../../engine/board.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { type FinesseKey, finessePaths } from "../../../engine/figures/finesse.ts";
import { type Cell, cellsOf, type PieceKind } from "../../../engine/piece.ts";
import type { Random } from "../../../engine/random.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { sum } from "../../../engine/sum.ts";
import { COUNT, Notebook } from "../notebook.ts";

/** Hold would only dodge the target. */
export const FINESSE_RULES: FrameRules = { ...modern, hold: false, previews: 0 };

/**
 * A missed target must be repeated without a fault: this many times for each miss, up to a limit.
 */
const OWED = { aFault: 2, most: 6 };
/** For each repeat that is still due, a target is drawn as often as this many ordinary ones. */
const WEIGHT_OF_OWED = 15;

/** A place on the floor of an empty well, and the fewest keys that bring a piece there. */
export interface Target {
  /** Its piece, its quarter turns clockwise and its leftmost column from 0, such as `T 1 4`. */
  readonly id: string;
  readonly kind: PieceKind;
  readonly cells: readonly Cell[];
  readonly keys: readonly FinesseKey[];
}

/** The targets that have been missed, each with the clean tries that it is still owed. */
export type Owed = Readonly<Record<string, number>>;

export const OWED_TRIES = new Notebook<Owed>("finesse", v.record(v.string(), COUNT));

/** Every shape of every piece, in every column. */
export function allTargets(): Target[] {
  const board = emptyBoardFor(FINESSE_RULES);
  return Array.from(finessePaths(FINESSE_RULES).values(), ({ piece, keys }) => {
    const { kind, turn, left } = piece.shape;
    const cells = cellsOf(dropped(board, piece));
    return { id: `${kind} ${turn} ${piece.x + left}`, kind, cells, keys };
  });
}

/** Any target but the last. Those that have been missed come more often. */
export function nextTarget(
  targets: readonly Target[],
  owed: Owed,
  random: Random,
  last?: Target,
): Target {
  const weights = targets.map(({ id }) =>
    id === last?.id ? 0 : 1 + WEIGHT_OF_OWED * Math.min(owed[id] ?? 0, OWED.most)
  );
  let rest = random.below(sum(weights));
  return targets[weights.findIndex((weight) => (rest -= weight) < 0)];
}

/** What is owed after the first try at a target. */
export function owedAfter(owed: Owed, { id }: Target, isClean: boolean): Owed {
  const { [id]: before = 0, ...others } = owed;
  const tries = Math.min(isClean ? before - 1 : before + OWED.aFault, OWED.most);
  return tries > 0 ? { ...others, [id]: tries } : others;
}
