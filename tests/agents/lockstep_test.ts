import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS } from "../../agents/agent.ts";
import { builtInAgent } from "../../agents/built_in.ts";
import { inTurns, Lockstep } from "../../agents/lockstep.ts";
import { playDuel } from "../../agents/play_duel.ts";
import { Match } from "../../engine/match.ts";
import { VERSUS } from "../../engine/modes/versus.ts";
import { replayOf, verifyReplay } from "../../engine/replay/replay.ts";
import { modern } from "../../engine/rules/builtin.ts";

const pairOf = async (a: string, b: string) =>
  [await builtInAgent(a, a === "rival" ? { effort: 0 } : {}), await builtInAgent(b)] as const;
const spot = (cells: readonly unknown[]) => cells.map(String).sort().join(" ");

/** Acts a duel out, and gives each turn's two locks with its outcome. */
async function actOut(match: Match, agents: readonly [Agent, Agent], limits = DEFAULT_LIMITS) {
  let ready = () => {};
  const lockstep = new Lockstep(match, agents, limits, 2, () => ready());
  const turns: string[][] = [];
  while (lockstep.outcome === undefined) {
    if (!match.step()) await new Promise<void>((resolve) => ready = resolve);
    else {
      const locks = match.seats.flatMap(({ events }) => events.filter((e) => e.type === "lock"));
      if (locks.length === 2) turns.push(locks.map(({ cells }) => spot(cells)));
    }
  }
  return { turns, outcome: lockstep.outcome };
}

Deno.test("a match in lockstep is the duel of playDuel, placement for placement", async () => {
  let garbage = 0;
  for (let game = 0; game < 12; game++) {
    const names: [string, string] = game % 3 === 0 ? ["random", "random"] : ["rival", "lee"];
    const setup = { rules: modern, seed: 7, game, level: game % 4 === 3 ? 14 : 1 };
    const limits = { ...DEFAULT_LIMITS, misdrop: 0.2, tapGap: 2 + game % 5 };
    const turns: string[][] = [];
    const outcome = await playDuel(await pairOf(...names), setup, limits, {
      onTurn: (placements) => void turns.push(placements.map(({ cells }) => spot(cells))),
    });
    const match = new Match(inTurns({ ...setup, mode: VERSUS }));
    assert.deepEqual(await actOut(match, await pairOf(...names), limits), { turns, outcome });
    assert.equal(match.winner, outcome.winner);
    assert.deepEqual(verifyReplay(replayOf(match)).board, match.game.board);
    garbage += match.game.sent;
  }
  assert.ok(garbage > 20);
});

Deno.test("a forfeit ends a match in lockstep after the turns before it, at the pace", async () => {
  const [sound, inner] = await pairOf("lee", "lee");
  let moves = 0;
  const failing: Agent = {
    name: "failing",
    choose: (turn) => ++moves > 4 ? Promise.reject(new Error("no more")) : inner.choose(turn),
  };
  const match = new Match(inTurns({ rules: modern, mode: VERSUS }));
  const { turns, outcome } = await actOut(match, [failing, sound]);
  assert.deepEqual([turns.length, outcome.winner, outcome.sides[0].error], [4, 1, "no more"]);
  assert.equal(match.game.frame, 4 * 30);
});
