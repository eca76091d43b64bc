import { fullRows } from "../../engine/board.ts";
import type { Reachable } from "../../engine/game.ts";
import type { Placement } from "../../engine/placement.ts";
import { afterLock, gameAtSpawn, type Position } from "../../engine/position.ts";
import { steer } from "../../engine/reach/inputs.ts";
import { hasAttack } from "../../engine/rules/rules.ts";
import type { EnvironmentArrays, Reward } from "./arrays.ts";

const SPIN_NUMBERS = { none: 0, mini: 1, full: 2 };

/** Writes what each action of one game would do. An illegal action gets zeros. */
export function showDetails(
  arrays: EnvironmentArrays,
  at: number,
  position: Position,
  byAction: readonly (Placement | undefined)[],
  { reward, tapGap }: { readonly reward: Reward; readonly tapGap: number },
): void {
  const { slots, info, actionCells, actionLines, actionAttack, actionReward } = arrays;
  const { actionHold, actionSpin } = arrays;
  if (hasAttack(position.rules)) {
    info.combo[at] = position.combo;
    info.backToBack[at] = Number(position.backToBack);
  }
  info.pending[at] = position.pending;
  for (
    const array of [actionCells, actionLines, actionAttack, actionReward, actionHold, actionSpin]
  ) {
    const length = array.length / arrays.size;
    array.fill(0, at * length, (at + 1) * length);
  }
  const scoreAfter = reward === "score" && byAction.length > 0
    ? rehearser(position, tapGap)
    : undefined;
  // The cartridge can leave a full row behind, which a later lock clears.
  const hasFullRow = fullRows(position.board).length > 0;
  for (let action = 0; action < byAction.length; action++) {
    const placement = byAction[action];
    if (placement === undefined) continue;
    const { cells, cleared, useHold, spin = "none" } = placement;
    const slot = at * slots + action;
    for (let i = 0; i < cells.length; i++) {
      actionCells[8 * slot + 2 * i] = cells[i][0];
      actionCells[8 * slot + 2 * i + 1] = cells[i][1];
    }
    actionHold[slot] = useHold ? 1 : 0;
    actionSpin[slot] = SPIN_NUMBERS[spin];
    const mayEarn = cleared > 0 || spin !== "none" || hasFullRow;
    if (!mayEarn && scoreAfter === undefined) continue;
    const after = mayEarn ? afterLock(position, placement) : position;
    actionLines[slot] = after.lines - position.lines;
    actionAttack[slot] = after.attack - position.attack;
    if (reward !== "win") {
      actionReward[slot] = (scoreAfter?.(placement) ?? after[reward]) - position[reward];
    }
  }
}

/**
 * Where dropping a piece earns points, only playing a placement tells the score after it. The
 * function that this gives does so, on a copy of the game.
 */
function rehearser(
  position: Position,
  tapGap: number,
): ((placement: Placement) => number) | undefined {
  const { rules } = position;
  if (rules.step !== "standard" || rules.softDropPoints + rules.hardDropPoints === 0) {
    return undefined;
  }
  const game = gameAtSpawn(position, rules);
  return (placement) => {
    const copy = game.clone();
    steer(copy, placement as Reachable, tapGap);
    return copy.score;
  };
}
