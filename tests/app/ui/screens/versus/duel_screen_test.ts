import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS, type GameEnd } from "../../../../../agents/agent.ts";
import { playDuel } from "../../../../../agents/play_duel.ts";
import { randomAgent } from "../../../../../agents/random.ts";
import { readBoard } from "../../../../../app/formats/boards/read_board.ts";
import { beginDuel } from "../../../../../app/ui/screens/versus/duel_screen.ts";
import { beatenRungs, LADDER, rungRecords } from "../../../../../app/player/ladder.ts";
import { agentPlayer } from "../../../../../app/ui/seats/agent.ts";
import { PERSON, TWO_PEOPLE } from "../../../../../app/ui/seats/person.ts";
import { type DuelPlan, planFor } from "../../../../../app/ui/versus/plan.ts";
import { playback } from "../../../../../engine/replay/replay.ts";
import { modern } from "../../../../../engine/rules/builtin.ts";
import type { DuelScene, Interaction } from "../../../../../render/scene.ts";
import { eventually, startScreens, testAgent } from "../../../../support/screens.ts";

const SETUP = { rules: modern, seed: 4 };
const COUNT_MS = 2250;
const agentAt = (pps: number, misdrop = 0) =>
  agentPlayer({ pps, limits: { ...DEFAULT_LIMITS, misdrop } });
const against = (pps: number, firstTo = 1): DuelPlan => ({
  players: [PERSON, agentAt(pps)],
  firstTo,
});

function startDuel(plan: DuelPlan, options: Parameters<typeof startScreens>[1] = {}) {
  const ui = startScreens((context) => beginDuel(context, SETUP, plan), options);
  const duel = () => ui.seen.scene as DuelScene & Interaction;
  const squares = (seat: number) =>
    duel().sides[seat].well.board.rows.map((row) => row.toString(2)).join("").split("1").length - 1;
  /** Lets time pass, or drops pieces, until the result takes keys. */
  async function finish(key?: string) {
    while (!duel().overlay?.text) await (key ? ui.tap(key) : ui.clock.pass(500));
    await ui.clock.pass(1000);
    return duel().overlay!;
  }
  /** Waits for a screen whose code is still to be loaded. */
  async function loaded() {
    await eventually(ui, () => duel().countdown !== undefined);
  }
  return Object.assign(ui, { duel, squares, finish, loaded });
}

Deno.test("after the count, the agent plays at its pace and hears of its opponent", async () => {
  const agent = testAgent();
  const seen: unknown[] = [];
  const watching: Agent = {
    name: "tester",
    choose: (turn) => (seen.push(turn.opponent), agent.choose(turn)),
  };
  const ui = startDuel(against(2), { agent: () => watching });
  await ui.clock.pass(100);
  assert.equal(ui.duel().countdown, 3);
  await ui.clock.pass(COUNT_MS + 10_000);
  assert.deepEqual([seen.length, seen[0]], [21, { board: [], pending: 0 }]);
  assert.deepEqual([ui.duel().title, ui.duel().series], ["You v tester", {
    wins: [0, 0],
    firstTo: 1,
  }]);
});

Deno.test("a series counts wins, saves each duel once, and closes every agent", async () => {
  const ends: GameEnd["reason"][] = [];
  const agent = () => ({ ...randomAgent(), end: ({ reason }: GameEnd) => void ends.push(reason) });
  const ui = startDuel(against(4, 2), { agent });
  assert.equal((await ui.finish("space")).title, "random wins");
  for (const text of ["The match stands at 1 – 1.", "The match ends 2 – 1."]) {
    await ui.tap("enter");
    const result = await ui.finish();
    assert.deepEqual([result.title, result.text], ["You win", [text]]);
  }
  assert.deepEqual(ends, ["capped", "over", "over"]);
  assert.deepEqual(ui.store.games.map(({ replay }) => replay.setup.game), [0, 1, 2]);
  assert.deepEqual([ui.seen.openAgents, await ui.store.unfinishedGame()], [0, null]);
  await ui.tap("enter");
  assert.deepEqual(ui.duel().series?.wins, [0, 0]);
});

