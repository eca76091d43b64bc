import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { Pilot } from "../../../agents/pilot.ts";
import { DEFAULT_SETTINGS } from "../../../app/player/settings.ts";
import type { Link, Terms } from "../../../app/ui/friend/link.ts";
import { Meeting } from "../../../app/ui/friend/meeting.ts";
import type { Services } from "../../../app/ui/host.ts";
import type { Player } from "../../../app/ui/seats/seat.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { Random } from "../../../engine/random.ts";
import { playback, type Replay } from "../../../engine/replay/replay.ts";
import { modern, nes } from "../../../engine/rules/builtin.ts";
import { setupOfSeat } from "../../../engine/setup.ts";
import { USUAL_ATTACK } from "../../../engine/versus/attack.ts";
import { USUAL_GARBAGE } from "../../../engine/versus/garbage.ts";
import { FakeNetwork } from "../../support/network.ts";
import { testAgent } from "../../support/screens.ts";

/** As `FakeClock`, but it awaits nothing, which a thousand duels have no time for. */
class QuickClock {
  #time = 0;
  readonly #timers: { at: number; callback?: () => void }[] = [];

  now = () => this.#time;

  after(delay: number, callback: () => void) {
    const timer: { at: number; callback?: () => void } = { at: this.#time + delay, callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => void (timer.callback = undefined);
  }

  runUntil(isDone: () => boolean) {
    while (!isDone()) {
      const { at, callback } = this.#timers.shift()!;
      assert.ok((this.#time = at) < 600_000, "it never ends");
      callback?.();
    }
  }
}

const AGENT = testAgent();

/** It plays well and fast for a while, and then presses buttons at random. */
function hasty(random: Random): Player {
  const [shiftDelay, soundFrames] = [1 + random.below(9), 40 + random.below(120)];
  return {
    isLive: true,
    handling: () => ({ shiftDelay, shiftRepeat: null, softDropFactor: null }),
    sit({ match, seat }) {
      const limits = { ...DEFAULT_LIMITS, tapGap: 2 };
      const pilot = new Pilot(AGENT, limits, setupOfSeat(match.setup, seat));
      return {
        name: "",
        controller: {
          buttons: (game) => game.frame < soundFrames ? pilot.buttons(game) : random.below(2048),
        },
      };
    },
  };
}

/** Two sides that have met, and play at the pace that they are told to. */
function meet(terms: Terms, seed: number, player = hasty) {
  const [clock, random] = [new QuickClock(), new Random(seed)];
  const network = new FakeNetwork(clock, random);
  const [sides, replays]: [Meeting[], Replay[]] = [[], []];
  const sit = (seat: number, link: Link) => {
    const store = {
      topScores: () => [],
      saveGame: ({ replay }: { replay: Replay }) => Promise.resolve(replays[seat] = replay),
    };
    const context = {
      ...{ clock, store, settings: DEFAULT_SETTINGS, frontend: { play() {} } },
      ...{ newSeed: () => seed, today: () => 0, wake() {} },
    } as unknown as Services;
    const entrant = { player: player(random) };
    const side = sides[seat] = new Meeting(context, link, entrant, seat === 0 ? terms : undefined);
    const tick = () => {
      if (!side.played) side.ready();
      if (!side.isHeld) side.step();
      clock.after(1000 / (side.running?.round.pace ?? 60), tick);
    };
    tick();
  };
  network.door.onGuest = (link) => sit(0, link);
  sit(1, network.join());
  clock.runUntil(() => sides[0]?.hasMet && sides[1].hasMet);
  const finish = () => clock.runUntil(() => sides.every(({ played }) => played));
  return { clock, random, network, sides, replays, finish };
}

function winnerIn(replay: Replay) {
  const match = playback(replay);
  while (match.step());
  return match.winner;
}

/** Every clear attacks hard, so that garbage crosses often and decides. */
function fierce(travel: number): Terms {
  const attack = { ...USUAL_ATTACK, lines: [5, 6, 7, 8] };
  const rules = { ...modern, attack, garbage: { ...USUAL_GARBAGE, travel } };
  return { setup: { rules, mode: VERSUS }, firstTo: 1 };
}

function playOverBadLink(terms: Terms, seed: number) {
  const { clock, random, network, sides, replays, finish } = meet(terms, seed);
  [network.delay, network.jitter] = [random.below(200), random.below(150)];
  let cuts = 0;
  for (let i = random.below(4); i > 0; i--) {
    clock.after(random.below(3000), () => {
      cuts++;
      network.cut(random.fraction() < 0.7);
      network.isDown = true;
      clock.after(random.below(2000), () => network.isDown = false);
    });
  }
  finish();
  assert.deepEqual(sides.map(({ ending }) => ending), [undefined, undefined], `seed ${seed}`);
  assert.deepEqual(replays[0], replays[1], `seed ${seed}`);
  assert.deepEqual(sides[0].wins, sides[1].wins);
  assert.ok(replays[0].result.over);
  return { cuts, match: sides[0].played!.match };
}

Deno.test("a thousand duels under random delays and cuts end with equal replays", () => {
  const seen = { cuts: 0, garbage: 0, 0: 0, 1: 0, draw: 0 };
  for (let seed = 0; seed < 1000; seed++) {
    const { cuts, match } = playOverBadLink(fierce([20, 20, 20, 5, 0][seed % 5]), seed);
    seen.cuts += cuts;
    seen.garbage += Number(match.seats.some(({ game }) => game.sent > 0));
    seen[match.winner!]++;
  }
  assert.ok(seen.cuts > 1000 && seen.garbage > 900, JSON.stringify(seen));
  assert.ok(seen[0] > 400 && seen[1] > 400, JSON.stringify(seen));
});

Deno.test("so do races, by time and by score", () => {
  const setups = [
    { rules: modern, mode: { name: "sprint", amount: 2 } },
    { rules: modern, mode: { name: "dig", amount: 2 } },
    { rules: nes, level: 29 },
  ];
  for (let seed = 0; seed < 45; seed++) {
    playOverBadLink({ setup: { ...setups[seed % 3], race: true }, firstTo: 1 }, seed);
  }
});

Deno.test("at 200 ms with jitter, or at 500, no frame waits, even after one side has hung", () => {
  const controller = { buttons: () => 0 };
  const idle = (): Player => ({ isLive: true, sit: () => ({ name: "", controller }) });
  for (let seed = 0; seed < 6; seed++) {
    const { clock, network, sides } = meet(fierce(20), seed, idle);
    [network.delay, network.jitter] = seed < 4 ? [100, 50] : [250, 0];
    const waitsIn = (ms: number) => {
      let waits = 0;
      const end = clock.now() + ms;
      clock.runUntil(() => {
        waits += sides.filter(({ running }) => running?.round.isWaiting).length;
        return clock.now() > end;
      });
      return waits;
    };
    assert.equal(waitsIn(30_000), 0);
    const hung = Object.assign(sides[seed % 2], { step() {} });
    assert.ok(waitsIn(800) > 0);
    Reflect.deleteProperty(hung, "step");
    waitsIn(5000);
    assert.equal(waitsIn(30_000), 0);
  }
});

Deno.test("whoever leaves, and whenever, both keep the same replay and nobody wins", async () => {
  for (let seed = 0; seed < 20; seed++) {
    const { clock, network, sides, replays, finish } = meet(fierce(20), seed);
    [network.delay, network.jitter] = [10 * seed, 50];
    clock.runUntil(() => (sides[seed % 2].running?.round.match.frame ?? 0) > 40 + seed);
    void sides[seed % 2].close();
    finish();
    await Promise.resolve();
    assert.deepEqual(replays[0], replays[1]);
    assert.equal(winnerIn(replays[0]), undefined);
    assert.equal(sides[1 - seed % 2].ending, `${["Host", "Guest"][seed % 2]} has left.`);
  }
});

Deno.test("a link can come back for 30 s, and after that the duel is saved as abandoned", () => {
  for (const [seconds, ending] of [[24, undefined], [31, "The connection was lost."]] as const) {
    const { clock, network, sides, replays, finish } = meet(fierce(20), 1);
    clock.runUntil(() => (sides[0].running?.round.match.frame ?? 0) > 40);
    network.cut();
    network.isDown = true;
    clock.after(1000 * seconds, () => network.isDown = false);
    finish();
    assert.deepEqual(sides.map((side) => side.ending), [ending, ending]);
    assert.deepEqual(replays.map(({ result }) => result.over), [!ending, !ending]);
  }
});

Deno.test("wells that differ end the duel on both sides, with no winner", () => {
  const edits: [RegExp, string][] = [
    [/"buttons":\[0/, '"buttons":[32'],
    [/"result","check":"\w+"/, '"result","check":"00000000"'],
  ];
  for (const [index, [from, to]] of edits.entries()) {
    const { clock, network, sides, replays } = meet(fierce(20), 2);
    clock.runUntil(() => (sides[0].running?.round.match.frame ?? 0) > 40);
    network.edit = (text) => text.replace(from, to);
    clock.runUntil(() => sides.every(({ ending }) => ending));
    for (const { ending } of sides) assert.match(ending!, /The wells differ/);
    assert.deepEqual([sides[0].wins, winnerIn(replays[0])], [[0, 0], undefined]);
    if (index === 0) assert.deepEqual(replays[0], replays[1]);
  }
});

Deno.test("a message out of turn ends the meeting, and so do frames without end", () => {
  const frames = { type: "frames", buttons: [0, 0, 0], check: "00000000", lead: 0 } as const;
  const cases = [
    [{ type: "terms", ...fierce(0) }],
    [{ type: "hello", name: "Another", isAgent: false }],
    [{ type: "ready" }],
    Array(500).fill(frames),
  ];
  for (const messages of cases) {
    const { clock, sides } = meet(fierce(20), 3);
    clock.runUntil(() => sides.every(({ running }) => running));
    for (const message of messages) sides[1].link.send(message);
    clock.runUntil(() => sides.every(({ ending }) => ending));
    assert.match(sides[0].ending!, /do not follow the same protocol/);
  }
});
