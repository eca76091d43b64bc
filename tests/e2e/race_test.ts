import assert from "node:assert/strict";
import { formatReplay } from "../../app/formats/format_replay.ts";
import { parseMode } from "../../engine/modes/registry.ts";
import { replayOf } from "../../engine/replay/replay.ts";
import { modern } from "../../engine/rules/builtin.ts";
import { needsBrowser, openTab, withBrowser, withServer } from "../support/browser.ts";
import { keysToGoal } from "../support/modes.ts";
import { needs, needsProcesses } from "../support/needs.ts";
import { person, playedBy } from "../support/people.ts";
import { lastGame, partWithSameGame, pick } from "../support/playing.ts";
import { HOST, proxyTo } from "../support/proxy.ts";
import { homeEnv, inTerminal, needsPty, type Pty } from "../support/pty.ts";
import { sideBySide } from "../support/side_by_side.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";

const MODE = "sprint:2";
const KEYS = keysToGoal(MODE);

/** Writes a friend's game of `MODE` on the pieces that `KEYS` are for. */
async function friendsFile(folder: string): Promise<string> {
  const match = playedBy({ rules: modern, mode: parseMode(MODE), seed: 1 }, [await person(1, 99)]);
  const path = `${folder}/a friend.json`;
  await Deno.writeTextFile(path, formatReplay(replayOf(match)));
  return path;
}

async function playAfterCount(pty: Pty, keys: readonly string[]): Promise<string> {
  await pty.waitFor("Ready…");
  await pty.until((screen) => !screen.includes("Ready…"));
  pty.tap(...keys);
  return await pty.waitFor("play again");
}

function fileThenBest() {
  return inScratch(async (home) => {
    await inTerminal(["play", "--race", await friendsFile(home)], { home }, async (pty) => {
      assert.match(await playAfterCount(pty, KEYS), /Replay.*Number 1 in Sprint, 2 lines/s);
    });
    assert.partialDeepStrictEqual(await lastGame(home), { seed: 1, mode: MODE, goal: true });
    await inTerminal(["play", "--mode", MODE, "--race", "best"], { home }, async (pty) => {
      assert.match(
        await playAfterCount(pty, Array(20).fill(["c", "space"]).flat()),
        /Your best wins/,
      );
    });
    assert.notEqual((await lastGame(home)).seed, 1);
  });
}

function fileFromMenu() {
  return inTerminal(["menu"], {}, async (pty) => {
    await pick(pty, "Versus", "enter");
    await pick(pty, "Race", "enter");
    await pick(pty, "Race a replay file", "enter");
    await pty.waitFor("Type its path");
    pty.write(`\x1b[200~'${await friendsFile(pty.home)}' \x1b[201~\r`);
    await pty.waitFor("You v Replay");
  });
}

function friendsRace() {
  const hosting = [
    ...HOST,
    "--race",
    "--mode",
    MODE,
    "--seed",
    "1",
    "--agent",
    "lee",
    "--pps",
    "3",
  ];
  return inTerminal(hosting, {}, async (host) => {
    using proxy = await proxyTo(host);
    const join = ["versus", "--join", `127.0.0.1:${proxy.port}/the-code`, "--name", "Bo"];
    await inTerminal(join, {}, async (guest) => {
      await guest.waitFor("lee is ready");
      guest.tap("enter");
      assert.match(await guest.waitFor("rematch"), /lee wins.*- +Time +0:\d\d\.\d\d/s);
      await host.waitFor("lee wins");
      const kept = await partWithSameGame(host, guest, "Bo");
      assert.partialDeepStrictEqual(kept, { race: true, players: ["lee", "Bo"], winner: 0 });
    });
  });
}

function daily() {
  return inTerminal(["play", "--daily"], {}, async (pty) => {
    assert.match(
      await playAfterCount(pty, Array(20).fill(["c", "space"]).flat()),
      /Daily sprint.*Splits/s,
    );
    const { seed, game } = await lastGame(pty.home);
    assert.ok(seed > 2 ** 32 && Date.now() / 86_400_000 - game < 1.01, `${seed}, ${game}`);
  });
}

Deno.test(
  "races in a terminal",
  { ...needsPty, ignore: needsPty.ignore || needs("net").ignore },
  (t) => sideBySide(t, { fileThenBest, fileFromMenu, friendsRace, daily }),
);

Deno.test(
  "a race that cannot be run is refused in one line",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      const refusals = {
        "versus --mode sprint": /--mode is for --race/,
        "versus --race --mode zen": /zen ranks nothing/,
        "versus --race --rules research": /needs rules with frames/,
        "versus --race --rules nes --pps 2": /--pps is for rules with a hard drop/,
        "play --race best": /no best to race in Classic/,
        "play --race gone.json": /gone\.json/,
        "play --race gone.json --seed 2": /--seed is for .* --race FILE/,
        "play --daily --level 3": /--level is for .* --daily/,
      };
      await Promise.all(
        Object.entries(refusals).map(async ([line, cause]) => {
          const { code, stderr } = await stackwell(line.split(" "), { env: homeEnv(home) });
          assert.equal(code, 2, line);
          assert.match(stderr.split("\n")[0], cause);
        }),
      );
    }),
);

Deno.test(
  "a friend's file is raced on the page",
  needsBrowser,
  () =>
    withBrowser((browser) =>
      withServer([], async ({ address, home }) => {
        const { page, choose, waitFor, screen, tap, problems } = await openTab(browser);
        await page.goto(address);
        await choose("Versus", "Race");
        const [chooser] = await Promise.all([
          page.waitForEvent("filechooser"),
          choose("Race a replay file"),
        ]);
        await chooser.setFiles(await friendsFile(home));
        await waitFor("Replay is ahead by");
        assert.equal(await page.locator(".meter").count(), 0);
        while (!(await screen()).includes("wins")) await tap("Space");
        await waitFor(/Replay wins.*play again/s);
        assert.partialDeepStrictEqual(await lastGame(home), { seed: 1, mode: MODE, over: true });
        assert.deepEqual(problems, []);
      })
    ),
);
