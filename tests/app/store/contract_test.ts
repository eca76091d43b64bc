// What every store does, on disk and in a browser.
import assert from "node:assert/strict";
import { Match, scripted } from "../../../engine/match.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { parseFrames } from "../../../engine/notation.ts";
import { replayOf } from "../../../engine/replay/replay.ts";
import { parseMode } from "../../../engine/modes/registry.ts";
import { classic, modern } from "../../../engine/rules/builtin.ts";
import { gapText } from "../../../app/player/scores/result.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../../app/player/settings.ts";
import type { Store } from "../../../app/player/store.ts";
import { keysIn, memoryStorage } from "../../../app/web/page/browser_storage.ts";
import { browserStore } from "../../../app/web/page/browser_store.ts";
import { recorded, scoring } from "../../support/replays.ts";
import { needsDisk, UNAIDED, withStore } from "./support.ts";

const finished = () => recorded("H . ".repeat(50));

function test(
  name: string,
  body: (store: Store, replayCount: () => number) => Promise<void>,
) {
  const clock = (time = Date.UTC(2026, 0)) => () => new Date(time += 1000);
  Deno.test(
    `on disk, ${name}`,
    needsDisk,
    () =>
      withStore(
        (store, paths) => body(store, () => [...Deno.readDirSync(paths.replays)].length),
        clock(),
      ),
  );
  Deno.test(`in a browser, ${name}`, () => {
    const storage = memoryStorage();
    return body(browserStore(storage, clock()), () => keysIn(storage, "stackwell.replay.").length);
  });
}

test("the top ten is by score, and of equal scores the earlier first", async (store) => {
  const ranks = [];
  for (const [index, points] of [5, 9, 5, 1, 2, 3, 4, 6, 7, 8, 1].entries()) {
    ranks.push((await store.saveGame({ replay: scoring(points), name: `p${index}` })).rank);
  }
  assert.deepEqual(ranks, [1, 1, 3, 4, 4, 4, 4, 2, 2, 2, 11]);
  const top = await store.topScores(UNAIDED);
  assert.deepEqual(top.map(({ score }) => score), [9, 8, 7, 6, 5, 5, 4, 3, 2, 1]);
  assert.deepEqual([top[4].name, top[5].name, top[9].name], ["p0", "p2", "p3"]);
  assert.deepEqual((await store.recentGames()).slice(0, 2).map(({ rank }) => rank), [11, 2]);
});

test("aided games and changed rules are ranked apart", async (store) => {
  await store.saveGame({ replay: recorded("H", { ...classic, wallKick: true }) });
  await store.saveGame({ replay: { ...scoring(9), aided: true } });
  await store.saveGame({ replay: recorded("H", modern) });
  assert.equal((await store.saveGame({ replay: scoring(1) })).rank, 1);
  assert.deepEqual(await store.scoreLists(), [
    UNAIDED,
    { ...UNAIDED, rules: "modern" },
    { ...UNAIDED, aided: true },
    { ...UNAIDED, changes: "wallKick: true" },
  ]);
});

test("games that an agent played alone rank apart from coached people's", async (store) => {
  const aided = (points: number) => ({ ...scoring(points), aided: true });
  const { id, list } = await store.saveGame({ replay: aided(9), name: "ace", byAgent: true });
  assert.equal((await store.saveGame({ replay: aided(1) })).rank, 1);
  assert.deepEqual(list, { ...UNAIDED, changes: "agent alone", aided: true });
  assert.deepEqual((await store.topScores(list)).map((score) => score.id), [id]);
});

test("a duel is listed under both its players, and leaves the last name alone", async (store) => {
  const match = new Match({ rules: modern, seed: 1, mode: VERSUS });
  match.players = ["Ada", "Brick"];
  await store.saveGame({ replay: replayOf(match), name: "Ada" });
  const [{ name }] = await store.recentGames();
  assert.deepEqual([name, await store.lastName()], ["Ada v Brick", "Ada"]);
});

