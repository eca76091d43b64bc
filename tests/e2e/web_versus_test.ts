import assert from "node:assert/strict";
import { LADDER } from "../../app/player/ladder.ts";
import { needsBrowser, openTab, withBrowser, withServer } from "../support/browser.ts";
import { lastGame } from "../support/playing.ts";

/** Stands in for the agents' worker. It greets, and then answers as `answer` says. */
const workerThat = (answer: string) => ({
  contentType: "text/javascript",
  body: `let greeted; onmessage = ({ data }) => {
    if (greeted) { ${answer} } else greeted = !postMessage({ value: { name: "stub" } });
  };`,
});

Deno.test(
  "duels on the page",
  needsBrowser,
  (t) =>
    withBrowser((browser) =>
      withServer(["--seed", "3"], async ({ address, home }) => {
        const { page, choose, waitFor, screen, tap, problems } = await openTab(browser);
        const openVersus = async () => (await page.goto(address), await choose("Versus"));
        const loseDuel = async () => {
          while (!(await screen()).includes("wins")) await tap("Space");
        };

        await t.step("the person loses to a rung of the ladder", async () => {
          await openVersus();
          await choose("Ladder");
          await choose(LADDER.at(-1)!.name);
          await waitFor("Pending");
          await loseDuel();
          assert.match(await waitFor("play again"), new RegExp(`${LADDER.at(-1)!.name} wins`));
        });

        await t.step("an agent never answers, and the person's pieces fall on time", async () => {
          await page.route("**/worker.js", (route) => route.fulfill(workerThat("")));
          await openVersus();
          await choose("Play an agent");
          await waitFor(/stub.*Pending/s);
          const start = performance.now();
          await tap("ArrowLeft");
          await page.waitForTimeout(2000);
          await loseDuel();
          const seconds = (performance.now() - start) / 1000;
          await waitFor("play again");
          await page.unroute("**/worker.js");
          const { frames, opponent } = await lastGame(home);
          assert.ok(frames > 0.6 * 2 * 60 && frames <= seconds * 60 + 2, `${frames} frames`);
          assert.equal(opponent.placed, 0);
        });

        await t.step("the person beats a rung, and a new page remembers it", async () => {
          const rung = LADDER.at(-2)!.name;
          await page.route(
            "**/worker.js",
            (route) => route.fulfill(workerThat("postMessage({ value: 0 })")),
          );
          await openVersus();
          await choose("Ladder");
          await choose(rung);
          await waitFor("Pending");
          await tap("ArrowLeft");
          assert.match(await waitFor(`play ${LADDER.at(-1)!.name}`), /You win/);
          await openVersus();
          await choose("Ladder");
          await waitFor(`${rung} yes`);
          assert.equal(await page.locator(":focus").textContent(), LADDER.at(-1)!.name);
        });
        assert.deepEqual(problems, []);
      })
    ),
);
