import assert from "node:assert/strict";
import { agentPlayer } from "../../../../app/ui/seats/agent.ts";
import { hostScreen, joinScreen } from "../../../../app/ui/screens/friend/arrival.ts";
import { termsText } from "../../../../app/ui/screens/friend/meeting_scene.ts";
import { limitsAt } from "../../../../app/ui/versus/plan.ts";
import { VERSUS } from "../../../../engine/modes/versus.ts";
import { modern, nes } from "../../../../engine/rules/builtin.ts";
import { partsOf } from "../../../../render/layout/blocks.ts";
import type { DuelScene } from "../../../../render/scene.ts";
import { FakeNetwork } from "../../../support/network.ts";
import { eventually, FakeClock, startScreens, testAgent } from "../../../support/screens.ts";

type Ui = ReturnType<typeof startScreens>;

const COUNT_MS = 2700;
const duelOf = (ui: Ui) => ui.seen.scene as DuelScene;
const textOf = (ui: Ui) => ui.list.text!.map((line) => partsOf(line).text).join("\n");
const titlesOf = (...uis: Ui[]) => uis.map(({ seen }) => seen.scene.overlay?.title);
const columnOf = (ui: Ui, side = 0) => duelOf(ui).sides[side].well.piece!.cells[0][0];
const AGENT = { player: agentPlayer({ pps: 2, limits: limitsAt(2) }), name: "bot" };

async function meet(
  { firstTo = 1, guestIs = undefined as typeof AGENT | undefined, agent = testAgent } = {},
) {
  const clock = new FakeClock();
  const network = new FakeNetwork(clock);
  const { friends } = network;
  const terms = { setup: { rules: modern, mode: VERSUS }, firstTo };
  const host = startScreens((context) => hostScreen(context, terms), {
    ...{ clock, friends, settings: { name: "Ada" } },
  });
  await clock.pass(10);
  const join = () =>
    startScreens((context) => joinScreen(context, friends.join(""), guestIs), {
      ...{ clock, friends, agent, settings: { name: "Bo\x1b[2J", shiftDelay: 4 } },
    });
  const guest = join();
  await clock.pass(1000);
  const begin = async () => {
    await host.tap("enter");
    await guest.tap("enter");
    await clock.pass(COUNT_MS);
  };
  const lose = async (ui: Ui) => {
    while (!duelOf(ui).overlay) await ui.tap("space");
    await clock.pass(1200);
  };
  return { clock, network, host, guest, begin, lose, join };
}

Deno.test("two friends play a match, each on the left, and then a rematch", async () => {
  const { host, guest, begin, lose } = await meet({ firstTo: 2 });
  assert.equal(host.list.title, "Playing Bo[2J");
  assert.match(textOf(guest), /A duel under modern rules, first to 2\./);
  await guest.tap("n", "delete", "B", "o", "enter");
  for (const loser of [guest, host, guest]) await begin(), await lose(loser);
  assert.deepEqual(titlesOf(host, guest), ["You win", "Ada wins"]);
  assert.deepEqual([host.words[0], guest.words[0]], [
    "The match ends 2 – 1.",
    "The match ends 1 – 2.",
  ]);
  assert.deepEqual(duelOf(guest).sides.map(({ name }) => name), ["Bo", "Ada"]);
  const [kept, keptThere] = [host, guest].map(({ store }) =>
    store.games.map(({ replay }) => replay)
  );
  assert.deepEqual(kept, keptThere);
  assert.deepEqual(kept.map(({ setup }) => setup.game), [0, 1, 2]);
  assert.deepEqual([kept[0].setup.rules.shiftDelay, kept[0].setup.opponentHandling?.shiftDelay], [
    modern.shiftDelay,
    4,
  ]);
  assert.ok(guest.hints.includes("enter: rematch"));
  await begin();
  assert.deepEqual([duelOf(host).series!.wins, duelOf(host).overlay], [[0, 0], undefined]);
});

Deno.test("at 200 ms and 50 ms of jitter a key shows at once, and traffic is light", async () => {
  const { clock, network, host, guest, begin } = await meet();
  [network.delay, network.jitter] = [100, 50];
  await clock.pass(3000);
  await begin();
  const [start, sentBefore] = [clock.now(), network.traffic];
  for (let i = 0; i < 120; i++) {
    for (const ui of [host, guest]) {
      const before = columnOf(ui);
      ui.press(i % 2 ? "left" : "right");
      assert.equal(columnOf(ui) - before, i % 2 ? -1 : 1);
    }
    await clock.pass(103);
  }
  const seconds = (clock.now() - start) / 1000;
  assert.ok((network.traffic - sentBefore) / seconds < 4000);
  assert.match(duelOf(host).status!, /ping 2[3-9]\d ms/);
});

