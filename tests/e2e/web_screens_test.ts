// Every kind of screen on the page, at every size: nothing is cut or covered, and axe finds no fault.
import assert from "node:assert/strict";
import { needsBrowser, openTab, type Tab, withBrowser, withServer } from "../support/browser.ts";
import { openPhone, type Phone, SIDEWAYS, UPRIGHT } from "../support/touch.ts";

const DESKTOP = { width: 960, height: 600 };
const SIZES = [
  { width: 320, height: 460 },
  UPRIGHT,
  { width: 667, height: 375 },
  { width: 2560, height: 1440 },
  DESKTOP,
];

/** Runs in the page: the texts that are cut by the window or their box, or that lie on one another. */
function misfits(): string[] {
  const top = document.querySelector("dialog") ?? document.querySelector(".screen")!;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const [faults, placed] = [[] as string[], [] as [string, DOMRect][]];
  const overlap = (a: DOMRect, b: DOMRect) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (node.parentElement!.closest("canvas, .address, .callout, .countdown")) continue;
    if (!node.parentElement!.checkVisibility({ opacityProperty: true })) continue;
    let frame = node.parentElement!;
    while (getComputedStyle(frame).overflowY === "visible") frame = frame.parentElement!;
    const scrolls = getComputedStyle(frame).overflowY === "auto";
    const range = document.createRange();
    range.selectNode(node);
    for (const line of range.getClientRects()) {
      const [across, down] = overlap(line, frame.getBoundingClientRect());
      // Figures that have no room are left out whole.
      if (frame.matches(".notes") && across <= 0) continue;
      const isWhole = down > 0.8 * line.height;
      if (across < line.width - 1 || !isWhole && !scrolls) faults.push(`cut: ${node.data}`);
      if (!isWhole) continue;
      for (const [text, other] of placed) {
        const [x, y] = overlap(line, other);
        if (x > 1 && y > 0.45 * Math.min(line.height, other.height)) {
          faults.push(`${node.data} on ${text}`);
        }
      }
      placed.push([node.data, line]);
    }
  }
  return faults;
}

async function misfitsAt({ page, frame }: Tab, sizes: typeof SIZES): Promise<string[]> {
  const faults: string[] = [];
  for (const size of sizes) {
    await page.setViewportSize(size);
    await frame();
    faults.push(...(await page.evaluate(misfits)).map((fault) => `${size.width} wide, ${fault}`));
  }
  return faults;
}

async function faultsOf(tab: Tab): Promise<string[]> {
  const faults = await misfitsAt(tab, SIZES);
  const violations = await tab.page.evaluate<
    { id: string; impact: string; nodes: { html: string }[] }[]
  >(
    `axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations)`,
  );
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return [...faults, ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)];
}

/** Each stop goes on from the one before. */
function tour({ page, choose, tap, screen, waitFor }: Tab, address: string) {
  const from = async (...names: string[]) => (await page.goto(address), await choose(...names));
  const lose = async (end: string) => {
    while (!(await screen()).includes(end)) await tap("Space");
    await waitFor("play again");
  };
  return {
    "the menu": () => from().then(() => waitFor("Options")),
    "the options": () => choose("Options"),
    "the keys": () => choose("Keys").then(() => waitFor("Hard drop")),
    "an NES game": () => from("NES"),
    "a sprint": () => from("Sprint"),
    "a pause": () => choose("pause"),
    "a result": () => from("Classic").then(() => lose("Game over")),
    "a name": () => choose("add your name"),
    "a top ten": () => page.keyboard.type("Wolfgang Mozart\n").then(() => choose("top ten")),
    "a replay": () => tap("Enter").then(() => choose("pause")),
    "a review": () => choose("review").then(() => waitFor(/Accuracy \d+%/)),
    "its mistakes": () => choose("Mistakes").then(() => waitFor("blunder")),
    "a move": () =>
      tap("Enter").then(() => page.getByRole("img", { name: "Well: " }).first().waitFor()),
    "the trends": () => from("Progress", "Trends").then(() => waitFor("Lately")),
    "the replays": () => choose("back", "Replays").then(() => waitFor("Wolfgang")),
    "the daily sprint": () => from("More games", "Daily sprint").then(() => waitFor("Streak")),
    "a position": () => choose("back", "Your own position").then(() => waitFor("Pieces given")),
    "the ways to share": () => choose("share"),
    "the practice menu": () => from("Practice").then(() => waitFor("Tactics")),
    "a drill": () => choose("Finesse").then(() => waitFor("Target")),
    "the lessons": () => choose("back", "Lessons").then(() => waitFor("solved")),
    "a lesson": () => choose("A first line"),
    "a watched game": () => from("Watch", "Start").then(() => waitFor(/Score [1-9]/)),
    "the race menu": () => from("Versus", "Race").then(() => waitFor("Goal")),
    "a race": () => choose("Race an agent").then(() => waitFor("Lines left")),
    "the ladder": () => from("Versus", "Ladder").then(() => waitFor("Avalanche")),
    "a duel": () => choose("back", "Play an agent").then(() => waitFor("Pending")),
    "a duel's result": () => lose("wins"),
  };
}

/** A finger's buttons are larger than a mouse's, and the thumbs' take room of their own. */
function phoneTour({ page, press, swipe, screen, find, waitFor }: Phone, address: string) {
  const from = async (...names: string[]) => (await page.goto(address), await press(...names));
  return {
    "a sprint": () => from("Sprint").then(() => waitFor("Drag to move")),
    async "a move"() {
      await from("Classic");
      while (!(await screen()).includes("Game over")) await swipe(0, 3);
      await press("review", "Every move");
    },
    async "a drill with buttons"() {
      await from("Options");
      await find("combobox", "Touch").selectOption("buttons");
      await press("menu", "Practice", "Tactics");
      await waitFor("Difficulty");
    },
    "a duel with buttons": () => from("Versus", "Play an agent").then(() => waitFor(/#/)),
    "the replays": () => from("Progress", "Replays").then(() => waitFor("Versus")),
    "a duel's replay": () => press("Versus").then(() => waitFor("Speed")),
  };
}

/** A headless browser turns its screen with the window, which would pause each game. */
const neverTurn = () => void (screen.orientation.addEventListener = () => {});

Deno.test(
  "the screens of a game fit a phone",
  needsBrowser,
  (test) =>
    withServer(["--seed", "3"], ({ address }) =>
      withBrowser(async (browser) => {
        const phone = await openPhone(browser, { deviceScaleFactor: 1 });
        await phone.page.addInitScript(neverTurn);
        for (const [name, reach] of Object.entries(phoneTour(phone, address))) {
          await test.step(name, async () => {
            await reach();
            assert.deepEqual(await misfitsAt(phone, [SIZES[0], SIZES[2], SIDEWAYS, UPRIGHT]), []);
          });
        }
      })),
);

Deno.test(
  "every screen fits and is accessible",
  needsBrowser,
  (test) =>
    withServer(["--seed", "3"], ({ address }) =>
      withBrowser(async (browser) => {
        const tab = await openTab(browser);
        await tab.page.addInitScript((await import("axe-core")).default.source);
        await tab.page.addInitScript(neverTurn);
        for (const [name, reach] of Object.entries(tour(tab, address))) {
          await test.step(name, async () => {
            await reach();
            assert.deepEqual(await faultsOf(tab), []);
          });
        }
        assert.deepEqual(tab.problems, []);
      })),
);