test("a game is named afterwards, and the next one takes that name", async (store) => {
  const { id, name } = await store.saveGame({ replay: scoring(2) });
  assert.equal(name, "");
  await store.nameScore(id, " 李's'); --\x1b[2J\x9b ");
  assert.equal(await store.lastName(), "李's'); --[2J");
  await store.saveGame({ replay: { ...scoring(3), aided: true }, name: "ace", byAgent: true });
  await store.saveGame({ replay: scoring(1) });
  const names = (await store.topScores(UNAIDED)).map((score) => score.name);
  assert.deepEqual(names, ["李's'); --[2J", "李's'); --[2J"]);
});

test("a continued game replaces its entry, once", async (store) => {
  await store.saveGame({ replay: scoring(3), name: "Ada" });
  await store.saveGame({ replay: scoring(1), name: "Bo", abandoned: true });
  const { id, replay } = (await store.unfinishedGame())!;
  assert.deepEqual(replay, scoring(3));
  assert.deepEqual((await store.recentGames()).map((game) => game.unfinished), [false, true]);

  const finished = recorded("H . ".repeat(50));
  const saved = await store.saveGame({ replay: finished, continues: id });
  assert.equal(saved.name, "Ada");
  assert.equal(await store.unfinishedGame(), null);
  assert.deepEqual(await store.lastReplay(), finished);
  const scores = (await store.topScores(UNAIDED)).map(({ score }) => score);
  assert.deepEqual(scores, [finished.result.score, 1]);
});

test(
  "a game that goes on in two windows keeps one entry: the better",
  async (store, replayCount) => {
    const { id } = await store.saveGame({ replay: scoring(1) });
    const outcomes = [];
    for (const [points, abandoned] of [[5, false], [3, true], [7, true], [7, false]] as const) {
      const saved = await store.saveGame({ replay: scoring(points), continues: id, abandoned });
      outcomes.push([saved.id, saved.score, /saved before/.test(saved.warning ?? "")]);
    }
    assert.deepEqual(outcomes, [[id, 5, false], [id, 5, true], [id, 7, false], [id, 7, true]]);
    assert.equal((await store.topScores(UNAIDED)).length, 1);
    assert.deepEqual(await store.replayOf(id), scoring(7));
    assert.equal(replayCount(), 1);
  },
);

test("help in one window does not cost the game that was finished in another", async (store) => {
  const { id } = await store.saveGame({ replay: scoring(1), abandoned: true });
  await store.saveGame({ replay: { ...scoring(9), aided: true }, continues: id });
  assert.deepEqual(await store.scoreLists(), [UNAIDED]);
});

test("a game that was saved while it ran does not hide one left earlier", async (store) => {
  const left = await store.saveGame({ replay: scoring(1) });
  const { id } = await store.saveGame({ replay: scoring(2), running: true });
  await store.saveGame({ replay: scoring(3), continues: id, abandoned: true });
  assert.equal((await store.unfinishedGame())?.id, left.id);
});

test("a stray key names one game, and not those after it", async (store) => {
  const { id } = await store.saveGame({ replay: scoring(2), name: "Ada" });
  const later = [];
  for (const name of ["r", "rrr", "q", "李"]) {
    await store.nameScore(id, name);
    later.push((await store.saveGame({ replay: scoring(1) })).name);
  }
  assert.deepEqual(later, ["Ada", "Ada", "Ada", "李"]);
});

test("puzzle progress is kept for each pack", async (store) => {
  for (const id of ["a", "b", "a"]) await store.markSolved("one", id);
  assert.deepEqual(await store.solvedPuzzles("one"), ["a", "b"]);
  assert.deepEqual(await store.solvedPuzzles("two"), []);
});

test("notes are kept by book and key, and can be removed", async (store) => {
  await store.keepNotes("a", [["x", "1"], ["y/z", "2"], ["gone", "3"]]);
  await store.keepNotes("ab", [["x", "4"]]);
  await store.keepNotes("a", [["x", "5"], ["gone", null]]);
  assert.deepEqual((await store.notes("a")).sort(), [["x", "5"], ["y/z", "2"]]);
  assert.deepEqual([await store.notes("ab"), await store.notes("name")], [[["x", "4"]], []]);
});

