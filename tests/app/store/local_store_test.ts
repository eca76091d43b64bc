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

test("old replays go, but not those of a top ten, and not the user's own", async (store, paths) => {
  const best = await store.saveGame({ replay: scoring(9), abandoned: true });
  const mine = `${paths.replays}/mine.json`;
  place(mine, "{}");
  for (let year = 2900; year < 3020; year++) {
    place(`${paths.replays}/${year}0101-000000000-0123abcd.json`, "{}");
  }
  const last = await store.saveGame({ replay: scoring(1) });
  assert.equal([...Deno.readDirSync(paths.replays)].length, 103);
  assert.deepEqual(await store.replayOf(best.id), scoring(9));
  assert.ok(Deno.statSync(mine).isFile);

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
  "newer": [(path) => run(path, "PRAGMA user_version = 3"), /newer Stackwell \(version 3\)/],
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
