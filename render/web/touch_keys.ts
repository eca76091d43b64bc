import type { Action, Control, GameButton, Scene } from "../scene.ts";

/** The buttons for a scene: the game's under each thumb, in rows, and the actions. */
export interface TouchKeys {
  readonly left: readonly (readonly Control[])[];
  readonly right: readonly (readonly Control[])[];
  readonly actions: readonly Action[];
}

const LEFT_THUMB: GameButton[][] = [["left", "right"], ["softDrop", "undo"]];
const RIGHT_THUMB: GameButton[][] = [["counterClockwise", "clockwise"], [
  "hold",
  "halfTurn",
  "hardDrop",
]];

/** Sorts what can be done in a scene into buttons. Of two with one label, the first stays. */
export function touchKeysOf({ controls, actions }: Scene): TouchKeys {
  const thumb = (rows: GameButton[][]): Control[][] =>
    rows.map((row) => row.flatMap((name) => controls.find(({ button }) => button === name) ?? []));
  const distinct = actions.filter(({ label }, i) =>
    actions.findIndex((other) => other.label === label) === i
  );
  return { left: thumb(LEFT_THUMB), right: thumb(RIGHT_THUMB), actions: distinct };
}

/** The scene without the hints that have become buttons. */
export function withoutHints(scene: Scene): Scene {
  return { ...scene, actions: [], controls: [] };
}