Deno.test("an agent that hangs never holds up the person's pieces", async () => {
  const hung: Agent = { name: "hung", choose: () => new Promise(() => {}) };
  const ui = startDuel(against(2), { agent: () => hung });
  const row = () => ui.duel().sides[0].well.piece!.cells[0][1];
  await ui.clock.pass(COUNT_MS + 100);
  const top = row();
  await ui.clock.pass(10_000);
  assert.equal(row(), top + 10);
  await ui.tap("q");
  await ui.ended;
  assert.equal(ui.seen.openAgents, 0);
});

Deno.test("a failing agent is no win, and its error is kept off the screen", async () => {
  const faults: string[] = [];
  const agent = () => ({ name: "moody", choose: () => Promise.reject(new Error("no \x1b[2J")) });
  const ui = startDuel({ ...planFor(0, 1), onFault: (fault) => faults.push(fault) }, { agent });
  const { title, text } = await ui.finish();
  assert.deepEqual([title, text], ["No contest", [
    "Pebble could not be started, so this duel does not count.",
  ]]);
  assert.match(faults[0], new RegExp(`^${LADDER[0].name} forfeits on move 1: no \\P{Cc}+$`, "u"));
  assert.ok(!(await beatenRungs(ui.store)).includes(true));
  assert.deepEqual(await ui.store.notes("ladder"), []);
});

Deno.test("each duel against a rung is counted in its record, which the ladder shows", async () => {
  const ui = startDuel(planFor(0, 3), { agent: randomAgent });
  await ui.finish("space");
  for (const record of ["1 won, 1 lost", "2 won, 1 lost"]) {
    await ui.tap("enter");
    await ui.finish();
    assert.equal(ui.words.at(-1), `Your record: ${record}.`);
  }
  assert.deepEqual((await rungRecords(ui.store))[1], { wins: 0, losses: 0 });
  await ui.tap("escape", "enter");
  await ui.go("Versus", "Ladder");
  assert.deepEqual(ui.rows.slice(0, 2).map((row) => row.slice(2, 4)), [["2", "1"], ["", ""]]);
});

Deno.test("a beaten rung is remembered, and leads to the next", async () => {
  const ui = startDuel(planFor(0, 1), { agent: randomAgent });
  await ui.finish();
  assert.equal(ui.duel().actions[0].label, `play ${LADDER[1].name}`);
  assert.deepEqual((await beatenRungs(ui.store)).slice(0, 2), [true, false]);
  await ui.tap("enter");
  assert.equal(ui.duel().sides[1].name, LADDER[1].name);
});

Deno.test("a duel that is handed over goes on as one game, and beats no rung", async () => {
  const agents = [randomAgent, testAgent, randomAgent];
  const ui = startDuel(planFor(0, 1), { agent: () => agents.shift()!() });
  await ui.tap("space", "tab", "r");
  assert.equal(ui.squares(0), 4);
  await ui.tap("p");
  assert.equal(ui.squares(0), 0);
  await ui.tap("tab");
  assert.match(ui.words[0], /will then not count for the ladder/);
  await ui.tap("enter");
  assert.equal((await ui.finish()).title, "tester wins");
  assert.deepEqual(ui.store.games.map(({ replay }) => replay.aided), [true]);
  assert.ok(!(await beatenRungs(ui.store)).includes(true));
  assert.deepEqual(await ui.store.notes("ladder"), []);
});

Deno.test("a duel that is left is saved, and one that is restarted begins its series anew", async () => {
  const ui = startDuel(against(4, 2), { agent: randomAgent });
  await ui.finish();
  await ui.tap("enter", "space", "p", "r");
  assert.deepEqual(ui.words, ["The match stands at 1 – 0, and that score will be lost."]);
  await ui.tap("enter");
  assert.deepEqual([ui.squares(0), ui.duel().series?.wins], [0, [0, 0]]);
  await ui.tap("space", "q", "enter");
  await ui.ended;
  assert.deepEqual(ui.store.games.map(({ replay }) => replay.result.over), [true, false, false]);
  assert.equal(ui.seen.openAgents, 0);
});

Deno.test("a slip onto the quit key does not end a duel that has begun", async () => {
  const ui = startDuel(against(1));
  await ui.tap("space", "q");
  assert.deepEqual([ui.seen.hasEnded, ui.duel().overlay?.title], [false, "Quit?"]);
  await ui.tap("space");
  assert.equal(ui.squares(0), 8);
});

