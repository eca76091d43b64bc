import assert from "node:assert/strict";
import type { Agent } from "../../../agents/agent.ts";
import { builtInAgent } from "../../../agents/built_in.ts";
import { Environment } from "../../../agents/env/environment.ts";
import { playDuel } from "../../../agents/play_duel.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { classic, modern } from "../../../engine/rules/builtin.ts";

const DUEL = { rules: modern, mode: VERSUS, seed: 3 };

/** Plays low, and so soon loses. */
const LOW: Agent = {
  name: "low",
  choose: ({ placements }) => placements.reduce((a, b) => b.cells[0][1] > a.cells[0][1] ? b : a),
};

/** Plays as `LOW` does in every game, and needs details. */
function stepLow(env: Environment) {
  const { mask, actionCells } = env.arrays;
  env.step(Array.from({ length: env.size }, (_, at) => {
    const top = (action: number) => actionCells[8 * (at * env.actions + action) + 1];
    const legal = [...Array(env.actions).keys()].filter((a) => mask[at * env.actions + a]);
    return legal.reduce((a, b) => top(b) > top(a) ? b : a, 0);
  }));
}

Deno.test("in either seat, a learner plays the duel of playDuel", async () => {
  for (
    const [name, seat, outcome] of [["dt10", 0, -1], ["dt10", 1, -1], ["random", 1, 1]] as const
  ) {
    const agent = await builtInAgent(name);
    const { sides } = await playDuel(seat === 0 ? [LOW, agent] : [agent, LOW], {
      ...DUEL,
      game: 2,
    });
    const env = new Environment({ ...DUEL, seat }, { opponent: [agent], details: true });
    const { info, rewards, terminated } = env.arrays;
    env.reset({ game: 2 });
    while (!terminated[0]) {
      assert.equal(rewards[0], 0);
      stepLow(env);
    }
    const { pieces, score, attack } = sides[seat];
    assert.deepEqual([info.pieces[0], info.score[0], info.attack[0]], [pieces, score, attack]);
    assert.deepEqual([rewards[0], info.goal[0]], [outcome, Number(outcome === 1)]);
  }
});

Deno.test("in self-play, neighbours see each other, and end and start again together", () => {
  const env = new Environment(DUEL, {
    size: 4,
    opponent: "self",
    observation: "board",
    illegal: "end",
  });
  const { info, rewards, terminated, board, opponentBoard } = env.arrays;
  env.reset({ game: 5 });
  assert.deepEqual([...info.game], [5, 5, 6, 6]);
  env.step([0, 1, 2, 3]);
  assert.notDeepEqual(board.slice(0, 200), board.slice(200, 400));
  assert.deepEqual(opponentBoard.slice(0, 200), board.slice(200, 400));
  env.step([0, 255, 0, 0]);
  assert.deepEqual([...rewards, ...terminated], [1, -1, 0, 0, 1, 1, 0, 0]);
  env.restore(env.save());
  assert.deepEqual([...info.outcome, ...terminated], [1, -1, 0, 0, 1, 1, 0, 0]);
  env.step([0, 0, 0, 0]);
  assert.deepEqual([...info.game, ...info.pieces], [7, 7, 6, 6, 0, 0, 3, 3]);
  assert.throws(() => env.reset({ mask: [true, false, true, true] }), /same for 0 and 1/);
});

Deno.test("a saved duel goes on as the original does, with its garbage and its opponent's dice", async () => {
  for (const name of ["dt10", "random"]) {
    const [env, copy] = await Promise.all(
      [0, 1].map(async () =>
        new Environment(DUEL, { opponent: [await builtInAgent(name)], details: true })
      ),
    );
    env.reset();
    let pending = 0;
    for (let step = 0; step < 150; step++) {
      copy.restore(JSON.parse(JSON.stringify(env.save())));
      for (const each of [env, copy]) stepLow(each);
      assert.deepEqual(copy.arrays.bytes, env.arrays.bytes);
      pending += env.arrays.info.pending[0];
    }
    assert.ok(name === "random" || pending > 0);
  }
});

Deno.test("a duel that cannot be played is refused by name", () => {
  const refused: [ConstructorParameters<typeof Environment>, RegExp][] = [
    [[DUEL, { opponent: "self" }], /even number, not 1/],
    [[DUEL, { opponent: [LOW], size: 2 }], /each of the 2 games/],
    [[DUEL, { opponent: [LOW], actions: "buttons" }], /by placements/],
    [[{ ...DUEL, rules: classic }, { opponent: [LOW] }], /rules with garbage/],
    [[{ rules: modern }, { opponent: [LOW] }], /needs the mode "versus"/],
    [[{ rules: modern }, { reward: "win" }], /is for duels/],
  ];
  for (const [given, message] of refused) {
    assert.throws(() => new Environment(...given), { name: "InputError", message });
  }
});
