import assert from "node:assert/strict";
import { withFiles } from "../app/plugins/support.ts";
import { needsProcesses } from "../support/needs.ts";
import { inTerminal, needsPty } from "../support/pty.ts";
import { stackwell } from "../support/stackwell.ts";

const FILES = {
  "my own.ts": "export default { deepest: ({ heights: h }) => Math.max(...h) - Math.min(...h) };",
  "w.yaml": "holes: -4\nlandingHeight: -1\nDeepest: -1\n",
};
const OWN = ["--features", "holes,./my own.ts"];
const SHORT = ["--max-lines", "20", "--workers", "1"];

Deno.test(
  "train learns a user's feature, and bench repeats its score",
  needsProcesses,
  () =>
    withFiles(FILES, async (cwd) => {
      const size = ["--generations", "2", "--population", "10", "--test-games", "5", ...SHORT];
      const trained = await stackwell(["train", ...OWN, "--from", "lee", ...size, "--json"], {
        cwd,
      });
      const { weights, trained: { command, score } } = JSON.parse(trained.stdout);
      assert.deepEqual(Object.keys(weights), [
        "cleared",
        "holes",
        "aggregateHeight",
        "bumpiness",
        "deepest",
      ]);
      assert.match(command, /bumpiness,\.\/my own\.ts' --from lee /);
      assert.match(score.command, /--agent weights.json --features '\.\/my own\.ts'/);

      const args = [
        "bench",
        "--agent",
        "weights.json",
        "--games",
        "5",
        "--out",
        "run.jsonl",
        ...SHORT,
      ];
      const benched = await stackwell([...args, ...OWN, "--json"], { cwd });
      assert.equal(JSON.parse(benched.stdout).agents[0].lines.mean, score.mean);

      const resumed = await stackwell(["bench", "--out", "run.jsonl", "--resume"], { cwd });
      assert.match(resumed.stderr, /whose agents run code, repeat its options: .* --features '/);
      Deno.writeTextFileSync(`${cwd}/my own.ts`, "export default { deepest: () => 0 };");
      const changed = await stackwell([...args, ...OWN, "--resume"], { cwd });
      assert.match(changed.stderr, /another version of the agent weights/);
    }),
);

Deno.test(
  "weights without their module name the feature and the option",
  needsProcesses,
  () =>
    withFiles(FILES, async (cwd) => {
      const { code, stderr } = await stackwell(["bench", "--agent", "w.yaml", ...SHORT], { cwd });
      assert.equal(code, 2);
      assert.match(stderr, /^stackwell: .*w.yaml:3: unknown key "Deepest".* with --features\n$/);
    }),
);

Deno.test(
  "analyze gives a user's features, and ratings that weigh them",
  needsProcesses,
  () =>
    withFiles(FILES, async (cwd) => {
      const stdin = '{"rules":"research","piece":"O","agent":"w.yaml"}';
      const [first] =
        JSON.parse((await stackwell(["analyze", ...OWN], { cwd, stdin })).stdout).placements;
      assert.deepEqual([first.features.deepest, first.rating], [2, -2.5]);
      const drawn = await stackwell(["analyze", ...OWN, "--piece", "I", "--agent", "w.yaml"], {
        cwd,
      });
      assert.match(drawn.stdout, /^1\. Best, rated -1\b.*\n {3}deepest 1$/m);
      assert.equal(drawn.stderr, "");
    }),
);

Deno.test(
  "watch explains a move by a user's feature",
  needsPty,
  () =>
    withFiles(
      FILES,
      (home) =>
        inTerminal(["watch", "--agent", "w.yaml+1", ...OWN], { home }, async (pty) => {
          await pty.waitFor(/deepest +-\d/);
        }),
    ),
);

Deno.test(
  "--estimate weighs a user's feature as it does the built-in one that it copies",
  needsProcesses,
  () => {
    const files = {
      "mine.ts": "export default { total: ({ heights }) => heights.reduce((a, b) => a + b) };",
      "own.yaml": "holes: -4\ntotal: -1\n",
      "built-in.yaml": "holes: -4\naggregateHeight: -1\n",
    };
    return withFiles(files, async (cwd) => {
      const args =
        "bench --estimate --height 4 --games 1 --workers 1 --json --features ./mine.ts " +
        "--agent own.yaml --agent built-in.yaml";
      const [own, builtIn] = JSON.parse((await stackwell(args.split(" "), { cwd })).stdout).agents;
      assert.ok(own.linesPerDeath > 1);
      assert.equal(own.linesPerDeath, builtIn.linesPerDeath);
    });
  },
);