test("the history holds a person's unaided games, with the figures that suit each", async (store) => {
  const dropped = recorded("L . R . H . ".repeat(30), modern);
  await store.saveGame({ replay: dropped });
  await store.saveGame({ replay: { ...dropped, aided: true } });
  await store.saveGame({ replay: dropped, byAgent: true });
  await store.saveGame({ replay: scoring(3) });
  const [first, second, ...others] = await store.history();
  const { placed, frames } = dropped.result;
  assert.deepEqual(first.figures, {
    ...{ pieces: placed, keysPerPiece: 3, finesseFaults: 2 * placed, apm: 0 },
    pps: Number((placed * 60 / frames).toFixed(4)),
  });
  assert.deepEqual([first.isFinished, second.isFinished, second.figures], [true, false, {}]);
  assert.deepEqual(others, []);
});

test("the history of a duel follows the player's own seat", async (store) => {
  const match = new Match({ rules: modern, mode: VERSUS, seed: 1 });
  match.seats[0].controller = scripted(parseFrames(". ".repeat(200)));
  match.seats[1].controller = scripted(parseFrames("H . ".repeat(100)));
  while (match.step());
  for (const seat of [undefined, 1] as const) {
    await store.saveGame({ replay: replayOf(match), seat });
  }
  const history = (await store.history()).map(({ seat, figures }) => [seat, figures.pieces]);
  assert.deepEqual(history, [[0, 0], [1, match.seats[1].game.placed]]);
  assert.ok(match.seats[1].game.placed > 5);
});

test("a race ranks by time, and only if it was finished", async (store) => {
  const race = (frames: number, goal: boolean) => {
    const { setup, result, ...rest } = scoring(1);
    const mode = parseMode("sprint");
    const ending = { frames, over: true, ...goal && { goal } };
    return { ...rest, setup: { ...setup, mode }, result: { ...result, ...ending } };
  };
  const saved = [];
  for (const replay of [race(900, true), race(100, false), race(600, true)]) {
    saved.push(await store.saveGame({ replay }));
  }
  assert.deepEqual(saved.map(({ rank }) => rank), [1, null, 1]);
  assert.deepEqual((await store.topScores(saved[0].list)).map(({ frames }) => frames), [600, 900]);
  assert.equal((await store.recentGames()).length, 3);
});

test("replays are not removed for their number", async (store, replayCount) => {
  const replay = scoring(1);
  for (let i = 0; i < 115; i++) await store.saveGame({ replay, abandoned: true });
  assert.deepEqual([replayCount(), (await store.recentGames()).length], [115, 100]);
});

test("the recent games leave out an agent's game that was left early", async (store) => {
  const agent = { name: "ace", byAgent: true, abandoned: true };
  const whole = await store.saveGame({ replay: finished(), ...agent });
  for (let i = 0; i < 101; i++) await store.saveGame({ replay: scoring(2), ...agent });
  assert.deepEqual((await store.recentGames()).map(({ id }) => id), [whole.id]);
  assert.deepEqual(await store.lastReplay(), scoring(2));
});

test("a duel names its winner, unless it was drawn or left", async (store) => {
  const [drops, idle] = [parseFrames("H . ".repeat(500)), new Uint16Array(1000)];
  for (const inputs of [[drops, idle], [idle, drops], [drops, drops], [idle, idle]]) {
    const match = new Match({ rules: modern, seed: 1, mode: VERSUS });
    match.players = ["Ada", "Brick"];
    for (const [index, seat] of match.seats.entries()) seat.controller = scripted(inputs[index]);
    while (match.step());
    await store.saveGame({ replay: replayOf(match) });
  }
  const endings = (await store.recentGames()).reverse().map(({ over, winner }) => [over, winner]);
  assert.deepEqual(endings, [[true, "Brick"], [true, "Ada"], [true, null], [false, null]]);
});

test("renaming an older game leaves the last name alone", async (store) => {
  const { id } = await store.saveGame({ replay: finished(), name: "Ada" });
  await store.saveGame({ replay: finished(), name: "Bo" });
  await store.nameScore(id, "Cy");
  const names = (await store.recentGames()).map(({ name }) => name);
  assert.deepEqual([names, await store.lastName()], [["Bo", "Cy"], "Bo"]);
});

