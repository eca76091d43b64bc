import assert from "node:assert/strict";
import { needsBrowser, openTab, withBrowser } from "../support/browser.ts";
import { needs, needsProcesses } from "../support/needs.ts";
import { lastGame, partWithSameGame } from "../support/playing.ts";
import { HOST, proxyTo } from "../support/proxy.ts";
import { assertRestored, inTerminal, needsPty } from "../support/pty.ts";
import { stackwell } from "../support/stackwell.ts";

const needsTwoPtys = { ...needsPty, ignore: needsPty.ignore || needs("net").ignore };

/** Hard-drops pieces until something has come about. */
async function dropUntil<T>(drop: () => unknown, outcome: Promise<T>): Promise<T> {
  const timer = setInterval(drop, 120);
  return await outcome.finally(() => clearInterval(timer));
}

Deno.test(
  "two terminals duel through a slow proxy that cuts",
  needsTwoPtys,
  () =>
    inTerminal([...HOST, "--agent", "lee", "--pps", "2"], {}, async (host) => {
      using proxy = await proxyTo(host);
      const join = ["versus", "--join", `127.0.0.1:${proxy.port}/the-code`, "--name", "Bo"];
      await inTerminal(join, {}, async (guest) => {
        await guest.waitFor("lee is ready");
        guest.tap("enter");
        await host.waitFor(/PPS +[12]\./);
        proxy.cut();
        await Promise.all([host, guest].map((pty) => pty.waitFor("has stalled")));
        proxy.isDown = false;
        await dropUntil(() => guest.tap("space"), guest.waitFor("lee wins"));
        await host.waitFor("lee wins");
        await guest.waitFor("rematch");
        const kept = await partWithSameGame(host, guest, "Bo");
        assert.partialDeepStrictEqual(kept, { players: ["lee", "Bo"], winner: 0 });
      });
    }),
);

Deno.test(
  "a terminal duels a browser that has only the link",
  needsBrowser,
  () =>
    inTerminal([...HOST, "--name", "Ada"], {}, (host) =>
      withBrowser(async (browser) => {
        using proxy = await proxyTo(host);
        const tab = await openTab(browser);
        await tab.page.goto(`HTTP://FRIEND.TEST:${proxy.port}/THE-CODE`);
        // As on a local network, where a page has fewer of the browser's functions.
        assert.equal(await tab.page.evaluate(() => isSecureContext), false);
        await tab.waitFor("Playing Ada");
        await tab.tap("n");
        await tab.page.keyboard.type("<b>Bo");
        await tab.tap("Enter");
        await host.waitFor("Playing <b>Bo");
        host.tap("enter");
        await tab.waitFor("Ada is ready");
        await tab.tap("Enter");
        await dropUntil(() => host.tap("space"), host.waitFor("<b>Bo wins"));
        await tab.waitFor("You win");
        const kept = await tab.page.evaluate(() =>
          Object.keys(localStorage).filter((key) => key.includes("replay")).map((key) =>
            JSON.parse(localStorage[key])
          )
        );
        await tab.page.goto("about:blank");
        await host.waitFor(/has left.*quit/s);
        host.tap("q");
        assert.equal(await host.exited(), 0);
        const folder = `${host.home}/data/stackwell/replays`;
        const [{ name }] = Deno.readDirSync(folder);
        const { checksum: _, ...replay } = JSON.parse(Deno.readTextFileSync(`${folder}/${name}`));
        assert.deepEqual(kept, [replay]);
        assert.deepEqual(tab.problems, []);
      })),
);

Deno.test(
  "a host that is ended in a duel tells its guest, saves, and restores the terminal",
  { ...needsTwoPtys, ignore: needsTwoPtys.ignore || Deno.build.os === "windows" },
  () =>
    inTerminal([...HOST, "--agent", "lee", "--pps", "4"], { kitty: true }, async (host) => {
      using proxy = await proxyTo(host);
      const join = ["versus", "--join", `127.0.0.1:${proxy.port}/the-code`, "--agent", "bcts"];
      await inTerminal(join, { kitty: true }, async (guest) => {
        // A well runs ahead of the duel that is kept, so each side must see both place a piece.
        await Promise.all([host, guest].map((pty) => pty.waitFor(/(PPS +(?!0\.00)\d[^]*){2}/)));
        host.child.kill("SIGTERM");
        await guest.waitFor(/Abandoned.*lee has left.*quit/s);
        guest.tap("q");
        assert.deepEqual([await host.exited(), await guest.exited()], [143, 0]);
        [host, guest].forEach(assertRestored);
        const kept = await lastGame(host.home);
        assert.deepEqual([kept.players, await lastGame(guest.home)], [["lee", "bcts"], kept]);
      });
    }),
);

Deno.test("options that do not go with a friend are refused", needsProcesses, async () => {
  const join = "--join 127.0.0.1:1/the-code";
  const refused = {
    "--host --listen 127.0.0.1 --code short": /--code.* 8 to 64/,
    "--host --listen nowhere": /--listen.* IP address/,
    "--port 5000": /--port.*--host/,
    "--join 127.0.0.1:1": /--join.*HOST:PORT\/CODE/,
    [`${join} --first-to 3`]: /--first-to.*chooses the game/,
    [`${join} --pps 2`]: /--pps.*agents/,
    [`${join} --agent lee --agent lee`]: /two agents are given/,
    [join]: /needs a terminal/,
  };
  for (const [options, cause] of Object.entries(refused)) {
    const { code, stderr } = await stackwell(["versus", ...options.split(" ")]);
    assert.equal(code, 2, options);
    assert.match(stderr, cause);
  }
});
