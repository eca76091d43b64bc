// What the page keeps when its server's store, its host or its tab lets it down.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import type { Browser } from "playwright-core";
import { place } from "../app/store/support.ts";
import {
  needsBrowser,
  openTab,
  serveFolder,
  type Server,
  withBrowser,
  withServer,
} from "../support/browser.ts";
import { needs } from "../support/needs.ts";
import { figureOn } from "../support/playing.ts";
import { homeEnv } from "../support/pty.ts";
import { scoring } from "../support/replays.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";

const dataOf = ({ env }: Server) => `${env.XDG_DATA_HOME}/stackwell`;

async function call({ address }: Server, name: string, ...args: unknown[]) {
  const request = { method: "POST", body: JSON.stringify(args) };
  const headers = { origin: new URL(address).origin };
  return await (await fetch(`${address}api/${name}`, { ...request, headers })).json();
}

async function unsavedGameWaits(browser: Browser, server: Server) {
  const { page, tap, choose, screen, waitFor } = await openTab(browser);
  place(`${dataOf(server)}/replays`, "a file in the folder's place");
  await page.goto(server.address);
  await choose("Classic");
  await waitFor("Next");
  while (!(await screen()).includes("Game over")) await tap("Space");
  const score = figureOn(await screen(), "Score");
  const notice = page.getByText(/Could not save .* This browser keeps this game/);
  await notice.waitFor();
  await page.reload();
  await notice.waitFor();
  Deno.removeSync(`${dataOf(server)}/replays`);
  await notice.waitFor({ state: "hidden" });
  const [game, ...others] = (await call(server, "recentGames")).value;
  assert.deepEqual([game.score, game.over, game.replayFile !== null, others], [
    score,
    true,
    true,
    [],
  ]);
  await page.close();
}

async function hidingSaves(browser: Browser, server: Server) {
  const { page, tap, choose, waitFor } = await openTab(browser);
  await page.goto(server.address);
  await choose("Classic");
  await waitFor("Next");
  await tap("Space");
  await waitFor(/Score [1-9]/);
  const saved = page.waitForResponse("**/saveGame");
  // A headless browser never hides a tab.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const score = figureOn(await waitFor("Paused"), "Score");
  await saved;
  assert.equal((await call(server, "unfinishedGame")).value.replay.result.score, score);
  await page.close();
}

async function dasIsKept(browser: Browser, folder: string) {
  const { address, stop } = serveFolder(folder);
  const { page, choose, find, waitFor } = await openTab(browser, { serviceWorkers: "block" });
  try {
    await page.goto(address);
    await choose("Options");
    await find("combobox", "DAS").selectOption({ index: 1 });
    await waitFor("1 frame");
    await page.reload();
    await choose("Options");
    await waitFor("1 frame");
  } finally {
    await page.close();
    await stop();
  }
}

/** Runs in the page: has the browser look for a new export, and tells whether it was taken. */
async function update() {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((done) => worker.onstatechange = done);
  return worker?.state === "installed";
}

async function halfUploaded(browser: Browser, home: string) {
  const upload = (from: string, name = "") =>
    cpSync(`${home}/${from}/${name}`, `${home}/host/${name}`, { recursive: true });
  upload("old");
  const { address, stop } = serveFolder(`${home}/host`);
  const { page, waitFor } = await openTab(browser);
  const rulesServed = async () => {
    await waitFor("Options");
    return await page.evaluate(async () => (await (await fetch("setup.json")).json()).rules.name);
  };
  try {
    await page.goto(address);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    const faults = [
      () => upload("old", "setup.json"),
      () => upload("old", "index.html"),
      () => Deno.truncateSync(`${home}/host/main.js`, 1000),
    ];
    for (const spoil of faults) {
      upload("new");
      spoil();
      assert.equal(await page.evaluate(update), false, `${spoil}`);
    }
    await page.reload();
    assert.equal(await rulesServed(), "classic");
    upload("new");
    Deno.writeTextFileSync(`${home}/host/index.html`, "<!-- added by a host -->", { append: true });
    assert.equal(await page.evaluate(update), true);
    // The new export takes over a moment after the last tab has left the old one.
    for (let tries = 0; await rulesServed() !== "nes"; tries++) {
      assert.ok(tries < 50, "the new export never takes over");
      await page.goto("about:blank");
      await page.waitForTimeout(200);
      await page.goto(address);
    }
  } finally {
    await page.close();
    await stop();
  }
}

Deno.test("the page keeps a player's work", needsBrowser, (test) =>
  withBrowser(async (browser) => {
    await withServer([], async (server) => {
      await test.step("a game that the server cannot save waits, through a reload", () =>
        unsavedGameWaits(browser, server));
      await test.step("hiding the page saves", () => hidingSaves(browser, server));
    });
    await inScratch(async (home) => {
      for (const args of [["old"], ["new", "--rules", "nes"]]) {
        await stackwell(["web", "--export", ...args], { env: homeEnv(home), cwd: home });
      }
      await test.step("an export keeps DAS", () => dasIsKept(browser, `${home}/old`));
      await test.step("a half-uploaded export is not taken, and the whole one then is", () =>
        halfUploaded(browser, home));
    });
  }));

Deno.test(
  "while a game waits for a locked store, the server answers other calls",
  needs("read", "write", "env", "run", "net"),
  () =>
    withServer([], async (server) => {
      await call(server, "markSolved", "pack", "a");
      using db = new DatabaseSync(`${dataOf(server)}/scores.db`);
      db.exec("BEGIN IMMEDIATE");
      const saving = call(server, "saveGame", { replay: scoring(3), attempt: "first" });
      // Its replay is written just before the wait begins.
      while (!existsSync(`${dataOf(server)}/replays`)) {
        await new Promise((go) => setTimeout(go, 10));
      }
      assert.match(await (await fetch(server.address)).text(), /<title>Stackwell/);
      assert.equal((await call(server, "opening")).value.rules.name, "classic");
      db.exec("COMMIT");
      assert.equal((await saving).value?.score, 3);
    }),
);