test("a game is continued as it is stored now, and not once it is over", async (store) => {
  const { id } = await store.saveGame({ replay: scoring(1) });
  await store.saveGame({ replay: scoring(5), continues: id });
  await store.saveGame({ replay: scoring(2) });
  assert.deepEqual(await store.unfinishedGame(id), { id, replay: scoring(5) });
  await store.saveGame({ replay: finished(), continues: id });
  assert.equal(await store.unfinishedGame(id), null);
});

test("a save from a window that is behind changes nothing, and is no new best", async (store) => {
  const best = await store.saveGame({ replay: scoring(1), abandoned: true });
  const ahead = recorded(". D . D . . . . .");
  const { id } = await store.saveGame({ replay: ahead });
  const saved = await store.saveGame({ replay: scoring(2), continues: id });
  assert.deepEqual([await store.replayOf(id), gapText(saved, best)], [ahead, undefined]);
});

test("an id from a store that has been replaced harms no other game", async (store) => {
  const { id } = await store.saveGame({ replay: scoring(1) });
  const other = await store.saveGame({ replay: recorded("H", classic, 2), continues: id });
  assert.deepEqual([other.id, await store.replayOf(id)], [id + 1, scoring(1)]);
});

test("a game that is sent again is saved once", async (store, replayCount) => {
  for (const attempt of ["first", "repeat"] as const) {
    await store.saveGame({ replay: finished(), attempt });
  }
  await store.saveGame({ replay: scoring(1), attempt: "repeat" });
  assert.deepEqual([(await store.recentGames()).length, replayCount()], [2, 2]);
});

test("keys that two windows rebind both hold, and the later window wins a key", async (store) => {
  const before = { hold: ["b"] };
  await store.saveSettings({ keys: before });
  await store.saveSettings({ keys: { hold: ["n"], coach: ["k"] } }, { keys: before });
  await store.saveSettings({ layout: "arrows", keys: { ...before, pause: ["k"] } }, {
    keys: before,
  });
  assert.deepEqual((await store.settings()).keys, { hold: ["n"], coach: [], pause: ["k"] });
  await store.saveSettings({ layout: "vim", keys: {} }, { keys: {} });
  assert.deepEqual((await store.settings()).keys, {});
});

test("a rebinding keeps the stored layout, and is refused if that would lack a key", async (store) => {
  await store.saveSettings({ keys: { hold: ["n"] } }, { keys: {} });
  await store.saveSettings({ keys: { pause: ["k"] } }, { keys: {} });
  await assert.rejects(
    store.saveSettings({ keys: { undo: ["down"] } }, { keys: {} }),
    /layout, arrows/,
  );
  const { layout, keys } = await store.settings();
  assert.deepEqual([layout, keys], ["arrows", { hold: ["n"], pause: ["k"] }]);
});

test("start levels that two windows set for different games both hold", async (store) => {
  const before = { levels: { nes: 1, classic: 1 } };
  await store.saveSettings(before);
  await store.saveSettings({ levels: { nes: 9, classic: 1, pal: 2 } }, before);
  await store.saveSettings({ levels: { nes: 1, classic: 5 } }, before);
  assert.deepEqual((await store.settings()).levels, { nes: 9, classic: 5, pal: 2 });
});

test("every setting that is stored comes back", async (store) => {
  const settings: Partial<Settings> = {
    ...{ rules: "modern", mode: "sprint:20", level: 3, agent: "dt10", name: "007", layout: "vim" },
    ...{ keys: { hold: ["1"] }, ghost: false, statistics: false, sound: false, bell: true },
    ...{ shiftDelay: 7, shiftRepeat: 0, softDropFactor: 40 },
    ...{ colors: "256", glyphs: "ascii", palette: "colorblind" },
  };
  await store.saveSettings(settings);
  assert.deepEqual(await store.settings(), { ...DEFAULT_SETTINGS, ...settings });
});

test("a change of settings leaves the others as they are", async (store) => {
  await store.saveSettings({ ghost: false, keys: { hold: ["x"] } });
  await store.saveSettings({ rules: "nes" });
  const changed = { ghost: false, keys: { hold: ["x"] }, rules: "nes" };
  assert.deepEqual(await store.settings(), { ...DEFAULT_SETTINGS, ...changed });
});
