import assert from "node:assert/strict";
import { wireOver } from "../../../app/net/wire.ts";
import type { Link, Message } from "../../../app/ui/friend/link.ts";
import { FakeNetwork } from "../../support/network.ts";
import { FakeClock } from "../../support/screens.ts";

const numbered = (frames: number): Message => ({ type: "bye", why: "left", frames });

async function connect(edit = (text: string) => text) {
  const clock = new FakeClock();
  const network = Object.assign(new FakeNetwork(clock), { edit });
  const heard = { messages: [] as Message[], failures: [] as string[] };
  const listen = (link: Link) =>
    link.listen((message) => heard.messages.push(message), (why) => heard.failures.push(why));
  network.door.onGuest = listen;
  const guest = network.join();
  listen(guest);
  await clock.pass(100);
  return { clock, network, guest, ...heard };
}

Deno.test("messages arrive once and in order, across cuts that are noticed or not", async () => {
  const { clock, network, guest, messages, failures } = await connect();
  const sent = Array.from({ length: 300 }, (_, i) => numbered(i));
  for (const [i, message] of sent.entries()) {
    guest.send(message);
    if (i % 70 === 9) network.cut(i % 140 === 9);
    await clock.pass(70);
  }
  await clock.pass(5000);
  assert.deepEqual([messages, failures], [sent, []]);
});

Deno.test("another version of the protocol is named, whatever else it sends", async () => {
  const { failures } = await connect((text) =>
    text.replace('"protocol":1', '"protocol":2,"new":1')
  );
  assert.match(failures[0], /speaks protocol 2, and this one 1: update Stackwell here/);
});

Deno.test("a flood, nonsense and a false count each end the link, and both are told", async () => {
  const flood = await connect();
  for (let i = 0; i < 3000; i++) flood.guest.send(numbered(i));
  await flood.clock.pass(100);
  assert.match(flood.failures[0], /too many messages/);
  assert.ok(flood.messages.length <= 2000);

  for (const [to, cause] of [["<", /not JSON/], ['"got":7', /miscounts/]] as const) {
    const { clock, network, failures } = await connect();
    network.edit = (text) => text.replace('"got":0', to);
    await clock.pass(1000);
    assert.match(failures[0], cause);
    assert.match(failures[1], /could not read a message from this one/);
  }
});

Deno.test("guesses are slowed, even a right one, but never the guest or others", async () => {
  const { clock, network: { door } } = await connect();
  const guess = (code: string) => door.statusFor("guesser", code, null);
  assert.deepEqual([..."abcdef"].map(guess), [404, 404, 404, 404, 404, 429]);
  assert.equal(guess("the-code"), 429);
  assert.equal(door.statusFor("guesser", "the-code", "token"), 200);
  assert.equal(door.statusFor("another", "THE-CODE", null), 200);
  await clock.pass(2000);
  assert.deepEqual([..."ab"].map(guess), [404, 429]);
  const crowd = Array.from({ length: 5000 }, (_, i) => door.statusFor(`visitor ${i}`, "a", null));
  assert.ok(crowd.filter((status) => status === 404).length < 1010);
});

Deno.test("a socket that is open already says so once, and before its first message", async () => {
  const socket = { readyState: 1, OPEN: 1 } as WebSocket;
  const heard: string[] = [];
  wireOver(socket, {
    onOpen: () => heard.push("open"),
    onText: (t) => heard.push(t),
    onClose() {},
  });
  socket.onmessage!({ data: "first" } as MessageEvent);
  await Promise.resolve();
  assert.deepEqual(heard, ["open", "first"]);
});
