import assert from "node:assert/strict";
import { type AddressInfo, createServer } from "node:net";
import { EventEmitter, once } from "node:events";
import type { Server } from "node:http";
import { connect } from "node:net";
import { join } from "../../../app/net/join.ts";
import type { Room } from "../../../app/ui/friend/link.ts";
import { systemClock } from "../../../render/clock.ts";
import { needs } from "../../support/needs.ts";
import { FakeClock } from "../../support/screens.ts";

const needsNetwork = { ...needs("net", "env"), sanitizeOps: false, sanitizeResources: false };
// The WebSocket library reads the environment as it loads, which a bare `deno test` forbids.
const load = async () => ({
  ...await import("../../../app/net/room.ts"),
  ...await import("../../../app/net/sockets.ts"),
});
const { openRoom, openSocket } = needsNetwork.ignore ? {} as never : await load();
const HOSTING = { listen: "127.0.0.1", port: 0, code: "the-code" };
const page = (name: string) => Promise.resolve(name === "" ? new Response("the page") : undefined);

async function withRoom(body: (room: Room, origin: string) => Promise<void>) {
  const room = await openRoom(HOSTING, systemClock, page);
  await body(room, `http://127.0.0.1:${room.port}`).finally(() => room.close());
}

Deno.test(
  "only the code leads to the page, and guessing is stopped",
  needsNetwork,
  () =>
    withRoom(async (room, origin) => {
      const get = (path: string) => fetch(origin + path).then((answer) => answer.text());
      assert.deepEqual([room.links, room.isPublic], [[`${origin}/the-code`], false]);
      assert.equal(await get("/THE-CODE"), "the page");
      for (const path of ["/the-code/api/settings", "/", "/main.js", "/the-cod/", "/%ff"]) {
        assert.equal(await get(path), "Not found. Check the link for a typing mistake.");
      }
      await assert.rejects(
        join(`${origin}/not-the-code`, systemClock, openSocket),
        /code is wrong/,
      );
      const answers = await Promise.all(Array.from({ length: 30 }, () => get("/a-guess/")));
      assert.ok(answers.includes("Too many tries. Wait a few seconds, and reload."));
    }),
);

Deno.test("one guest gets in, and a taken or closed port is named", needsNetwork, async () => {
  let link = "";
  await withRoom(async (room) => {
    [link] = room.links;
    room.onGuest = () => {};
    const guest = await join(link, systemClock, openSocket);
    await assert.rejects(
      join(link, systemClock, openSocket),
      /already playing someone; if that was you/,
    );
    await assert.rejects(openRoom({ ...HOSTING, port: room.port }, systemClock, page), /is taken/);
    await guest.close();
  });
  await assert.rejects(join(link, systemClock, openSocket), /nobody is hosting there/);
});

Deno.test(
  "a message past the limit closes the connection unread",
  needsNetwork,
  () =>
    withRoom(async (room) => {
      room.onGuest = () => {};
      const socket = openSocket(`ws://127.0.0.1:${room.port}/the-code/link?guest=1`);
      socket.onopen = () => socket.send("x".repeat(100_000));
      const { code } = await new Promise<CloseEvent>((resolve) => socket.onclose = resolve);
      assert.equal(code, 1009);
    }),
);

Deno.test(
  "by default it asks for every address and the usual port, or else any port",
  needsNetwork,
  async () => {
    const asked: unknown[] = [];
    const server = Object.assign(new EventEmitter(), {
      address: () => ({ port: 50000 }),
      listen(port: number, address: string, onListening: () => void) {
        asked.push([address, port]);
        if (port === 0) onListening();
        else server.emit("error", { code: "EADDRINUSE" });
      },
    });
    const { links, isPublic } = await openRoom({}, systemClock, page, {
      createServer: () => server as unknown as Server,
      ownAddresses: () => ["127.0.0.1", "192.168.1.20"],
    });
    assert.deepEqual([asked, isPublic], [[["0.0.0.0", 4711], ["0.0.0.0", 0]], true]);
    assert.match(links.join(), /^http:\/\/192\.168\.1\.20:50000\/\w{8}$/);
  },
);

Deno.test("even with the code, files are not served without end", needsNetwork, async () => {
  let served = 0;
  const room = await openRoom(HOSTING, new FakeClock(), (name) => (served++, page(name)));
  try {
    const socket = connect(room.port, "127.0.0.1").on("error", () => {}).resume();
    socket.write("GET /the-code/ HTTP/1.1\r\nHost: here\r\n\r\n".repeat(500));
    await once(socket, "close").catch(() => {});
    assert.equal(served, 4);
    const get = () => fetch(`${room.links[0]}/`).then((answer) => answer.text());
    while (await get() === "the page") assert.ok(served <= 600);
    assert.deepEqual([served, await get()], [
      600,
      "Too many tries. Wait a few seconds, and reload.",
    ]);
  } finally {
    await room.close();
  }
});

Deno.test("a tunnel with nobody at its far end is named", needsNetwork, async () => {
  for (const drop of ["end", "destroy"] as const) {
    const tunnel = createServer((socket) => socket.on("error", () => {}).resume()[drop]());
    await new Promise<void>((resolve) => tunnel.listen(0, "127.0.0.1", resolve));
    const address = `127.0.0.1:${(tunnel.address() as AddressInfo).port}/the-code`;
    await assert.rejects(join(address, systemClock, openSocket), /if it is a tunnel/)
      .finally(() => new Promise((resolve) => tunnel.close(resolve)));
  }
});
