import assert from "node:assert/strict";
import { StoreError } from "../../../../app/player/store.ts";
import { Connection } from "../../../../app/web/page/connection.ts";
import { remoteService } from "../../../../app/web/page/remote.ts";
import { scoring } from "../../../support/replays.ts";

function setUp() {
  const server = { isUp: false, refuses: "", calls: [] as string[] };
  const send = (path: unknown, request?: RequestInit) => {
    if (!server.isUp) return Promise.reject(new TypeError("no network"));
    const name = String(path).split("/").at(-1)!;
    server.calls.push(`${name}${request!.body}`);
    const answer = name === server.refuses ? { error: "the disk is full" } : { value: [] };
    return Promise.resolve(Response.json(answer));
  };
  const notices: string[] = [];
  const connection = new Connection(remoteService(send), undefined, (text) => notices.push(text));
  return { server, notices, connection, service: connection.service };
}

Deno.test("calls wait out an outage in their order, and its notice goes with it", async () => {
  const { server, notices, connection, service } = setUp();
  await service.markSolved("pack", "a");
  const reading = service.solvedPuzzles("pack");
  await connection.retry();
  assert.equal(notices.at(-1), "The server is gone. This page waits for it.");
  server.isUp = true;
  await service.markSolved("pack", "b");
  await connection.retry();
  assert.deepEqual(await reading, []);
  assert.deepEqual(server.calls.slice(1), [
    'markSolved["pack","a"]',
    'solvedPuzzles["pack"]',
    'markSolved["pack","b"]',
  ]);
  assert.equal(notices.at(-1), "");
});

Deno.test("a game's screen is given no words about an outage", async () => {
  const { server, notices, connection, service } = setUp();
  await assert.rejects(service.saveGame({ replay: scoring(3) }), new StoreError(""));
  assert.match(notices.at(-1)!, /keeps this game/);
  server.isUp = true;
  await connection.retry();
  assert.equal(server.calls.filter((call) => call.startsWith("saveGame")).length, 1);
  assert.equal(notices.at(-1), "");
});

Deno.test("a write that the returning server refuses is told of, and holds up no other", async () => {
  const { server, notices, connection, service } = setUp();
  await service.saveSettings({ ghost: false });
  const reading = service.scoreLists();
  Object.assign(server, { isUp: true, refuses: "saveSettings" });
  await connection.retry();
  assert.deepEqual([await reading, notices.at(-1)], [[], "The disk is full"]);
});

Deno.test("a game that the server cannot save is told of until it is saved", async () => {
  const { server, notices, connection, service } = setUp();
  Object.assign(server, { isUp: true, refuses: "saveGame" });
  await assert.rejects(service.saveGame({ replay: scoring(3) }), new StoreError(""));
  await connection.retry();
  server.refuses = "";
  await connection.retry();
  const notice = "The disk is full. This browser keeps this game, and goes on trying.";
  assert.deepEqual([notices, server.calls.length], [[notice, ""], 3]);
});
