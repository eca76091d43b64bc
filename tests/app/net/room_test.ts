import assert from "node:assert/strict";
import { join } from "../../../app/net/join.ts";
import { openRoom } from "../../../app/net/room.ts";
import { openSocket } from "../../../app/net/sockets.ts";
import type { Room } from "../../../app/ui/friend/link.ts";
import { systemClock } from "../../../render/clock.ts";
import { needs } from "../../support/needs.ts";

const needsNetwork = { ...needs("net", "env"), sanitizeOps: false, sanitizeResources: false };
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
        assert.equal(await get(path), "Not Found");
      }
      await assert.rejects(
        join(`${origin}/not-the-code`, systemClock, openSocket),
        /code is wrong/,
      );
      const answers = await Promise.all(Array.from({ length: 30 }, () => get("/a-guess/")));
      assert.ok(answers.includes("Too Many Requests"));
    }),
);

Deno.test("one guest gets in, and a taken or closed port is named", needsNetwork, async () => {
  let link = "";
  await withRoom(async (room) => {
    [link] = room.links;
    room.onGuest = () => {};
    const guest = await join(link, systemClock, openSocket);
    await assert.rejects(join(link, systemClock, openSocket), /already playing someone else/);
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
