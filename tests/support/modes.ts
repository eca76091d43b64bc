import { Button } from "../../engine/buttons.ts";
import { createGame } from "../../engine/create.ts";
import type { Game } from "../../engine/game.ts";
import { parseMode } from "../../engine/modes/registry.ts";
import { formatBoard } from "../../engine/notation.ts";
import { modern } from "../../engine/rules/builtin.ts";

const BUTTONS = {
  s: Button.clockwise,
  left: Button.left,
  right: Button.right,
  space: Button.hardDrop,
};

export type GameKey = keyof typeof BUTTONS;

const MOVES = [0, 1, 2, 3].flatMap((turns) =>
  [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5].map((shift): GameKey[] => [
    ...Array(turns).fill("s"),
    ...Array(Math.abs(shift)).fill(shift < 0 ? "left" : "right"),
    "space",
  ])
).sort((a, b) => a.length - b.length);

/** Short games of each ranked mode, and the title of their result. */
export const SHORT_MODES = {
  "marathon:3": "Finished!",
  "sprint:2": "Finished!",
  "ultra:1": "Time is up!",
  "dig:2": "Finished!",
  "b-type:1": "Finished!",
};

/** The keys of a plain player who reaches this mode's goal under `modern`. For a clock, one drop. */
export function keysToGoal(mode: string, seed = 1, index = 0): GameKey[] {
  if (mode.startsWith("ultra")) return ["space"];
  let game = createGame({ rules: modern, seed, game: index, mode: parseMode(mode) });
  const keys: GameKey[] = [];
  while (game.phase.kind !== "over") {
    const tries = MOVES.map((move) => ({ move, after: played(game.clone(), move) }));
    const best = tries.reduce((a, b) => messOf(b.after) < messOf(a.after) ? b : a);
    keys.push(...best.move);
    game = best.after;
  }
  if (!game.goal) throw new Error(`the plain player loses ${mode} with seed ${seed}`);
  return keys;
}

function played(game: Game, keys: readonly GameKey[]): Game {
  for (const key of keys) game.step(BUTTONS[key]), game.step(Button.none);
  return game;
}

function messOf(game: Game): number {
  const rows = formatBoard(game.board);
  const columns = [...Array(10).keys()]
    .map((x) => rows.map((row) => row[x]).join("").replace(/^\.+/, ""));
  const holes = columns.join("").split(".").length - 1;
  const steps = columns.slice(1).map(({ length }, x) => Math.abs(length - columns[x].length));
  return 3 * columns.join("").length + 4 * holes + steps.reduce((a, b) => a + b);
}