Deno.test("a stall and a pause hold both wells, and both go on with a countdown", async () => {
  const { clock, network, host, guest, begin } = await meet();
  await begin();
  network.cut();
  network.isDown = true;
  await clock.pass(2500);
  assert.deepEqual(titlesOf(host, guest), ["Waiting", "Waiting"]);
  assert.equal(guest.words[0], "The link to Ada has stalled. It has 28 s to come back.");
  network.isDown = false;
  await eventually(host, () => !duelOf(host).overlay && !duelOf(guest).overlay);
  assert.deepEqual([duelOf(host).countdown, duelOf(guest).countdown], [3, 3]);
  await clock.pass(COUNT_MS);
  await host.tap("escape");
  assert.deepEqual(titlesOf(host, guest), ["Paused", "Ada has paused"]);
  assert.equal(duelOf(guest).sides[0].well.piece, undefined);
  await host.tap("p");
  await clock.pass(COUNT_MS);
  const before = columnOf(host, 1);
  await guest.tap("left");
  await clock.pass(200);
  assert.equal(columnOf(host, 1), before - 1);
});

Deno.test("leaving asks first, the friend is told, and the host can be joined again", async () => {
  const { clock, host, guest, begin, join } = await meet();
  await begin();
  await guest.tap("space", "space", "escape", "escape");
  assert.deepEqual(titlesOf(guest), ["Leave?"]);
  await guest.tap("enter");
  await clock.pass(1000);
  assert.deepEqual([titlesOf(host), host.words[0]], [["Abandoned"], "Bo[2J has left."]);
  assert.deepEqual(host.store.games[0].replay, guest.store.games[0].replay);
  assert.deepEqual([host, guest].map(({ store }) => store.games[0].seat ?? 0), [0, 1]);
  const [second, third] = [join(), join()];
  await clock.pass(1000);
  assert.deepEqual([host.list.title, second.list.title], ["Playing Bo[2J", "Playing Ada"]);
  assert.equal(
    textOf(third),
    "The host is already playing someone; if that was you, try again in 30 s.",
  );
  await host.tap("escape");
  assert.match(textOf(host), /Port 4711 is open to other computers/);
});

Deno.test("an agent is ready by itself, and takes a rematch when it is asked", async () => {
  const { clock, host, guest, lose } = await meet({ guestIs: AGENT });
  assert.match(textOf(host), /bot is ready/);
  await host.tap("enter");
  await clock.pass(COUNT_MS + 2000);
  await lose(host);
  await clock.pass(5000);
  assert.deepEqual(titlesOf(host, guest), ["bot wins", "bot wins"]);
  assert.equal(guest.seen.openAgents, 0);
  await host.tap("enter");
  await clock.pass(500);
  assert.deepEqual(titlesOf(host, guest), [undefined, undefined]);
});

Deno.test("an agent that fails ends the meeting, and its error stays at home", async () => {
  const agent = () => ({ name: "bad", choose: () => assert.fail("/home/bo/secret") });
  const { clock, host } = await meet({ guestIs: AGENT, agent });
  await host.tap("enter");
  await clock.pass(COUNT_MS + 1000);
  assert.equal(host.words[0], "The agent bot has stopped playing.");
});

Deno.test("the menu hosts and joins", async () => {
  const clock = new FakeClock();
  const { friends } = new FakeNetwork(clock);
  const [host, guest] = [0, 1].map(() => startScreens(undefined, { clock, friends }));
  await host.go("Versus", "Host a friend");
  await eventually(host, () => host.list.title === "Waiting for a friend");
  await guest.go("Versus", "Join a friend");
  guest.send({ type: "paste", text: "192.0.2.1:4711/the-code" });
  await guest.tap("enter");
  await eventually(guest, () => guest.list.title === "Playing Host");
  assert.equal(host.list.title, "Playing Guest");

  await guest.tap("escape");
  await guest.go("Join a friend");
  assert.equal(guest.list.overlay?.field?.value, "192.0.2.1:4711/the-code");
  guest.send({ type: "paste", text: "192.0.2.1:4711/new-code" });
  assert.equal(guest.list.overlay?.field?.value, "192.0.2.1:4711/new-code");
});

Deno.test("after a duel, each friend reviews their own side", async () => {
  const { host, guest, begin, lose } = await meet();
  await begin();
  await lose(guest);
  for (const ui of [host, guest]) {
    await ui.tap("v");
    await eventually(ui, () => ui.seen.scene.kind === "list" && !/^Reviewing/.test(textOf(ui)));
  }
  assert.deepEqual([host.list.title, guest.list.title], ["Review: Ada", "Review: Bo[2J"]);
  assert.match(textOf(guest), /Lost: /);
});

Deno.test("a friend is told the level before a race begins", () => {
  const at = (level: number) => termsText({ setup: { rules: nes, level, race: true }, firstTo: 3 });
  assert.equal(at(19), "A race in NES, from level 19, first to 3.");
  assert.equal(at(0), "A race in NES, first to 3.");
});
