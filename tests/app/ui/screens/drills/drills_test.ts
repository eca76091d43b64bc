import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import type { Agent } from "../../../../../agents/agent.ts";
import { builtInAgent } from "../../../../../agents/built_in.ts";
import { keyOf } from "../../../../../app/player/drills/exercise.ts";
import { allTargets } from "../../../../../app/player/drills/finesse.ts";
import { CARDS } from "../../../../../app/player/drills/mistakes.ts";
import { RATINGS } from "../../../../../app/player/drills/rating.ts";
import { STOCK } from "../../../../../app/player/drills/tactics.ts";
import { sameCells } from "../../../../../engine/piece.ts";
import { modern } from "../../../../../engine/rules/builtin.ts";
import { partsOf } from "../../../../../render/layout/blocks.ts";
import type { ComparisonScene } from "../../../../../render/scene.ts";
import { recorded } from "../../../../support/replays.ts";
import { eventually, FakeStore, startScreens, testAgent } from "../../../../support/screens.ts";

type Ui = ReturnType<typeof startScreens>;

const KEYS = {
  ...{ left: "left", right: "right", dasLeft: "[", dasRight: "]" },
  ...{ clockwise: "x", counterClockwise: "z", halfTurn: "f" },
};

const shows = (ui: Ui, kind: string) => eventually(ui, () => ui.seen.scene.kind === kind);
const verdict = (ui: Ui) => (ui.seen.scene as ComparisonScene).panels.map(({ title }) => title);
const panel = ({ game: { panels } }: Ui) =>
  [panels![0].title, ...panels![0].text!.map((line) => partsOf(line).text)].join(" ");

async function drill(name: string, options: Parameters<typeof startScreens>[1] = {}) {
  const ui = startScreens(undefined, options);
  await ui.go("Practice", name);
  return ui;
}

async function end(ui: Ui) {
  ui.send({ type: "quit" });
  await ui.ended;
  assert.equal(ui.seen.openAgents, 0);
}

async function storeWithGame() {
  const store = new FakeStore();
  await store.saveGame({ replay: recorded("H . ".repeat(30), modern) });
  return store;
}

/** Under these rules a flat I at the right wall clears the line, and nothing else is good. */
async function storeWithTactic() {
  const store = new FakeStore();
  const best = { cells: [[6, 19], [7, 19], [8, 19], [9, 19]] as const, cleared: 1 };
  const exercise = {
    ...{ rules: "modern", mode: "endless", board: ["######...."], pieces: "IOO", hold: null },
    ...{ level: 1, lines: 0, combo: 0, backToBack: false, pending: 0, tapGap: 5, best },
  };
  await STOCK.write(store, [[keyOf(exercise), { exercise, theme: "dig", rating: 800 }]]);
  return store;
}

/** The store of a player who has been through the tactics that a newcomer gets. */
async function pastStarters(store = new FakeStore()) {
  await RATINGS.write(store, [["modern", [800]]]);
  return store;
}

/** An agent that never answers, and so finds no tactic. */
const silent = () => ({ ...testAgent(), rate: () => new Promise<number[]>(() => {}) });

Deno.test("a stored tactic is asked at once, and a right answer raises the rating for good", async () => {
  const ui = await drill("Tactics", { store: await storeWithTactic(), agent: silent });
  assert.deepEqual([ui.game.title, ui.figure("Rating")], ["Modern tactics", 800]);
  await ui.tap("right", "right", "right", "space");
  assert.deepEqual(verdict(ui), ["Your move: best", "Rating 848 (+48)"]);
  await ui.tap("space", "escape");
  assert.equal(ui.list.title, "Practice");
  await ui.go("Tactics");
  assert.match(String(ui.list.text), /to find the next tactic/);
  assert.deepEqual(await ui.store.notes("ratings"), [["modern", "[848]"]]);
  await end(ui);
});

Deno.test("only the first answer counts, and asking for the answer is a miss", async () => {
  const ui = await drill("Tactics", { store: await storeWithTactic(), agent: silent });
  await ui.tap("?");
  assert.deepEqual([ui.figure("Rating"), ui.game.well.marks![0].cells[0]], [752, [6, 19]]);
  await ui.tap("right", "right", "right", "space");
  assert.deepEqual(verdict(ui), ["Your move: best", "Rating 752 (-48)"]);
  await end(ui);
});

Deno.test("a newcomer's tactics need no search, and one that was answered does not return", async () => {
  const ui = await drill("Tactics", { agent: silent });
  const boards = new Set();
  for (let sitting = 0; sitting < 3; sitting++) {
    boards.add(String(ui.game.well.board.rows));
    await ui.tap("?", "escape");
    await ui.go("Tactics");
  }
  assert.deepEqual([boards.size, (await STOCK.read(ui.store)).size], [3, 17]);
  await end(ui);
});

Deno.test("tactics are found while the player thinks, and never run out", async () => {
  // An agent that takes its time lets the test end before the stock is full.
  const agent = (quick = testAgent()): Agent => ({
    ...quick,
    rate: async (turn) => (await setImmediate(), quick.rate!(turn)),
  });
  const ui = await drill("Tactics", { store: await pastStarters(), agent: () => agent() });
  const boards = new Set();
  for (let asked = 0; asked < 3; asked++) {
    await shows(ui, "game");
    boards.add(String(ui.game.well.board.rows));
    await ui.tap("space");
    await shows(ui, "comparison");
    await ui.tap("enter");
  }
  assert.equal(boards.size, 3);
  await end(ui);
});

