import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS } from "../../../../../agents/agent.ts";
import { entryOf } from "../../../../../app/player/scores/entry.ts";
import { duelScene } from "../../../../../app/ui/scene/duel_scene.ts";
import { MatchView } from "../../../../../app/ui/scene/match_view.ts";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
import { beginDuel } from "../../../../../app/ui/screens/versus/duel_screen.ts";
import { agentPlayer } from "../../../../../app/ui/seats/agent.ts";
import { PERSON } from "../../../../../app/ui/seats/person.ts";
import { raceAgainst } from "../../../../../app/ui/versus/replay_race.ts";
import { DEFAULT_SETTINGS } from "../../../../../app/player/settings.ts";
import { Match } from "../../../../../engine/match.ts";
import { parseMode } from "../../../../../engine/modes/registry.ts";
import { VERSUS } from "../../../../../engine/modes/versus.ts";
import { type Replay, replayOf, verifyReplay } from "../../../../../engine/replay/replay.ts";
import { modern, nes } from "../../../../../engine/rules/builtin.ts";
import { untimed } from "../../../../../engine/rules/untimed.ts";
import type { DuelScene, Interaction } from "../../../../../render/scene.ts";
import { keysToGoal } from "../../../../support/modes.ts";
import { person, playedBy } from "../../../../support/people.ts";
import { recorded } from "../../../../support/replays.ts";
import { eventually, FakeClock, startScreens, testAgent } from "../../../../support/screens.ts";

type Ui = ReturnType<typeof startScreens>;

const AGENT = agentPlayer({ pps: 2, limits: DEFAULT_LIMITS });

const wells = (ui: Ui) => ui.seen.scene as DuelScene & Interaction;
const figuresOf = ({ sides }: DuelScene, seat: number) =>
  Object.fromEntries(sides[seat].figures.map(({ label, value }) => [label, value]));

async function result(ui: Ui) {
  while (!wells(ui).overlay?.comparison) await ui.clock.pass(500);
  await ui.clock.pass(1000);
  return wells(ui).overlay!;
}

function startAgainst(replay: Replay): Ui {
  const { setup, plan } = raceAgainst(replay);
  return startScreens((context) => beginDuel(context, setup, plan));
}

Deno.test("an NES match shows its lead in points and tetrises, and the survivor plays on", async () => {
  const setup = { rules: nes, level: 18, seed: 5, race: true };
  const ui = startScreens((context) =>
    beginDuel(context, setup, { players: [PERSON, AGENT], firstTo: 2 })
  );
  // Pushing pieces down earns a few points, and tops out before the agent has cleared a line.
  ui.send({ type: "button", seat: 0, button: "softDrop", motion: "press" });
  while (wells(ui).sides[0].callout?.text !== "Topped out") {
    for (const motion of ["release", "press"] as const) {
      ui.send({ type: "button", seat: 0, button: "softDrop", motion });
      await ui.clock.pass(motion === "press" ? 300 : 20);
    }
  }
  assert.equal((await result(ui)).title, "tester wins");
  assert.deepEqual(ui.words, ["The match stands at 0 – 1."]);
  const [own, theirs] = [0, 1].map((seat) => figuresOf(wells(ui), seat));
  const lead = Number(theirs.Score) - Number(own.Score);
  assert.deepEqual([own.Behind, theirs.Ahead, theirs.Tetrises], [
    `${lead}`,
    `${lead}`,
    `+${(lead / 22_800).toFixed(2)}`,
  ]);
  assert.equal(wells(ui).actions[0].label, "next race");

  const [game] = ui.store.games;
  verifyReplay(game.replay);
  const { merit, winner, unfinished, list } = entryOf(game);
  assert.deepEqual([merit, winner, unfinished, list.changes], [null, "tester", false, "race"]);
  await ui.tap("y", "end");
  assert.deepEqual([wells(ui).status, wells(ui).timeline?.share], ["tester wins", 1]);
});

/** The replay of an idle person's race against an agent that needs `thinkMs` for each answer. */
async function raceAtLevel19(thinkMs: number) {
  const clock = new FakeClock();
  const quick = testAgent();
  const agent = (): Agent => ({
    name: "slow",
    choose(turn) {
      if (thinkMs === 0) return quick.choose(turn);
      return new Promise((resolve) => clock.after(thinkMs, () => resolve(quick.choose(turn))));
    },
  });
  const setup = { rules: nes, level: 19, seed: 5, race: true };
  const plan = { players: [PERSON, AGENT] as const, firstTo: 1 };
  const ui = startScreens((context) => beginDuel(context, setup, plan), { clock, agent });
  await result(ui);
  return { replay: ui.store.games[0].replay, waitedMs: clock.time };
}

Deno.test("late answers do not change how an agent plays a live race", async () => {
  assert.deepEqual((await raceAtLevel19(300)).replay, (await raceAtLevel19(0)).replay);
});

Deno.test("an agent that is slower than its pieces holds up only the start of a race", async () => {
  const { replay, waitedMs } = await raceAtLevel19(60_000);
  verifyReplay(replay);
  assert.ok(waitedMs > 60_000 && waitedMs < 90_000, `${waitedMs}`);
});

