import assert from "node:assert/strict";
import { type PlayedGame, type Store, StoreError } from "../../../../app/player/store.ts";
import { memoryStorage } from "../../../../app/web/page/browser_storage.ts";
import { Outbox } from "../../../../app/web/page/outbox.ts";
import { BadCallError, UnreachableError } from "../../../../app/web/page/remote.ts";
import version1 from "../../../fixtures/web/unsaved-1.json" with { type: "json" };
import { scoring } from "../../../support/replays.ts";

function setUp(shelved: Record<string, string> = {}) {
  const items = new Map(Object.entries(shelved));
  const storage = memoryStorage(items);
  const server = { fault: undefined as Error | undefined, games: [] as PlayedGame[] };
  const saveGame = (game: PlayedGame) =>
    server.fault ? Promise.reject(server.fault) : Promise.resolve({ id: server.games.push(game) });
  return { items, server, open: () => new Outbox({ saveGame } as unknown as Store, storage) };
}

for (const fault of [new UnreachableError("gone"), new StoreError("the disk is full")]) {
  Deno.test(`a game outlasts "${fault.message}" and a reload, and is sent once`, async () => {
    const { items, server, open } = setUp();
    const outbox = open();
    server.fault = fault;
    await assert.rejects(outbox.saveGame({ replay: scoring(3) }), fault);
    await outbox.flush();
    assert.deepEqual([items.size, outbox.size, outbox.fault], [1, 1, fault]);
    server.fault = undefined;
    for (const tab of [open(), open()]) await tab.flush();
    assert.deepEqual([server.games, items.size], [[{ replay: scoring(3), attempt: "repeat" }], 0]);
  });
}

Deno.test("a game is kept while it is being sent, and not once it is saved or rejected", async () => {
  const { items, server, open } = setUp();
  const saving = open().saveGame({ replay: scoring(3) });
  assert.equal(items.size, 1);
  await saving;
  server.fault = new BadCallError("it is too long");
  await assert.rejects(open().saveGame({ replay: scoring(4) }), server.fault);
  assert.equal(items.size, 0);
});

Deno.test("of a game in play the latest save is kept, for the next page to send", async () => {
  const { server, open } = setUp();
  const outbox = open();
  server.fault = new UnreachableError("gone");
  for (const points of [1, 2]) {
    await assert.rejects(outbox.saveGame({ replay: scoring(points), running: true }));
  }
  server.fault = undefined;
  await outbox.flush();
  assert.equal(server.games.length, 0);
  await open().flush();
  assert.deepEqual(server.games.map(({ replay }) => replay), [scoring(2)]);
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
