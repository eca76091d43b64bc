import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { dirname } from "node:path";
import type { LocalStore } from "../../../app/store/local_store.ts";
import { Random } from "../../../engine/random.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needs } from "../../support/needs.ts";
import { scoring } from "../../support/replays.ts";
import { fixture, needsDisk, place, UNAIDED, withStore } from "./support.ts";

/** The store in `lists-1/` is of version 1, and `lists.json` holds the lists that it must give. */
const withFirstStore: typeof withStore = (body) =>
  withStore((store, paths, env) => {
    cpSync(fixture("lists-1"), dirname(paths.database), { recursive: true });
    return body(store, paths, env);
  });

/** A store of version 2 with one finished game, which has no figures yet. */
const withOldDuel: typeof withStore = (body) =>
  withStore((store, paths, env) => {
    cpSync(fixture("duel-2"), dirname(paths.database), { recursive: true });
    return body(store, paths, env);
  });

async function listed(store: LocalStore) {
  const lists = [];
  for (const list of await store.scoreLists()) {
    const scores = (await store.topScores(list)).map(({ id, name, score }) => [id, name, score]);
    assert.equal(list.mode, "endless");
    lists.push([list.rules, list.changes, list.aided, scores]);
  }
  return lists;
}

Deno.test(
  "every row of version 1 stays on its list, read as it is and once migrated",
  needsDisk,
  () =>
    withFirstStore(async (store, { database }) => {
      const lists = JSON.parse(Deno.readTextFileSync(fixture("lists-1/lists.json")));
      const before = Deno.readFileSync(database).toHex();
      assert.deepEqual(await listed(store), lists);
      assert.ok(Deno.readFileSync(database).toHex() === before, "reading writes nothing");
      await store.markSolved("pack", "puzzle");
      assert.deepEqual(await listed(store), lists);
      assert.equal((await store.unfinishedGame())?.id, 1);
      assert.equal((await store.saveGame({ replay: scoring(1) })).id, 13);
    }),
);

Deno.test(
  "a game like an old one joins that one's list",
  needsDisk,
  () =>
    withFirstStore(async (store) => {
      for (const { id, list, name } of await store.recentGames()) {
        // That one differs only in its soft drop, which has since become the player's to set.
        if (name === "p9") continue;
        const again = { replay: await store.replayOf(id), byAgent: name === "ace" };
        assert.deepEqual((await store.saveGame(again)).list, list);
      }
    }),
);

Deno.test(
  "an old row's start level and length come from its replay, while that is kept",
  needsDisk,
  () =>
    withFirstStore(async (store) => {
      const best = async () => (await store.topScores({ ...UNAIDED, rules: "modern" }))[0];
      const { startLevel, frames, replayFile } = await best();
      assert.deepEqual([startLevel, frames], [1, 26]);
      Deno.removeSync(replayFile!);
      assert.deepEqual([(await best()).startLevel, (await best()).frames], [null, null]);
    }),
);

Deno.test(
  "a store and a replay of version 2 open",
  needsDisk,
  () =>
    withStore(async (store, { database }) => {
      place(database, Deno.readFileSync(fixture("scores-2.db")));
      const [{ name, seconds, score }] = await store.topScores({
        ...UNAIDED,
        rules: "modern",
        mode: "ultra:1",
      });
      const { readReplayFile } = await import("../../../app/store/replay_file.ts");
      const { result } = await readReplayFile(fixture("replay-2.json"));
      assert.deepEqual([name, seconds, score, result.goal], ["Ada", 1, result.score, true]);
    }),
);

Deno.test(
  "a duel of version 2 gets its winner from its replay",
  needsDisk,
  () =>
    withOldDuel(async (store, { database }) => {
      const ending = async () =>
        (await store.recentGames()).map(({ over, winner }) => [over, winner]);
      assert.deepEqual(await ending(), [[true, "Brick"]]);
      await store.markSolved("pack", "puzzle");
      Deno.removeSync(`${dirname(database)}/replays`, { recursive: true });
      assert.deepEqual(await ending(), [[true, "Brick"]]);
    }),
);

Deno.test("a store of version 3 opens", needsDisk, () =>
  withStore(async (store, { database }) => {
    place(database, Deno.readFileSync(fixture("scores-3.db")));
    const [{ name, over, winner }] = await store.recentGames();
    assert.deepEqual([name, over, winner], ["Ada v Brick", true, "Brick"]);
  }));

Deno.test(
  "old games get their figures, and keep them once the replays are gone",
  needsDisk,
  () =>
    withOldDuel(async (store, { replays }) => {
      const figures = async () => (await store.history()).map(({ figures }) => figures);
      const measured = await figures();
      assert.ok(measured.some(({ pieces = 0 }) => pieces > 0));
      Deno.removeSync(replays, { recursive: true });
      assert.deepEqual(await figures(), measured);
    }),
);

Deno.test(
  "a kill at any step of the migration loses nothing",
  needs("read", "write", "env", "sys", "run"),
  async () => {
    const contents = async (store: LocalStore) => [await store.history(), await store.lastReplay()];
    let whole: unknown;
    await withOldDuel(async (store) => void (whole = await contents(store)));
    let kills = 0;
    for (let step = 1, isKilled = true; isKilled; step++) {
      await withOldDuel(async (store, _, env) => {
        const script = `${import.meta.dirname}/die_migrating.ts`;
        const args = ["run", "--no-lock", "--allow-all", script, String(step)];
        const { success, signal } = await new Deno.Command(Deno.execPath(), { args, env }).output();
        assert.ok(success || signal === "SIGKILL");
        isKilled = !success;
        kills += Number(isKilled);
        assert.deepEqual(await contents(store), whole, `killed at step ${step}`);
      });
    }
    assert.ok(kills > 5);
  },
);

Deno.test(
  "a store with a mutated byte is read, or refused as the store's fault",
  needsDisk,
  () =>
    withStore(async (store, { database }) => {
      const [sound, random] = [Deno.readFileSync(fixture("scores-3.db")), new Random(1)];
      const used = [...sound.keys()].filter((at) => sound[at] !== 0);
      for (let run = 0; run < 150; run++) {
        place(database, sound.with(used[random.below(used.length)], random.below(256)));
        await Promise.all([listed(store), store.recentGames(), store.history()])
          .catch((error) => assert.equal(error.name, "StoreError", error.stack));
      }
    }),
);

Deno.test(
  "mutated notes of a game's figures and seat give numbers or nothing",
  needsDisk,
  () =>
    withOldDuel(async (store) => {
      const [{ id, figures }] = await store.history();
      await fuzz(mutationsOf(JSON.stringify(figures), "1"), async (text) => {
        for (const book of ["figures", "seats"]) await store.keepNotes(book, [[String(id), text]]);
        const [{ figures, seat }] = await store.history();
        assert.ok(Object.values(figures).every(Number.isFinite) && [0, 1].includes(seat));
      }, 40);
    }),
);
