import assert from "node:assert/strict";
import { DEFAULT_LIMITS, type GameStart } from "../../../agents/agent.ts";
import { CLEAR, DUEL, FOUR_WIDE, SOLO } from "../../../agents/rival/layout.ts";
import { styleOf } from "../../../agents/rival/style.ts";
import { gameStart, turnOf } from "../../../agents/turn.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { USUAL_ATTACK } from "../../../engine/versus/attack.ts";

const turn = turnOf(new TurnGame({ rules: modern }));
const startOf = (name: string) => gameStart({ rules: modern, mode: { name } }, DEFAULT_LIMITS);

Deno.test("the style follows what the game is played for", () => {
  const modes = ["sprint", "dig", "endless", "marathon", "b-type", "ultra", "zen"];
  assert.deepEqual(
    modes.map((name) => styleOf(turn, startOf(name), true)),
    [CLEAR, CLEAR, SOLO, SOLO, SOLO, FOUR_WIDE, FOUR_WIDE],
  );
  assert.equal(styleOf({ ...turn, pending: 0 }, startOf("versus"), true), DUEL);
});

Deno.test("four-wide needs its weights, time, sure hands and combos that pay", () => {
  const ultra = startOf("ultra");
  const changes: Partial<GameStart>[] = [
    { coaching: true },
    { limits: { ...DEFAULT_LIMITS, misdrop: 0.01 } },
    { limits: { ...DEFAULT_LIMITS, tapGap: 30 } },
    { rules: { ...modern, attack: { ...USUAL_ATTACK, combo: [0, 1, 2] } } },
  ];
  for (const change of changes) assert.equal(styleOf(turn, { ...ultra, ...change }, true), SOLO);
  assert.equal(styleOf({ ...turn, level: 12 }, ultra, true), SOLO);
  assert.equal(styleOf(turn, ultra, false), SOLO);
});
