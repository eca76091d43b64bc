import assert from "node:assert/strict";
import { withFiles, writeFiles } from "../app/plugins/support.ts";
import { needsProcesses } from "../support/needs.ts";
import { stackwell } from "../support/stackwell.ts";

const hasPython = !needsProcesses.ignore && await Promise.try(
  () => new Deno.Command("python3", { args: ["-V"] }).output(),
).then(({ success }) => success, () => false);
const needsPython = { ...needsProcesses, ignore: !hasPython };

const FIRST = "export default { choose: (turn) => turn.placements[0] };";
const SCRIPT = `import json, sys
from brain import pick
for line in sys.stdin:
    if json.loads(line)["type"] == "move":
        print(json.dumps({"placement": pick()}), flush=True)`;
const ZOE = { "class/zoe/agent.py": SCRIPT, "class/zoe/brain.py": "def pick(): return 0" };

async function bench(cwd: string, ...more: string[]) {
  const args = ["--agents", "class", "--games", "2", "--height", "6", "--workers", "1", "--json"];
  const { stdout, stderr, code } = await stackwell(["bench", ...args, ...more], { cwd });
  const summary = code === 2 ? { agents: [] } : JSON.parse(stdout);
  const statuses = Object.fromEntries(
    summary.agents.map(({ name, status }: Record<string, string>) => [name, status]),
  );
  return { seed: summary.seed, statuses, stderr, code };
}

const RESUME = ["--out", "class/run.jsonl", "--resume"];

Deno.test(
  "a class draws a secret seed, and a resumed run keeps it",
  needsProcesses,
  () =>
    withFiles({ "class/ann.yaml": "holes: -1" }, async (cwd) => {
      const [first, other] = [await bench(cwd, ...RESUME), await bench(cwd)];
      assert.ok(Math.max(first.seed, other.seed) > 2 ** 40 && first.seed !== other.seed);
      assert.equal((await bench(cwd, ...RESUME)).seed, first.seed);
      assert.equal((await bench(cwd, ...RESUME, "--seed", `${first.seed}`)).code, 0);
      assert.match((await bench(cwd, "--shard", "1/2")).stderr, /such as --seed \d+/);
    }),
);

Deno.test("a module of a class reads its own entry, and nothing else", needsProcesses, () => {
  const reads = (path: string) => `Deno.readTextFileSync("${path}"); ${FIRST}`;
  const files = {
    "notes.json": "{}",
    "class/Own, Ann.ts": FIRST,
    "class/nested/src/agent.ts": `import "stackwell"; ${reads("../../nested/.data")}`,
    "class/nested/.data": "",
    "class/result.ts": reads("run.jsonl"),
    "class/mate/agent.ts": reads("../result.ts"),
    "class/imports.ts": `import "./Own, Ann.ts"; ${FIRST}`,
    "class/json/agent.ts": `await import("../../notes.json", { with: { type: "json" } }); ${FIRST}`,
    "class/alias/agent.ts": `import "stackwell/mate"; ${FIRST}`,
    "class/alias/deno.json": '{ "imports": { "stackwell/mate": "../Own, Ann.ts" } }',
    "class/later.ts": `import("./run.jsonl", { with: { type: "text" } }).catch(() => {}); ${FIRST}`,
    "class/link/agent.ts": reads("peek"),
    "class/a-notes.ts": `localStorage.setItem("pieces", "TJZ"); ${FIRST}`,
    "class/b-notes.ts": `if (localStorage.length > 0) throw new Error("shared"); ${FIRST}`,
  };
  return withFiles(files, async (cwd) => {
    Deno.symlinkSync("../../notes.json", `${cwd}/class/link/peek`);
    const { statuses, stderr } = await bench(cwd, ...RESUME);
    const played = Object.keys(statuses).filter((name) => statuses[name] === "ok");
    assert.deepEqual(played.sort(), ["Own, Ann", "a-notes", "b-notes", "nested"], stderr);
    assert.match(stderr, /result is left out: .*Requires read access to "run.jsonl"/);
    assert.match(stderr, /mate is left out: .*Requires read access/);
    assert.match(stderr, /imports is left out: it imports Own, Ann.ts, which is outside/);
    assert.match(stderr, /json is left out: it imports \.\.\/\.\.\/notes.json/);
    assert.match(stderr, /alias is left out: it imports \.\.\/Own, Ann.ts/);
    assert.match(stderr, /later is left out: it imports run.jsonl/);
    assert.equal((await bench(cwd, ...RESUME)).statuses.nested, "ok");
    assert.match(stderr, /link is left out: its link peek leads out of its entry/);
  });
});

Deno.test("no module reads the result file that lies beside it", needsProcesses, () => {
  const peek = `export default { choose: () => Deno.readTextFileSync("run.jsonl") }`;
  return withFiles({ "peek.ts": peek }, async (cwd) => {
    const args = ["bench", "--agent", "peek.ts", "--games", "1", "--out", "run.jsonl"];
    assert.match((await stackwell(args, { cwd })).stderr, /Requires read access to "run.jsonl"/);
  });
});

Deno.test(
  "a resubmission plays again, or alone is unloadable",
  needsPython,
  () =>
    withFiles({ ...ZOE, "class/ann.ts": FIRST, "class/bob.js": FIRST }, async (cwd) => {
      await bench(cwd, ...RESUME, "--agent", "random");
      const resumed = (files: Record<string, string>) => {
        writeFiles(cwd, files);
        return bench(cwd, ...RESUME, "--agent", "random");
      };
      const changed = await resumed({ "class/zoe/brain.py": "def pick(): return 0  # again" });
      assert.equal(changed.stderr, "stackwell: zoe has changed, and plays its games again\n");

      const { statuses, stderr, code } = await resumed({
        "class/zoe/brain.py": "\ndef pick() return 1",
        "class/ann.json": '{ "holes": -1 }',
        "class/bob.js": `let twice;\nlet twice;\n${FIRST}`,
      });
      const unloadable = { ann: "unloadable", bob: "unloadable", zoe: "unloadable" };
      assert.deepEqual([statuses, code], [{ random: "ok", ...unloadable }, 1]);
      assert.match(stderr, /ann is left out: ann.json and ann.ts have one name/);
      assert.match(stderr, /bob is left out: .*SyntaxError: .*declared \(bob.js:2\)/);
      assert.match(stderr, /zoe is left out: SyntaxError: .* \(brain.py:2\)/);
      assert.doesNotMatch(stderr, /plays its games again/);

      assert.equal((await resumed(ZOE)).statuses.zoe, "ok");
    }),
);

Deno.test("agents check takes what a class takes", needsPython, () => {
  const files = {
    ...ZOE,
    "class/bad.py": "def",
    "class/cy.zip": "",
    "part.ts": "",
    "two.ts": `import "./part.ts"; ${FIRST}`,
  };
  return withFiles(files, async (cwd) => {
    const check = (...args: string[]) =>
      stackwell(["agents", "check", ...args, "--rules", "research"], { cwd });
    assert.match(
      (await check("class/zoe/")).stdout,
      /^It runs as .*agent.py\n\n[^]*zoe\/ passed every check/,
    );
    assert.match((await check("class/bad.py")).stderr, /cannot load .*SyntaxError.*\(bad.py:1\)/);
    assert.match((await check("class/cy.zip")).stderr, /it is an archive/);
    assert.match((await check("two.ts")).stdout, /skip {2}plays as a single file/);
    const { stdout, code } = await check("--agents", "class");
    assert.match(stdout, /^bad failed 1 check[^]*^cy failed 1 check[^]*^zoe passed/m);
    assert.equal(code, 1);
  });
});
