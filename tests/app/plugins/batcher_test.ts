import assert from "node:assert/strict";
import { AgentError } from "../../../agents/agent.ts";
import { Batcher } from "../../../app/plugins/batcher.ts";
import type { Reply } from "../../../app/plugins/calls.ts";
import type { LoadedAgent } from "../../../app/plugins/load.ts";

/** An agent whose turns are texts, on a clock that only its calls move. */
function setUp(answer: (turns: string[]) => Reply[], msOf = (_turns: string[]) => 60) {
  const [calls, clock] = [[] as string[][], { ms: 0 }];
  const player: LoadedAgent = {
    name: "",
    choose: () => assert.fail("it is asked through its batches"),
    close: () => Promise.resolve(),
    cpuMs: () => Promise.resolve(clock.ms / 2),
    batching: {
      most: () => 4,
      forGame: (ask) => ({ name: "", choose: ask as never }),
      async send(turns: string[]) {
        await Promise.resolve();
        calls.push(turns);
        clock.ms += msOf(turns);
        return answer(turns);
      },
    },
  };
  const batcher = new Batcher(1000, undefined, () => clock.ms);
  /** Plays a game for each list of turns, all at once. */
  const play = (games: string[][], isWanted = () => true) =>
    Promise.all(
      games.map(() => batcher.open(isWanted)).map(async (opened, index) => {
        using game = opened;
        const agent = game.seat(player);
        await agent.cpuMs!();
        let error;
        try {
          for (const turn of games[index]) assert.equal(await agent.choose(turn as never), turn);
        } catch (cause) {
          error = (cause as Error).message;
        }
        return { error, ms: agent.waitedMs!(), cpuMs: await agent.cpuMs!() };
      }),
    );
  const warmUp = async () => {
    await play([["a"], ["b"], ["c"]]);
    calls.length = 0;
  };
  return { batcher, player, calls, play, warmUp };
}

const echo = (turns: string[]) => turns.map((value) => ({ value }));
const FOUR = [["a"], ["b"], ["bad"], ["d"]];

Deno.test("calls grow from one turn to the most, and no turn is lost", async () => {
  const { play, calls } = setUp(echo);
  const results = await play([..."abcde"].map((game) => [game + 1, game + 2]));
  assert.deepEqual(calls.map((turns) => turns.length), [1, 2, 4, 3]);
  assert.ok(results.every(({ error }) => error === undefined));
});

Deno.test("each game is charged its part of a call, and none the start-up", async () => {
  const { play, warmUp } = setUp(echo);
  assert.equal((await play([["first"]]))[0].ms, 0);
  await warmUp();
  const results = await play([["a", "a"], ["b"], ["c"]]);
  assert.deepEqual(results.map(({ ms }) => ms), [80, 20, 20]);
  assert.equal(results.reduce((sum, { cpuMs }) => sum + cpuMs, 0), 60);
});

Deno.test("a slow agent gets few turns a call, so that it keeps within a move's time", async () => {
  const { batcher, player, play, warmUp } = setUp(echo, (turns) => turns.includes("bad") ? 400 : 1);
  await warmUp();
  await play(FOUR);
  assert.equal(batcher.sizeFor(player), 2);
});

const crashes = (turns: string[]) => {
  if (turns.includes("bad")) throw new AgentError("crashed");
  return echo(turns);
};

Deno.test("a call that fails costs only the game that fails alone", async () => {
  const { play, calls, warmUp } = setUp(crashes);
  await warmUp();
  const errors = (await play(FOUR)).map(({ error }) => error);
  assert.deepEqual(errors, [undefined, undefined, "crashed", undefined]);
  assert.deepEqual(calls, [FOUR.flat(), ...FOUR]);
});

Deno.test("games that are given up are not asked for again", async () => {
  const { play, calls, warmUp } = setUp(crashes);
  await warmUp();
  await play(FOUR, () => false);
  assert.equal(calls.length, 1);
});

Deno.test("one turn's fault needs no second call", async () => {
  const { play, calls, warmUp } = setUp((turns) =>
    turns.map((value) => value === "bad" ? { fault: "illegal" } : { value })
  );
  await warmUp();
  assert.deepEqual([(await play(FOUR))[2].error, calls.length], ["illegal", 1]);
});
