// What is particular to a browser. The rules of every store are in tests/app/store/contract_test.ts.
import assert from "node:assert/strict";
import { classic, nes } from "../../../../engine/rules/builtin.ts";
import { DEFAULT_SETTINGS } from "../../../../app/player/settings.ts";
import { StoreError } from "../../../../app/player/store.ts";
import { memoryStorage } from "../../../../app/web/page/browser_storage.ts";
import { browserStore } from "../../../../app/web/page/browser_store.ts";
import { siteSetup } from "../../../../app/web/page/site_setup.ts";
import version1 from "../../../fixtures/web/store-1.json" with { type: "json" };
import version2 from "../../../fixtures/web/store-2.json" with { type: "json" };
import { fuzz, mutationsOf } from "../../../support/fuzz.ts";
import { scoring } from "../../../support/replays.ts";
import { UNAIDED } from "../../store/support.ts";

const KEY = "stackwell.store";

function setUp(changes: Record<string, string> = {}) {
  const items = new Map(Object.entries({ ...version1, ...changes }));
  const storage = memoryStorage(items);
  return { items, storage, store: browserStore(storage) };
}

Deno.test("a store of version 1 opens whole", async () => {
  const { store } = setUp();
  const [{ id, name, score }] = await store.topScores(UNAIDED);
  assert.deepEqual([name, score, await store.lastName()], ["Ada", 7, "Ada"]);
  assert.equal((await store.replayOf(id)).result.score, 7);
  assert.equal((await store.unfinishedGame())?.id, id);
  assert.deepEqual(await store.solvedPuzzles("lessons"), ["first-line"]);
  assert.deepEqual(await store.settings(), { ...DEFAULT_SETTINGS, ghost: false });
});

for (const [clock, step] of [["runs", 1000], ["stands", 0], ["goes back", -1000]] as const) {
  Deno.test(`for lack of room the oldest listed replays go, if the clock ${clock}`, async () => {
    const unlisted = "stackwell.replay.2020-01-01T00:00:00.000Z.1";
    const items = new Map([[unlisted, "{}"]]);
    let time = Date.UTC(2026, 0);
    const store = browserStore(memoryStorage(items), () => new Date(time += step));
    const large = { ...scoring(1), inputs: " ".repeat(300_000) };
    for (let i = 0; i < 16; i++) await store.saveGame({ replay: large, abandoned: true });
    const gone = (await store.recentGames()).filter(({ replayFile }) => replayFile === null);
    assert.deepEqual([gone.map(({ id }) => id), items.has(unlisted)], [[12, 11], true]);
  });
}

Deno.test("a browser that has lost its scores gets them back from the replays", async () => {
  const { items, store } = setUp();
  items.delete(KEY);
  const [{ score, date }] = await store.topScores(UNAIDED);
  assert.deepEqual([score, date], [7, "2026-12-25T17:57:28.244Z"]);
});

Deno.test("a store of version 2 opens", async () => {
  const store = browserStore(memoryStorage(new Map(Object.entries(version2))));
  const [{ name, over, winner }] = await store.recentGames();
  assert.deepEqual([name, over, winner], ["Ada v Brick", true, "Brick"]);
});

Deno.test("two tabs lose none of each other's games", async () => {
  const { storage, store } = setUp();
  const other = browserStore(storage);
  for (const tab of [store, other, store]) await tab.saveGame({ replay: scoring(1) });
  assert.deepEqual((await other.recentGames()).map(({ id }) => id), [4, 3, 2, 1]);
});

Deno.test("damaged or newer data is named, and never written", async () => {
  const spoilt = { "{": /damaged/, '{"version":1}': /damaged/, '{"version":3}': /newer Stackwell/ };
  for (const [text, reason] of Object.entries(spoilt)) {
    const { items, store } = setUp({ [KEY]: text });
    await assert.rejects(store.topScores(UNAIDED), reason);
    await assert.rejects(store.saveGame({ replay: scoring(1) }), reason);
    await assert.rejects(store.saveSettings({ ghost: true }), StoreError);
    assert.equal(items.get(KEY), text);
  }
});

Deno.test("a mutated store or replay is used, or refused as the store's fault", async () => {
  for (const [key, sample] of Object.entries(version1)) {
    await fuzz(mutationsOf(sample), async (text) => {
      const { store } = setUp({ [key]: text });
      const uses = [
        store.settings(),
        store.replayOf(1),
        store.scoreLists(),
        store.unfinishedGame(),
      ];
      for (const use of await Promise.allSettled(uses)) {
        if (use.status === "rejected" && !(use.reason instanceof StoreError)) throw use.reason;
      }
    }, 200);
  }
});

Deno.test("a damaged replay is refused, and a setting that cannot be used is passed over", async () => {
  const replayKey = Object.keys(version1).find((key) => key !== KEY)!;
  const data = version1[KEY].replace('"ghost":false', '"ghost":false,"rules":"mine","later":1');
  for (const text of ["{", "{}"]) {
    const { store } = setUp({ [replayKey]: text, [KEY]: data });
    await assert.rejects(store.replayOf(1), StoreError);
    assert.deepEqual(await store.settings(), { ...DEFAULT_SETTINGS, ghost: false });
  }
});

Deno.test("storage that is full says so, and keeps the score if it can", async () => {
  const { storage, store } = setUp();
  const { setItem } = storage;
  let refused = /replay/;
  storage.setItem = (key, value) => {
    if (refused.test(key)) throw new DOMException("", "QuotaExceededError");
    setItem(key, value);
  };
  const { rank, warning } = await store.saveGame({ replay: scoring(9) });
  assert.equal(rank, 1);
  assert.equal(warning, "could not save the replay in this browser: its storage is full");
  refused = /./;
  await assert.rejects(store.saveGame({ replay: scoring(1) }), /score in this browser: .* is full/);
  assert.equal((await store.recentGames()).length, 2);
});

Deno.test("an export's options lie over a visitor's settings, which hold elsewhere", () => {
  const stored = { ...DEFAULT_SETTINGS, rules: "nes", ghost: false, keys: { hold: ["h"] } };
  const plain = { settings: DEFAULT_SETTINGS, rules: classic, puzzles: false };
  assert.deepEqual(siteSetup(plain, stored).settings, stored);
  assert.equal(siteSetup(plain, stored).rules.name, nes.name);
  const settings = { ...DEFAULT_SETTINGS, rules: "mine", layout: "vim" as const };
  const own = { ...plain, settings, rules: { ...classic, name: "mine" } };
  assert.deepEqual(siteSetup(own, stored), {
    ...own,
    settings: { ...settings, ghost: false, keys: stored.keys },
  });
});
