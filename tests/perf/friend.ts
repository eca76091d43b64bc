import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import { Pilot } from "../../agents/pilot.ts";
import { terminalFriends } from "../../app/terminal/friends.ts";
import type { Link } from "../../app/ui/friend/link.ts";
import { Meeting } from "../../app/ui/friend/meeting.ts";
import { MeetingScreen } from "../../app/ui/screens/friend/meeting_screen.ts";
import type { Player } from "../../app/ui/seats/seat.ts";
import { setupOfSeat } from "../../engine/setup.ts";
import { systemClock } from "../../render/clock.ts";
import { HOST, proxyTo } from "../support/proxy.ts";
import { inTerminal, type Pty } from "../support/pty.ts";
import { type FakeClock, startScreens, testAgent } from "../support/screens.ts";
import { type Figure, percentile } from "./benchmark.ts";

/** They end before the host's first piece has fallen to the floor. */
const KEYS = { count: 100, gapMs: 150 };

/** A duel over a proxy that delays each way by 100 to 150 ms. The host is in a pseudo-terminal. */
export default async function* (): AsyncIterable<Figure> {
  yield* await inTerminal(HOST, {}, async (host) => {
    using proxy = await proxyTo(host);
    const guest = playAsGuest(await terminalFriends().join(`127.0.0.1:${proxy.port}/the-code`));
    await host.waitFor("is ready");
    host.tap("enter");
    while (guest.frames === 0) await sleep(50);
    await sleep(200);
    const [bytes, start] = [proxy.bytes, performance.now()];
    const delays = await keyDelays(host);
    const traffic = (proxy.bytes - bytes) / (performance.now() - start);
    const { frames, waits, meeting } = guest;
    await guest.quit();
    return [
      { name: "round trip", value: meeting.link.roundTrip!, unit: "ms", atLeast: 200 },
      { name: "own key to screen, median", value: percentile(delays, 0.5), unit: "ms" },
      { name: "own key to screen, p95", value: percentile(delays, 0.95), unit: "ms", atMost: 17 },
      { name: `frames that waited, of ${frames}`, value: waits, unit: "frames", atMost: 0 },
      { name: "traffic, both ways together", value: traffic, unit: "kB/s", atMost: 5 },
    ];
  });
}

/** An agent at two pieces a second, on the real loop but with nothing drawn. */
function playAsGuest(link: Link) {
  const player: Player = {
    isLive: false,
    sit: ({ match, seat }) => ({
      name: "",
      controller: new Pilot(testAgent(), DEFAULT_LIMITS, setupOfSeat(match.setup, seat), 2),
    }),
  };
  const guest = { frames: 0, waits: 0, meeting: undefined as unknown as Meeting, async quit() {} };
  startScreens((context) => {
    const meeting = guest.meeting = new Meeting(context, link, { player });
    const step = meeting.step.bind(meeting);
    meeting.step = () => {
      step();
      guest.frames++;
      guest.waits += Number(meeting.running!.round.isWaiting);
    };
    guest.quit = () => meeting.close();
    return new MeetingScreen(context, meeting);
  }, { clock: systemClock as FakeClock });
  return guest;
}

/** From each key until the terminal shows the ghost of the own piece in its new place. */
async function keyDelays(host: Pty): Promise<number[]> {
  const ghost = () => host.lines().map((line) => line.slice(0, 24).indexOf("░")).at(-4);
  const delays: number[] = [];
  for (let i = 0; i < KEYS.count; i++) {
    const [before, sentAt] = [ghost(), performance.now()];
    host.tap(i % 2 ? "left" : "right");
    await host.until(() => ghost() !== before);
    delays.push(performance.now() - sentAt);
    await sleep(Math.max(sentAt + KEYS.gapMs + i % 17 - 8 - performance.now(), 0));
  }
  return delays;
}