Deno.test("a stored game's mistakes come back, and the same move is graded as one again", async () => {
  const ui = await drill("Your mistakes", { store: await storeWithGame() });
  await shows(ui, "game");
  assert.match(panel(ui), /^From your game Modern, move \d+\./);
  const { board } = ui.game.well;
  await ui.tap("space");
  await shows(ui, "comparison");
  assert.match(verdict(ui).join(), /: (mistake|blunder),It will come back soon$/);
  const advised = (ui.seen.scene as ComparisonScene).wells[1].well.piece!.cells;
  await ui.tap("r");
  assert.deepEqual([ui.game.well.board, ui.game.well.marks![0].cells], [board, advised]);
  await ui.tap("enter");
  assert.notDeepEqual(ui.game.well.board, board);
  await end(ui);
  const cards = [...(await CARDS.read(ui.store)).values()];
  assert.deepEqual(cards.flatMap(({ askedAt }) => askedAt ?? []), [1]);
});

Deno.test("with no game, or a coach that fails, the drill says so", async () => {
  const empty = await drill("Your mistakes");
  assert.match(String(empty.list.text), /^No mistakes yet/);
  const agent = () => ({ ...testAgent(), rate: () => Promise.reject(new Error("out of order")) });
  for (const name of ["Your mistakes", "Tactics"]) {
    const ui = await drill(name, { store: await pastStarters(await storeWithGame()), agent });
    await eventually(ui, () => partsOf(ui.list.text![0]).text === "The coach failed: out of order");
    await end(ui);
  }
});

Deno.test("finesse deals a piece again after a fault, and every target yields to its keys", async () => {
  const ui = await drill("Finesse");
  const targets = allTargets();
  const target = () => targets.find(({ cells }) => sameCells(cells, ui.game.well.marks![0].cells))!;
  const play = async (...extra: string[]) => {
    await ui.tap(...extra, ...target().keys.map((key) => KEYS[key]), "space");
    await ui.clock.pass(1000);
  };
  const first = target();
  await play("left", "right");
  assert.match(panel(ui), /^2 keys too many Needed: .+\. You pressed: left, right/);
  assert.equal(target(), first);
  await play();
  for (let streak = 1; streak <= 40; streak++) {
    await play();
    assert.equal(ui.figure("Streak"), streak, panel(ui));
  }
  assert.equal(ui.game.figures.at(-1)!.value, "40 of 41");
  const skipped = target();
  await ui.tap("?", "enter");
  assert.notEqual(target(), skipped);
  assert.deepEqual([ui.game.panels![0].title, ui.game.figures.at(-1)!.value], [
    "Target",
    "40 of 42",
  ]);
  await end(ui);
});

Deno.test("a store that fails is named, and the drill goes on", async () => {
  const ui = await drill("Finesse");
  ui.store.warning = "the disk is full";
  await ui.tap("?");
  assert.deepEqual([ui.game.notice, ui.game.panels![0].title], [
    "The disk is full",
    "The right keys",
  ]);
  await end(ui);
});

Deno.test("trends show stored games, gain their accuracy, and plot the chosen row", async () => {
  const store = new FakeStore();
  const spread = "L . L . L . H . H . R . R . R . R . H . ".repeat(30);
  for (const seed of [1, 2]) await store.saveGame({ replay: recorded(spread, modern, seed) });
  const ui = startScreens(undefined, { store });
  await ui.go("Progress", "Trends");
  await eventually(ui, () => ui.rows.some(([label]) => label === "Accuracy"));
  assert.equal(ui.list.title, "Trends: Modern");
  assert.deepEqual(ui.list.plot!.values, store.games.map(({ replay }) => replay.result.score));
  await ui.tap("down", "p");
  assert.match(ui.list.plot!.caption!, /^PPS by day, 2026-01-1\d$/);
  await ui.tap("enter");
  assert.match(ui.game.title, /^Replay/);
  await end(ui);

  for (const gestures of [false, true]) {
    const ui = startScreens(undefined, { store, gestures });
    await ui.go("Progress", "Trends");
    await eventually(ui, () => ui.rows.some(([label]) => label === "PPS"));
    assert.equal(ui.rows.some(([label]) => label === "Finesse"), !gestures);
    await end(ui);
  }
});

Deno.test("a wrong answer is held against the tactic's, even if the quick coach likes it", async () => {
  const rate: Agent["rate"] = ({ board, placements }) =>
    board.at(-1) === "######...." ? placements.map(() => 0) : silent().rate();
  const agent = () => ({ ...testAgent(), rate });
  const ui = await drill("Tactics", { store: await storeWithTactic(), agent });
  await ui.tap("space");
  await shows(ui, "comparison");
  const [{ title, text }] = (ui.seen.scene as ComparisonScene).panels;
  assert.equal(title, "Your move: inaccuracy");
  assert.match(String(text![0]), /^It misses a perfect clear/);
  await end(ui);
});

Deno.test("even a newcomer who misses them all soon meets a T-spin, which has no hold", async () => {
  const rival = await builtInAgent("rival", { effort: 300 });
  // It rates only the answer, which has no hold, and so finds no more tactics.
  const rate: Agent["rate"] = (turn) => "hold" in turn ? silent().rate() : rival.rate!(turn);
  const start: Agent["start"] = (game) => {
    assert.equal(game.rules, modern, "the coach cannot play rules without hold");
    return rival.start?.(game);
  };
  const ui = await drill("Tactics", { agent: () => ({ ...testAgent(), start, rate }) });
  for (let asked = 0; asked < 5 && !panel(ui).includes("Spin the T"); asked++) {
    await ui.tap("?", "enter");
  }
  assert.match(panel(ui), /Spin the T/);
  await ui.tap("c");
  assert.equal(ui.game.well.piece!.kind, "T");
  await ui.tap("space");
  await shows(ui, "comparison");
  assert.match(
    String((ui.seen.scene as ComparisonScene).panels[0].text![0]),
    /^It misses a T-spin/,
  );
  await end(ui);
});