for (const releases of [false, true]) {
  Deno.test(`two people each move their own piece (releases: ${releases})`, async () => {
    const ui = startDuel({ players: TWO_PEOPLE, firstTo: 1 }, { releases });
    const columns = () => ui.duel().sides.map(({ well }) => well.piece!.cells[0][0]);
    await ui.tap("w", "up");
    await ui.clock.pass(COUNT_MS);
    const [left, right] = columns();
    await ui.tap("a", "right", "a", "right", "right", "q", "r", "space");
    assert.deepEqual(columns(), [left - 2, right + 3]);
    assert.deepEqual(
      [0, 1].map((side) =>
        ui.duel().controls.flatMap(({ seat, key }) => seat === side && key || [])
      ),
      [
        ["a", "d", "c", "v", "s", "w", "b"],
        ["left", "right", "j", "k", "down", "up", "l"],
      ],
    );
    assert.equal((await ui.finish("up")).title, "Left wins");
  });
}

Deno.test("two watched agents play the duel of playDuel, and it is recorded", async () => {
  const player = agentAt(2, 0.2);
  const ui = startDuel({ players: [player, player], firstTo: 1, speed: 64 });
  const { title } = await ui.finish();
  const turns: string[] = [];
  const { winner } = await playDuel([testAgent(), testAgent()], SETUP, {
    ...DEFAULT_LIMITS,
    misdrop: 0.2,
  }, {
    onTurn: (placements) => void turns.push(placements.map(({ cells }) => cells).join()),
  });
  assert.equal(title, `tester ${"AB"[winner as number]} wins`);

  const match = playback(ui.store.games[0].replay);
  const locks: string[] = [];
  while (match.step()) {
    const events = match.seats.flatMap(({ events }) => events.filter((e) => e.type === "lock"));
    if (events.length === 2) locks.push(events.map(({ cells }) => cells).join());
  }
  assert.ok(turns.length > 20);
  assert.deepEqual(locks, turns);
});

Deno.test("a person takes a watched duel over, and the other agent plays on", async () => {
  const ui = startDuel({ players: [agentAt(2), agentAt(2)], firstTo: 1 });
  await ui.clock.pass(1200);
  await ui.tap("tab");
  assert.deepEqual([ui.squares(0), ui.squares(1), ui.duel().sides[0].name], [8, 8, "You"]);
  await ui.clock.pass(COUNT_MS + 1100);
  assert.deepEqual([ui.squares(0), ui.squares(1), ui.seen.openAgents], [8, 4 * 4, 1]);
});

Deno.test("a duel is replayed from its result, sought through and taken over", async () => {
  const ui = startDuel(against(1));
  await ui.tap("left");
  await ui.clock.pass(6200);
  await ui.finish("space");
  await ui.tap("y", "p", "end");
  assert.match(ui.duel().status!, /^tester wins/);
  await ui.tap("home", "right", "tab");
  await ui.loaded();
  assert.deepEqual([ui.squares(0), ui.duel().countdown], [0, 3]);
  assert.equal((await ui.finish("space")).title, "tester wins");
  const [first, second] = ui.store.games.map(({ replay }) => replay);
  assert.deepEqual([first.aided, second.aided, second.players], [false, true, ["You", "tester"]]);
});

Deno.test("a duel's replay offers a link to the left well", async () => {
  const ui = startDuel(against(1));
  await ui.finish("space");
  await ui.tap("y", "p", "5");
  assert.ok(ui.hints.includes("c: copy link"));
  await ui.tap("c");
  await eventually(ui, () => ui.seen.copied !== undefined);
  const { board } = await readBoard(ui.seen.copied!, modern);
  assert.ok(ui.squares(0) > 0);
  assert.deepEqual(board.rows, ui.duel().sides[0].well.board.rows);
});

Deno.test("a duel is reviewed from its result, from the person's side", async () => {
  const ui = startDuel(against(1));
  await ui.finish("space");
  await ui.tap("v");
  await eventually(ui, () => /Lost: \d+ rows? of attack/.test(JSON.stringify(ui.duel())));
  assert.match(JSON.stringify(ui.duel()), /Review: You/);
});
