import assert from "node:assert/strict";
import { figureOn, KEYBOARDS, lastGame, loseGame } from "../support/playing.ts";
import { inTerminal, needsPty } from "../support/pty.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";

for (const [keys, keyboard] of KEYBOARDS) {
  Deno.test(
    `${keys}: a watched game is replayed, sought in and taken over`,
    needsPty,
    () =>
      inScratch(async (home) => {
        const options = { ...keyboard, home };
        const watch = [
          "watch",
          "--agent",
          "bcts",
          "--seed",
          "1",
          "--speed",
          "0",
          "--max-lines",
          "20",
        ];
        const score = await inTerminal(watch, options, async (pty) => {
          await pty.waitFor("bcts plays Classic");
          pty.tap(".");
          assert.match(await pty.waitFor("It makes"), /Why here.*\[\].*Single steps/s);
          pty.tap(...Array(10).fill("+"));
          const score = figureOn(await pty.waitFor("Line cap reached"), "Score");
          pty.tap("q");
          assert.equal(await pty.exited(), 0);
          return score;
        });

        await inTerminal(["replay"], options, async (pty) => {
          await pty.waitFor("Replay");
          pty.tap("p", "0", "right", ".");
          await pty.waitFor("frame 301");
          pty.tap("up");
          assert.equal(figureOn(await pty.waitFor("The end"), "Score"), score);
          pty.tap("left", "0", "right", ",");
          await pty.waitFor("frame 299");
          pty.tap("tab");
          await pty.waitFor("Your turn");
          assert.match(await loseGame(pty), /Number 1 in Classic.*\(aided\)!/s);
          pty.tap("q");
          assert.equal(await pty.exited(), 0);
        });
        const last = await lastGame(home);
        assert.deepEqual([last.verified, last.over, last.frames > 299], [true, true, true]);
      }),
  );
}

Deno.test("watch --game shows that game of a bench run", needsPty, () =>
  inScratch(async (home) => {
    const shared = ["--agent", "lee", "--seed", "7", "--height", "8"];
    const bench = ["bench", ...shared, "--games", "3", "--workers", "1", "--csv", "games.csv"];
    assert.equal((await stackwell(bench, { cwd: home })).code, 0);
    const table = (await Deno.readTextFile(`${home}/games.csv`)).trim().split(/\r?\n/);
    const [header, , , third] = table.map((row) => row.split(","));
    await inTerminal(
      ["watch", ...shared, "--game", "2", "--speed", "max"],
      { home },
      async (pty) => {
        const screen = await pty.waitFor("Game over");
        for (const label of ["Lines", "Pieces"]) {
          assert.equal(figureOn(screen, label), Number(third[header.indexOf(label.toLowerCase())]));
        }
      },
    );
  }));

Deno.test(
  "a failing agent ends with a message, and its log waits for the shell",
  needsPty,
  () =>
    inScratch(async (home) => {
      const source = `export default { name: "moody", choose(turn) {
      if (turn.board.length === 0) return console.log("all well"), turn.placements[0];
      throw new Error("no more");
    } };`;
      await Deno.writeTextFile(`${home}/moody.js`, source);
      await inTerminal(["watch", "--agent", "moody.js"], { home }, async (pty) => {
        await pty.waitFor("The agent failed");
        assert.doesNotMatch(pty.output(), /all well/);
        pty.tap("q");
        assert.equal(await pty.exited(), 1);
        assert.match(pty.screen(), /all well.*moody failed in game 0, move 2: .*no more/s);
      });
    }),
);

Deno.test(
  "a user's agent is watched on bench's board, unless rules are given",
  needsPty,
  () =>
    inScratch(async (home) => {
      const source = "export default { choose: ({ placements }) => placements[0] };";
      await Deno.writeTextFile(`${home}/first.ts`, source);
      const shared = ["--agent", `${home}/first.ts`, "--seed", "7"];
      const bench = ["bench", ...shared, "--games", "1", "--workers", "1", "--csv", "games.csv"];
      assert.equal((await stackwell(bench, { cwd: home })).code, 0);
      const [header, row] = (await Deno.readTextFile(`${home}/games.csv`)).split(/\r?\n/);
      const pieces = Number(row.split(",")[header.split(",").indexOf("pieces")]);
      await inTerminal(["watch", ...shared, "--speed", "max"], { home }, async (pty) => {
        assert.equal(figureOn(await pty.waitFor("Game over"), "Pieces"), pieces);
      });
      await inTerminal(["watch", ...shared, "--rules", "classic"], { home }, async (pty) => {
        await pty.waitFor("plays Classic");
      });
    }),
);
