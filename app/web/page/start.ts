import { classic } from "../../../engine/rules/builtin.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import { systemClock, systemDay } from "../../../render/clock.ts";
import { PageFrontend } from "../../../render/web/page_frontend.ts";
import { lazyBoardFormats } from "../../formats/boards/lazy.ts";
import { causeOf } from "../../player/errors.ts";
import { randomSeed } from "../../random_seed.ts";
import { runScreens } from "../../ui/loop.ts";
import type { Context, Screen } from "../../ui/screen.ts";
import { openShared } from "../../ui/screens/link_box.ts";
import { startLevel } from "../../ui/screens/new_game.ts";
import type { Link } from "../../ui/friend/link.ts";
import type { Host, OpenAgent } from "../../ui/host.ts";
import type { TextConsole } from "../../ui/text/converse.ts";
import type { Service } from "../protocol.ts";
import { workerAgents } from "./agents.ts";
import { pageSharing, watchArrivals } from "./sharing.ts";
import { offerConversations } from "./typed.ts";

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** Shows a line at the top of the page until it is clicked. An empty one takes it away. */
export function notify(text: string): void {
  element("notice").textContent = text;
}

/** Makes the screen to begin with, in place of the menu. */
export type FirstScreen = (context: Context) => Screen;

/** Runs the page: the game's screens, and the typed games in their panels. */
export function start(service: Service, first?: FirstScreen): void {
  const frontend = new PageFrontend(element("game"));
  const store: Service = {
    ...service,
    // The screen may be showing the list of a puzzle that was solved in the panel.
    markSolved: (pack, puzzle) =>
      service.markSolved(pack, puzzle).finally(() => frontend.refresh()),
  };
  element("unstarted").hidden = true;
  element("notice").addEventListener("click", () => notify(""));
  offerConversations(
    new Map([
      [element("typed-game"), (console) => playTyped(store, console)],
      [element("typed-puzzles"), (console) => solveTyped(store, console)],
    ]),
    element("console"),
    element("game"),
  );
  // Leaving the page ends the game loop, so a page restored by the Back button must reload.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  playScreens(frontend, store, first).catch(showStop);
}

function showStop(error: unknown): void {
  const retry = element("unstarted").querySelector("a")!;
  retry.onclick = () => (location.reload(), false);
  element("unstarted").replaceChildren(`Stackwell has stopped: ${causeOf(error)}. `, retry);
  element("unstarted").hidden = false;
  element("game").hidden = true;
}

async function playScreens(
  frontend: PageFrontend,
  store: Service,
  first?: FirstScreen,
): Promise<void> {
  const { settings, rules, seed, puzzles, isGuest } = await store.opening();
  if (isGuest) first = ({ screens }) => screens.join(location.href);
  first ??= puzzles ? await puzzlesFirst(store) : undefined;
  const host: Host = {
    boards: lazyBoardFormats,
    clock: systemClock,
    today: systemDay,
    agents: workerAgents,
    sharing: pageSharing,
    ...{ frontend, store, settings, rules, puzzles: store.puzzles },
    friends: isGuest ? { address: location.href, join } : undefined,
    newSeed: () => seed ?? randomSeed(),
  };
  await runScreens(host, (context) => {
    watchArrivals((shared) => void openShared(context, shared));
    return first?.(context);
  });
}

async function puzzlesFirst(store: Service): Promise<FirstScreen> {
  const pack = await store.puzzles();
  const { puzzlesScreen } = await import("../../ui/screens/puzzles/pack_screen.ts");
  return (context) => puzzlesScreen(context, pack);
}

async function join(address: string): Promise<Link> {
  const { join } = await import("../../net/join.ts");
  return join(address, systemClock, (url) => new WebSocket(url));
}

async function playTyped(store: Service, console: TextConsole): Promise<void> {
  const { settings, rules: chosen, seed = randomSeed() } = await store.opening();
  const { playText } = await import("../../ui/text/play_text.ts");
  const rules = hasFrames(chosen) ? chosen : classic;
  const setup = { rules, level: startLevel(rules, settings), seed };
  let agent: OpenAgent | undefined;
  const coach = async (): Promise<OpenAgent> => agent = await workerAgents.load(rules);
  await playText(console, { setup, store, name: settings.name ?? undefined, coach })
    .finally(() => agent?.close());
}

async function solveTyped(store: Service, console: TextConsole): Promise<void> {
  const pack = await store.puzzles();
  const { playPuzzlesText } = await import("../../ui/text/puzzle_text.ts");
  await playPuzzlesText(console, { pack, store });
}