Deno.test("the status says who is ahead, and what a survivor needs", () => {
  const match = new Match({ rules: nes, level: 18, race: true });
  match.players = ["You", "Ada"];
  const status = () =>
    duelScene(new MatchView(match, () => {}), { settings: DEFAULT_SETTINGS }).status;
  assert.equal(status(), "Play until you top out");
  for (const seat of match.seats) seat.controller = { buttons: () => 0 };
  match.step();
  assert.equal(status(), undefined);
  Object.assign(match.seats[1].game, { score: 34_200 });
  assert.equal(status(), "Ada is ahead by 34200 points (1.50 tetrises)");
  Object.assign(match.seats[1].game, { phase: { kind: "over", ending: "topOut" } });
  assert.equal(status(), "You need 34201 points (1.50 tetrises) to win");
});

Deno.test("two agents race at their own pace, and the result compares their splits", async () => {
  const slow = agentPlayer({ name: "Slow", pps: 1, limits: DEFAULT_LIMITS });
  const setup = { rules: modern, mode: parseMode("sprint:20"), seed: 2, race: true };
  const ui = startScreens((context) =>
    beginDuel(context, setup, { players: [slow, AGENT], firstTo: 1 })
  );
  const { title, comparison } = await result(ui);
  assert.equal(title, "tester wins");
  assert.deepEqual(comparison!.map(({ label }) => label), [
    "Time",
    "at 10 lines",
    "Lines",
    "PPS",
  ]);
  assert.match(comparison![0].values.join(), /^-,0:\d\d\.\d\d$/);
  assert.deepEqual(comparison!.at(-1)!.values.map((pps) => Math.round(Number(pps))), [1, 2]);
});

Deno.test("a race against your best is ranked, lets you finish, and then meets the new best", async () => {
  const keys = keysToGoal("sprint");
  const ui = startScreens(newGame, {
    settings: { rules: "modern", mode: "sprint:40", name: "Ada" },
  });
  await ui.clock.pass(1600 + 1000);
  await ui.tap(...keys);
  await ui.clock.pass(1000);
  await ui.tap("escape");
  await ui.go("Versus", "Race", "Race your best");
  await eventually(ui, () => wells(ui).countdown === 3);

  await ui.clock.pass(1600 + 2000);
  keys.forEach(ui.press);
  await ui.clock.pass(5000);
  assert.match(
    wells(ui).status!,
    /^Your best is ahead by 1\.\d s · \d0 lines: 0:\d\d\.\d\d \+1\.[01]\d$/,
  );
  assert.equal((await result(ui)).title, "Your best wins");
  assert.equal(ui.words[0], "Number 2 in Sprint, 40 lines: Ada!");

  await ui.tap("enter");
  await ui.clock.pass(1600);
  await ui.tap("space", "r");
  await ui.clock.pass(1600);
  await ui.tap(...keys);
  const { title, comparison } = await result(ui);
  assert.deepEqual([title, ui.store.games.length], ["Ada wins", 3]);
  assert.match(ui.words[1], /^A new best, by/);

  await ui.tap("enter");
  await ui.clock.pass(1600);
  await ui.tap(...Array(20).fill("space"));
  assert.deepEqual((await result(ui)).comparison![0].values, ["-", comparison![0].values[0]]);
});

Deno.test("a replay is raced on its pieces, rules and mode, time after time", async () => {
  const setup = { rules: modern, mode: parseMode("dig:3"), seed: 77, game: 2 };
  const ui = startAgainst(replayOf(playedBy(setup, [await person(1, 99)])));
  for (let race = 0; race < 2; race++) {
    await ui.clock.pass(100);
    const [own, theirs] = wells(ui).sides;
    assert.deepEqual([own.well.board, own.next, theirs.name], [
      theirs.well.board,
      theirs.next,
      "Replay",
    ]);
    await ui.clock.pass(1600);
    await ui.tap(...Array(20).fill("space"));
    assert.equal((await result(ui)).title, "Replay wins");
    await ui.tap("enter");
  }
  assert.deepEqual(ui.store.games.map(({ replay }) => [replay.setup.seed, replay.setup.race]), [[
    77,
    undefined,
  ], [77, undefined]]);
});

Deno.test("a replay that was left in mid-play stops there, and holds nobody up", async () => {
  const ui = startAgainst(recorded(". D . D ."));
  await ui.clock.pass(3000);
  assert.equal(wells(ui).sides[1].callout?.text, "Stopped");
  assert.match(wells(ui).status!, /^You need 3 points/);
  await ui.tap(...Array(30).fill("space"));
  assert.equal((await result(ui)).title, "You win");
});

Deno.test("what cannot be raced is refused with its reason", async () => {
  const refusal = (setup: Match["setup"]) => () => raceAgainst(replayOf(new Match(setup)));
  assert.throws(refusal({ rules: modern, mode: VERSUS }), /has two wells/);
  assert.throws(refusal({ rules: modern, mode: parseMode("zen") }), /zen ranks nothing/);
  assert.throws(refusal({ rules: untimed(modern) }), /no clock/);
  const ui = startScreens();
  await ui.go("Versus", "Race", "Race your best");
  assert.match(ui.list.notice!, /^You have no best to race in Sprint, 40 lines/);
});
