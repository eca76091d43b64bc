import assert from "node:assert/strict";
import { ANSWER, shellAgent, withFiles } from "../app/plugins/support.ts";
import { needsProcesses } from "../support/needs.ts";
import { inTerminal, needsPty } from "../support/pty.ts";
import { ROOT, stackwell } from "../support/stackwell.ts";

const cwd = `${ROOT}docs/examples`;
const EXAMPLES = {
  "flat.ts": "flat.ts",
  "low.py": "exec:python3 low.py",
  "tidy.yaml": "tidy.yaml",
};
const CHATTY = `export default { name: "chatty", choose(turn) {
  console.log("NOISE");
  return turn.placements.at(-1);
} };`;

Deno.test("agents lists the built-in agents with their sources", needsProcesses, async () => {
  assert.match((await stackwell(["agents"])).stdout, /^bcts .*\n +Source: Thiery and Scherrer/m);
});

for (const [file, spec] of Object.entries(EXAMPLES)) {
  Deno.test(
    `the example ${file} passes the checks`,
    needsProcesses,
    async () => {
      const { code, stdout } = await stackwell(["agents", "check", spec], { cwd });
      assert.equal(code, 0, stdout);
    },
  );
}

Deno.test("agents check takes --agent, as the other commands do", needsProcesses, async () => {
  const check = ["agents", "check", "--rules", "research", "--agent", "tidy.yaml"];
  assert.match((await stackwell(check, { cwd })).stdout, /tidy.* passed every check/);
  assert.match((await stackwell([...check, "lee"], { cwd })).stderr, /takes one agent/);
});

Deno.test("the guide shows the examples as they are", needsProcesses, () => {
  const guide = Deno.readTextFileSync(`${ROOT}docs/own-agent.md`);
  for (const file of ["flat.ts", "mine.ts"]) {
    assert.ok(guide.includes(Deno.readTextFileSync(`${cwd}/${file}`)), file);
  }
});

Deno.test("the examples clear lines, which chance does not", needsProcesses, async () => {
  const agents = [...Object.values(EXAMPLES), "random"].flatMap((spec) => ["--agent", spec]);
  const size = ["--games", "5", "--max-lines", "10", "--workers", "1"];
  const { stdout } = await stackwell(["bench", ...agents, ...size, "--json"], { cwd });
  const rows: { lines: { mean: number } }[] = JSON.parse(stdout).agents;
  assert.deepEqual(rows.map(({ lines }) => lines.mean > 5), [true, true, true, false]);
});

Deno.test(
  "agents check catches a program that answers the end of a game",
  needsProcesses,
  async () => {
    const args = [
      "agents",
      "check",
      shellAgent(ANSWER, "echo bye"),
      "--rules",
      "research",
      "--json",
    ];
    const { code, stdout } = await stackwell(args);
    assert.equal(code, 1);
    assert.match(JSON.parse(stdout).checks[0].detail, /^under research: printed.* "bye"/);
  },
);

Deno.test(
  "a module's console.log stays out of --json",
  needsProcesses,
  () =>
    withFiles({ "chatty.ts": CHATTY }, async (cwd) => {
      const args = ["bench", "--agent", "chatty.ts", "--games", "1", "--json"];
      const { stdout, stderr } = await stackwell(args, { cwd });
      assert.equal(JSON.parse(stdout).agents[0].name, "chatty");
      assert.match(stderr, /NOISE/);
    }),
);

Deno.test(
  "a module's console.log stays off the game's screen",
  needsPty,
  () =>
    withFiles(
      { "chatty.ts": CHATTY },
      (home) =>
        inTerminal(["watch", "--agent", "chatty.ts", "--speed", "50"], { home }, async (pty) => {
          await pty.waitFor(/game over/i);
          assert.doesNotMatch(pty.output(), /NOISE\r?\n/);
        }),
    ),
);
