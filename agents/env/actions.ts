// What the number of an action means.
import { Button, type Buttons } from "../../engine/buttons.ts";
import { type Cell, indexOfKind, type PieceKind } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { type Drop, DROPS } from "../../engine/research/drops.ts";
import { type FrameRules, hasHalfTurn } from "../../engine/rules/rules.ts";
import { DROP_SLOTS, slotOf } from "../features/table.ts";
import type { WellLayout } from "./well.ts";

/** Whether the actions are all of a turn's placements in their order, or only the straight drops. */
export const PLACEMENT_KINDS = ["all", "drops"] as const;
export type PlacementKind = (typeof PLACEMENT_KINDS)[number];

/** Actions for all placements of one piece. Tucks and spins seldom bring it to half as many. */
const REACH_SLOTS = 128;
/** The drops of one orientation. A narrower well leaves the last ones unused. */
const COLUMNS = DROP_SLOTS / 4;

/** How many placement actions there are. Without frames, every placement is a drop. */
export function placementActions({ frames, hold }: WellLayout, kind: PlacementKind): number {
  return (frames && kind === "all" ? REACH_SLOTS : DROP_SLOTS) * (hold ? 2 : 1);
}

const DROPS_BY_SLOT = DROPS.map((drops) =>
  Array.from({ length: DROP_SLOTS }, (_, slot) => drops.find((drop) => slotOf(drop) === slot))
);

/** The drop that a legal action without hold stands for. */
export function dropInSlot(kind: PieceKind, slot: number): Drop {
  return DROPS_BY_SLOT[indexOfKind(kind)][slot]!;
}

/** The number that each outline has among its piece's orientations under `research`. */
const ORIENTATION_BY_OUTLINE = new Uint8Array(2 ** 16);
for (const { shape } of DROPS.flat()) {
  ORIENTATION_BY_OUTLINE[outlineOf(shape.cells, 0)] = shape.turn;
}

/** A piece's squares as a mask of four rows by four columns. */
function outlineOf(cells: readonly Cell[], left: number): number {
  const top = cells[0][1];
  let outline = 0;
  for (let i = 0; i < cells.length; i++) {
    outline |= 1 << 4 * (cells[i][1] - top) + cells[i][0] - left;
  }
  return outline;
}

/**
 * The placement of each action that stands for a hold, an orientation and a column. Where several
 * placements share those, it is the highest, in which a straight drop ends, and if possible no spin.
 * So some action is legal as long as the turn has any placement.
 */
export function dropsByAction(
  well: WellLayout,
  placements: readonly Placement[],
): (Placement | undefined)[] {
  const drops = new Array<Placement | undefined>(placementActions(well, "drops"));
  for (const placement of placements) {
    const { cells, useHold } = placement;
    const left = Math.min(cells[0][0], cells[1][0], cells[2][0], cells[3][0]);
    const orientation = ORIENTATION_BY_OUTLINE[outlineOf(cells, left)];
    const action = (useHold ? DROP_SLOTS : 0) + COLUMNS * orientation + left;
    const rival = drops[action];
    const rise = rival === undefined ? 1 : rival.cells[0][1] - cells[0][1];
    if (rise > 0 || rise === 0 && placement.spin === "none") drops[action] = placement;
  }
  return drops;
}

/** An action's eighth bit. The console's pause button, which has that bit in `Button`, is left out. */
const HALF_TURN_BIT = 128;

/** How many actions the buttons of these rules make. */
export function buttonActions(rules: FrameRules): number {
  if (hasHalfTurn(rules)) return 2 * HALF_TURN_BIT;
  if (rules.hold) return 2 * Button.hold;
  return 2 * (rules.hardDrop ? Button.hardDrop : Button.counterClockwise);
}

/** The buttons that each action holds. */
export const BUTTONS_BY_ACTION = Uint16Array.from(
  { length: 2 * HALF_TURN_BIT },
  (_, action): Buttons =>
    action < HALF_TURN_BIT ? action : action - HALF_TURN_BIT | Button.halfTurn,
);

/** The action that holds these buttons. */
export function actionOfButtons(buttons: Buttons): number {
  return buttons % HALF_TURN_BIT + (buttons & Button.halfTurn ? HALF_TURN_BIT : 0);
}
