import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import { builtInAgent } from "../../agents/built_in.ts";
import { playDuel } from "../../agents/play_duel.ts";
import { formatBoard } from "../../engine/notation.ts";
import { modern } from "../../engine/rules/builtin.ts";
import { TurnDuel } from "../../engine/versus/turn_duel.ts";
import { untilGone } from "../app/plugins/support.ts";
import { needsProcesses } from "../support/needs.ts";
import { KEYBOARDS, lastGame } from "../support/playing.ts";
import { homeEnv, inTerminal, needsPty, type Pty } from "../support/pty.ts";
import { inScratch, stackwell, untilWritten } from "../support/stackwell.ts";

/** Plays one piece, and thinks for ever about the next. */
const HANGING_PROGRAM = `echo $$ >pid
read start; read move; echo '{"placement":0}'
read move; echo yes >hung; exec sleep 999`;

/** Starts a duel against the hanging program, and checks that it forfeits for this cause. */
function untilForfeit(timeoutMs: number, cause: RegExp, meanwhile?: (pty: Pty) => Promise<void>) {
  return inScratch(async (home) => {
    await Deno.writeTextFile(`${home}/hang.sh`, HANGING_PROGRAM);
    const args = ["versus", "--agent", "exec:sh hang.sh", "--move-timeout", `${timeoutMs}`];
    await inTerminal(args, { home }, async (pty) => {
      await pty.waitFor("Ready");
      pty.tap("left");
      await meanwhile?.(pty);
      await pty.waitFor(/No contest.*try again/s);
      pty.tap("q");
      assert.equal(await pty.exited(), 1);
      assert.match(pty.screen(), cause);
    });
    await untilGone(pidIn(home));
    return await lastGame(home);
  });
}

const pidIn = (home: string) => Number(Deno.readTextFileSync(`${home}/pid`));

for (const [keys, keyboard] of KEYBOARDS) {
  Deno.test(
    `${keys}: the person loses a duel, wins one, and takes its replay over`,
    needsPty,
    () =>
      inScratch(async (home) => {
        const args = "versus --agent random --pps 6 --first-to 2 --seed 1".split(" ");
        await inTerminal(args, { ...keyboard, home }, async (pty) => {
          await pty.waitFor(/You +0\/2 .*random +0\/2/);
          pty.tap(...Array(20).fill("space"));
          assert.match(await pty.waitFor("next duel"), /random wins.*\d+ +Pieces +\d+/s);
          pty.tap("enter");
          await pty.waitFor("Ready");
          pty.tap("left");
          assert.match(await pty.waitFor("next duel"), /You win.*stands at 1 – 1/s);
          pty.tap("q", "enter");
          assert.equal(await pty.exited(), 0);
        });
        const { verified, mode, winner, players, opponent, placed } = await lastGame(home);
        assert.deepEqual([verified, mode, winner, players], [true, "versus", 0, ["You", "random"]]);
        assert.ok(opponent.placed > placed);
        const { stdout } = await stackwell(["scores", "--json"], { env: homeEnv(home) });
        assert.doesNotMatch(stdout, /"rank": ?\d/);

        await inTerminal(["replay"], { ...keyboard, home }, async (pty) => {
          await pty.waitFor("Replay");
          pty.tap("p", "up");
          await pty.waitFor("You win");
          pty.tap("1", "tab");
          await pty.waitFor("Ready");
          pty.tap(...Array(20).fill("space"));
          await pty.waitFor("random wins");
        });
      }),
  );
}

// That the pieces keep their speed meanwhile is tested with a fake clock, in duel_screen_test.ts.
Deno.test("the person plays on while an agent hangs", needsPty, async () => {
  const { placed, opponent } = await untilForfeit(
    3_600_000,
    /forfeits.*(SIGTERM|143)/s,
    async (pty) => {
      await untilWritten(`${pty.home}/hung`);
      pty.tap("space", "space", "space", "space");
      const leftWell = () => pty.lines().map((line) => line.split("▌")[0]).join();
      await pty.until(() => leftWell().split("██").length > 4 * 4, "four pieces in the well");
      Deno.kill(pidIn(pty.home), "SIGTERM");
    },
  );
  assert.ok(placed >= 3 && opponent.placed >= 1);
});

Deno.test("an agent that outlasts --move-timeout forfeits", needsPty, async () => {
  await untilForfeit(100, /forfeits.*100/s);
});

Deno.test(
  "two agents show the duel that a tournament plays",
  needsPty,
  () =>
    inScratch(async (home) => {
      const args = "versus --agent bcts --agent lee --seed 5 --game 3 --misdrop 0.15 --speed max";
      const setup = { rules: modern, seed: 5, game: 3 };
      const duel = new TurnDuel(setup);
      const agents = [await builtInAgent("bcts"), await builtInAgent("lee")] as const;
      const { winner, sides } = await playDuel(
        agents,
        setup,
        { ...DEFAULT_LIMITS, misdrop: 0.15 },
        {
          onTurn: (placements) => duel.place(placements),
        },
      );
      await inTerminal(args.split(" "), { home }, async (pty) => {
        const screen = await pty.waitFor("next duel");
        assert.match(screen, new RegExp(`${agents[winner as number].name} wins`));
        assert.match(screen, new RegExp(`${sides[0].attack} +Attack +${sides[1].attack}`));
        pty.tap("q");
        assert.equal(await pty.exited(), 0);
      });
      const shown = await lastGame(home);
      assert.deepEqual(
        [shown.board, shown.opponent.board].map((rows) => rows.slice(-10)),
        duel.games.map(({ board }) => formatBoard(board).slice(-10)),
      );
    }),
);

Deno.test("versus refuses in one line what it cannot do", needsProcesses, async () => {
  const cases = {
    "--rules nes": /versus needs rules with garbage, such as modern, not nes/,
    "--agent lee --agent lee --agent lee": /two seats, but 3 agents/,
    "--players 2 --agent lee": /--players 2 leaves none for an --agent/,
    "--players 2 --pps 1": /--pps is for agents/,
    "--speed 2": /--speed is for watching two agents/,
    "--agent lee --agent lee --randomizer lfsr": /cannot deal turn by turn/,
    "--pps 0": /--pps "0" must be a number from 0.1 to 6/,
    "--agent maxout": /maxout cannot play/,
  };
  await Promise.all(
    Object.entries(cases).map(async ([line, message]) => {
      const { code, stdout, stderr } = await stackwell(["versus", ...line.split(" ")]);
      assert.deepEqual([code, stdout, stderr.split("\n").length], [2, "", 2], line);
      assert.match(stderr, message);
    }),
  );
});
