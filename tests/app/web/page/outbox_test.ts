import assert from "node:assert/strict";
import { type PlayedGame, type Store, StoreError } from "../../../../app/player/store.ts";
import { memoryStorage } from "../../../../app/web/page/browser_storage.ts";
import { Outbox } from "../../../../app/web/page/outbox.ts";
import { UnreachableError } from "../../../../app/web/page/remote.ts";
import version1 from "../../../fixtures/web/unsaved-1.json" with { type: "json" };
import { scoring } from "../../../support/replays.ts";

function setUp(shelved: Record<string, string> = {}) {
  const items = new Map(Object.entries(shelved));
  const storage = memoryStorage(items);
  const server = { fault: undefined as Error | undefined, games: [] as PlayedGame[] };
  const answer = <T>(work: () => T) =>
    server.fault ? Promise.reject(server.fault) : Promise.resolve(work());
  const store = {
    saveGame: (game: PlayedGame) => answer(() => ({ id: server.games.push(game) - 1 })),
    recentGames: () =>
      answer(() => server.games.map(({ replay }, id) => ({ id, ...replay.result }))),
    replayOf: (id: number) => answer(() => server.games[id].replay),
  } as unknown as Store;
  const told: number[] = [];
  return {
    items,
    server,
    told,
    open: () => new Outbox(store, storage, (count) => told.push(count)),
  };
}

Deno.test("a game waits for the server through a reload, and is saved once", async () => {
  const { items, server, told, open } = setUp();
  const outbox = open();
  server.fault = new UnreachableError("gone");
  await assert.rejects(outbox.saveGame({ replay: scoring(3) }), UnreachableError);
  await outbox.flush();
  assert.deepEqual([items.size, told], [1, [1]]);
  server.fault = undefined;
  await open().flush();
  await outbox.flush();
  assert.deepEqual([server.games, items.size, told.at(-1)], [[{ replay: scoring(3) }], 0, 0]);
});

Deno.test("a game is on the shelf while it is being sent, and off it once answered", async () => {
  const { items, server, open } = setUp();
  const saving = open().saveGame({ replay: scoring(3) });
  assert.equal(items.size, 1);
  await saving;
  server.fault = new StoreError("the disk is full");
  await assert.rejects(open().saveGame({ replay: scoring(4) }), { message: "the disk is full" });
  assert.equal(items.size, 0);
});

Deno.test("version 1 is read; a newer version and a damaged entry are left alone", async () => {
  const others = { "stackwell.unsaved.2.x": "{}", "stackwell.unsaved.1.y": "{" };
  const { items, server, open } = setUp({ ...version1, ...others });
  await open().flush();
  assert.deepEqual(server.games.map(({ name, replay }) => [name, replay.result.score]), [[
    "Ada",
    7,
  ]]);
  assert.deepEqual(Object.fromEntries(items), others);
});
