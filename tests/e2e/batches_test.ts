import assert from "node:assert/strict";
import { withFiles } from "../app/plugins/support.ts";
import { needsProcesses } from "../support/needs.ts";
import { stackwell } from "../support/stackwell.ts";

/** `pick` gives an index, and may use `turn`. */
const agents = (pick: string) => ({
  "plain.js": `const pick = (turn) => turn.placements[${pick}];
    export default { choose: pick };`,
  "stateless.js": `const pick = (turn) => turn.placements[${pick}];
    export default { stateless: true, choose: pick };`,
  "all.js": `const pick = (turn) => turn.placements[${pick}];
    export default { chooseAll: (turns) => (console.log("batch", turns.length), turns.map(pick)) };`,
  "program.js": `import { createInterface } from "node:readline";
    const pick = (turn) => ${pick};
    const open = new Set();
    for await (const line of createInterface({ input: process.stdin })) {
      const message = JSON.parse(line), { type, game, turns } = message;
      if (type === "start") open.add(game);
      if (type === "end") open.delete(game);
      if (type === "move") console.log(JSON.stringify({ placement: pick(message), batch: 8 }));
      if (type !== "moves") continue;
      const games = new Set(turns.map(({ game }) => game));
      if (games.size < turns.length || !games.isSubsetOf(open)) throw new Error("wrong games");
      console.error("batch", turns.length);
      console.log(JSON.stringify({ placements: turns.map(pick) }));
    }`,
});
const PROGRAM = `exec:"${Deno.execPath()}" run --no-config program.js`;
const LOWEST = `turn.placements.reduce(
  (best, { cells }, index, all) => cells[0][1] > all[best].cells[0][1] ? index : best, 0)`;

async function bench(cwd: string, agent: string, ...more: string[]) {
  const args = ["--agent", `a=${agent}`, "--workers", "1", "--move-timeout", "60000", "--json"];
  const { stdout, stderr } = await stackwell(["bench", ...args, ...more], { cwd });
  const { signature, agents: [{ failed }] } = JSON.parse(stdout);
  const largest = Math.max(...[...stderr.matchAll(/^batch (\d+)/gm)].map(([, size]) => +size));
  return { signature, failed, largest };
}

const RUNS = {
  "games alone": ["--games", "24", "--agent", "random"],
  duels: ["--games", "12", "--versus", "--agent", "random"],
};

for (const [name, options] of Object.entries(RUNS)) {
  Deno.test(
    `batches change no result of ${name}`,
    needsProcesses,
    () =>
      withFiles(agents(LOWEST), async (cwd) => {
        const { signature } = await bench(cwd, "plain.js", ...options);
        for (const agent of ["all.js", PROGRAM]) {
          const batched = await bench(cwd, agent, ...options);
          assert.equal(batched.signature, signature, agent);
          assert.ok(batched.largest > 1, agent);
        }
      }),
  );
}

Deno.test("a crash in a batch fails its own game, and leaves the others' random numbers", {
  ...needsProcesses,
}, () => {
  const random = "Math.floor(Math.random() * turn.placements.length)";
  const pick =
    `turn.board.length === 3 && turn.piece === "O" && Math.random() < 0.5 ? Deno.exit(3) : ${random}`;
  return withFiles(agents(pick), async (cwd) => {
    const plain = await bench(cwd, "plain.js", "--games", "30");
    assert.ok(plain.failed > 0 && plain.failed < 10, `${plain.failed} failed`);
    assert.deepEqual(await bench(cwd, "stateless.js", "--games", "30"), plain);
  });
});

Deno.test(
  "agents check catches an agent that is not as stateless as it says",
  needsProcesses,
  () => {
    const files = {
      ...agents(LOWEST),
      "counts.js": `let move; export default { stateless: true, start() { move = 0; },
      choose: ({ placements }) => placements[move++ % placements.length] };`,
      "single.js": `export default { chooseAll: (turns) => [turns[0].placements[0]] };`,
    };
    return withFiles(files, async (cwd) => {
      const check = async (agent: string) =>
        (await stackwell(["agents", "check", agent, "--rules", "research"], { cwd })).stdout;
      assert.match(await check(PROGRAM), /ok +makes the same moves among other games/);
      assert.match(await check("counts.js"), /FAIL .*among other games\n.*it is not stateless/);
      assert.match(await check("single.js"), /FAIL .*among other games\n.*must give a list of 6/);
    });
  },
);

Deno.test("in a class's tournament, a module never meets pieces twice", needsProcesses, () => {
  const files = {
    "class/ann.js": `const seen = new Set(); export default { stateless: true,
      start({ game }) { if (seen.has(game)) throw new Error("again"); seen.add(game); },
      choose: (turn) => turn.placements[0] };`,
  };
  return withFiles(files, async (cwd) => {
    const args = ["--versus", "--agents", "class", "--agent", "random", "--games", "6"];
    const { stderr, code } = await stackwell(["bench", ...args, "--workers", "1"], { cwd });
    assert.equal(code, 0, stderr);
  });
});
