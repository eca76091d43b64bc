import assert from "node:assert/strict";
import { formatReplay } from "../../app/formats/format_replay.ts";
import { LocalStore } from "../../app/store/local_store.ts";
import { userPaths } from "../../app/store/paths.ts";
import { replayOf } from "../../engine/replay/replay.ts";
import { modern } from "../../engine/rules/builtin.ts";
import { needsProcesses } from "../support/needs.ts";
import { person, playedBy } from "../support/people.ts";
import { homeEnv, inTerminal, needsPty } from "../support/pty.ts";
import { inScratch, ROOT, stackwell } from "../support/stackwell.ts";

const RECORDING = `${ROOT}tests/fixtures/game_v3.ngf`;

Deno.test(
  "review --json grades a recording, and either side of a duel",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      const json = async (...args: string[]) =>
        JSON.parse((await stackwell(["review", ...args, "--json"])).stdout);
      const { format, rules, lines, gaps, moves } = await json(RECORDING);
      assert.deepEqual([format, rules, lines, gaps, moves.length], [1, "nes", 13, 0, 39]);
      assert.deepEqual([moves[1].piece, moves[1].finesseFaults], ["I", null]);

      const players = [await person(1, 2), await person(2, 99)];
      const duel = playedBy({ rules: modern, mode: { name: "versus" } }, players, 900);
      Deno.writeTextFileSync(`${home}/duel.json`, formatReplay(replayOf(duel)));
      const right = await json(`${home}/duel.json`, "--seat", "2");
      const { placed, attack } = duel.seats[1].game;
      assert.deepEqual([right.duel.result, right.duel.attack, right.moves.length], [
        "won",
        attack,
        placed,
      ]);

      const [replay, env] = [replayOf(duel), homeEnv(home)];
      const store = new LocalStore(userPaths(Deno.build.os, (name) => env[name]));
      await store.saveGame({ replay, seat: 1 });
      const { stdout } = await stackwell(["review", "--json"], { env });
      assert.deepEqual(JSON.parse(stdout), right, "a stored duel opens on the player's side");
    }),
);

Deno.test(
  "review refuses what it cannot use, in one line",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      Deno.writeFileSync(`${home}/cut.NGF`, Deno.readFileSync(RECORDING).subarray(0, 900));
      const cases = [
        [["cut.NGF"], 2, /^stackwell: cannot review cut\.NGF: the file is cut short.*\n$/],
        [[RECORDING, "--seat", "2"], 2, /^stackwell: --seat is only for duels.*\n$/],
        [["--json"], 1, /^stackwell: no game has been recorded yet.*\n$/],
      ] as const;
      for (const [args, expected, message] of cases) {
        const env = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
        const { code, stderr } = await stackwell(["review", ...args], { env, cwd: home });
        assert.match(stderr, message);
        assert.equal(code, expected);
      }
    }),
);

Deno.test(
  "a recording is reviewed in the terminal",
  needsPty,
  () =>
    inTerminal(["review", RECORDING], {}, async (pty) => {
      await pty.waitFor(/Accuracy \d+% over 39 moves\. 13 lines/);
      pty.tap("down", "enter");
      await pty.waitFor(/Move 1 of 39.*Advised/s);
      pty.tap("q");
      assert.equal(await pty.exited(), 0);
    }),
);
