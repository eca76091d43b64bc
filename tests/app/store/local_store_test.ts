import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { DEFAULT_SETTINGS } from "../../../app/player/settings.ts";
import { scoring } from "../../support/replays.ts";
import { fixture, needsDisk, place, UNAIDED, withStore } from "./support.ts";

function test(name: string, body: Parameters<typeof withStore>[0]) {
  Deno.test(name, needsDisk, () => withStore(body));
}

test(
  "reading a store that is not there gives nothing and creates nothing",
  async (store, paths) => {
    assert.deepEqual(await store.topScores(UNAIDED), []);
    assert.deepEqual(await store.scoreLists(), []);
    assert.deepEqual(await store.solvedPuzzles("lessons"), []);
    assert.deepEqual(await store.settings(), DEFAULT_SETTINGS);
    assert.equal(await store.lastName(), "");
    assert.equal(await store.lastReplay(), null);
    assert.equal(await store.unfinishedGame(), null);
    assert.throws(() => Deno.statSync(`${paths.database}/../..`), Deno.errors.NotFound);
  },
);

test("a new store is filled from the sound replays, and removes no file", async (store, paths) => {
  for (let points = 1; points <= 12; points++) await store.saveGame({ replay: scoring(points) });
  const facts = async () => (await store.topScores(UNAIDED)).map(({ id: _, ...rest }) => rest);
  const before = await facts();
  place(`${paths.replays}/mine.json`, "{}");
  place(`${paths.replays}/20200101-000000000-0123abcd.json`, "{}");
  Deno.removeSync(paths.database);
  assert.deepEqual(await facts(), before);
  Deno.removeSync(paths.database);
  assert.equal((await store.saveGame({ replay: scoring(0) })).rank, 13);
  assert.equal([...Deno.readDirSync(paths.replays)].length, 15);
});

test("a game that ended beside a damaged store is in the new one", async (store, paths) => {
  place(paths.database, "x");
  await assert.rejects(store.saveGame({ replay: scoring(3) }), /is damaged/);
  await assert.rejects(store.saveGame({ replay: scoring(4), attempt: "first" }), /is damaged/);
  Deno.removeSync(paths.database);
  assert.deepEqual((await store.recentGames()).map(({ score }) => score), [3]);
});

test("a save without its replay leaves a game as it can be continued", async (store) => {
  const { id } = await store.saveGame({ replay: scoring(1) });
  const tooLong = { ...scoring(2), inputs: " ".repeat(5_000_000) };
  assert.match((await store.saveGame({ replay: tooLong, continues: id })).warning!, /the limit/);
  assert.deepEqual(await store.unfinishedGame(), { id, replay: scoring(1) });
});

test("settings that programs change at the same moment all hold", async (store, paths) => {
  const { LocalStore } = await import("../../../app/store/local_store.ts");
  await store.saveSettings({ rules: "nes" });
  const changes = [{ ghost: false }, { level: 4 }, { bell: true }];
  await Promise.all(changes.map((change) => new LocalStore(paths).saveSettings(change)));
  const all = Object.assign({ ...DEFAULT_SETTINGS, rules: "nes" }, ...changes);
  assert.deepEqual(await store.settings(), all);
});

test("a replay that is gone is told of", async (store) => {
  await store.saveGame({ replay: scoring(9), abandoned: true });
  const last = await store.saveGame({ replay: scoring(1) });
  Deno.removeSync(last.replayFile!);
  await assert.rejects(store.replayOf(last.id), /replay of game 2 is no longer kept/);
  await assert.rejects(store.replayOf(7), /no saved game has the id 7/);
  assert.equal(await store.unfinishedGame(), null);
});

test("a score is kept even where its replay cannot be", async (store, paths) => {
  place(paths.replays, "a file in the folder's place");
  const { rank, replayFile, warning } = await store.saveGame({ replay: scoring(2) });
  assert.deepEqual([rank, replayFile], [1, null]);
  assert.match(warning!, /^could not save the replay in .*replays: /);
  await assert.rejects(store.saveGame({ replay: scoring(2), attempt: "first" }), /the replay in/);
  assert.equal((await store.recentGames()).length, 1);
});

test("a store of version 1 opens", async (store, paths) => {
  place(paths.database, Deno.readFileSync(fixture("scores-1.db")));
  const [{ name, score }] = await store.topScores(UNAIDED);
  assert.deepEqual([name, score, await store.solvedPuzzles("lessons")], ["Ada", 7, ["first-line"]]);
  assert.equal((await store.saveGame({ replay: scoring(1) })).rank, 2);
});

test("escape sequences put into the store from outside do not come out", async (store, paths) => {
  await store.saveGame({ replay: scoring(1), name: "Ada" });
  run(paths.database, "UPDATE games SET name = char(27) || '[2J', replay = '../scores.db'");
  const [{ name, replayFile }] = await store.topScores(UNAIDED);
  assert.deepEqual([name, replayFile], ["\ufffd[2J", null]);
});

const SPOILT: Record<string, [spoil: (path: string) => void, reason: RegExp]> = {
  "text": [(path) => place(path, "not a database\n".repeat(100)), /is damaged/],
  "one byte": [(path) => place(path, "x"), /is damaged/],
  "cut short": [(path) => Deno.truncateSync(path, 6000), /is damaged/],
  "overwritten inside": [
    (path) => place(path, Deno.readFileSync(path).fill(0x55, 4096, 5 * 4096)),
    /is damaged/,
  ],
  "newer": [(path) => run(path, "PRAGMA user_version = 4"), /newer Stackwell \(version 4\)/],
  "another program's": [(path) => run(path, "PRAGMA application_id = 1"), /another program's/],
};

for (const [kind, [spoil, reason]] of Object.entries(SPOILT)) {
  test(`a store that is ${kind} is named, and never written`, async (store, paths) => {
    place(paths.database, Deno.readFileSync(fixture("scores-1.db")));
    spoil(paths.database);
    const before = Deno.readFileSync(paths.database);
    const calls = [
      () => store.topScores(UNAIDED),
      () => store.saveGame({ replay: scoring(1) }),
      () => store.nameScore(1, "Bo"),
      () => store.markSolved("pack", "puzzle"),
    ];
    for (const call of calls) {
      await assert.rejects(call, (error: Error) => {
        assert.match(error.message, reason);
        return error.name === "StoreError" && error.message.includes(paths.database);
      });
    }
    assert.ok(Deno.readFileSync(paths.database).join() === before.join());
  });
}

function run(path: string, sql: string): void {
  using db = new DatabaseSync(path);
  db.exec(sql);
}
