import assert from "node:assert/strict";
import { loadAgent, type LoadedAgent } from "../../../../app/plugins/load.ts";
import config from "../../../../deno.json" with { type: "json" };
import { needsProcesses } from "../../../support/needs.ts";
import { play, sampleTurn, withAgent, withFiles } from "../support.ts";

function withModule(source: string, body: (agent: LoadedAgent, log: string[]) => Promise<void>) {
  return withFiles({ "mine.ts": source }, (folder) => withAgent(`${folder}/mine.ts`, body));
}

Deno.test("a module imports its files, npm packages and our library", needsProcesses, async () => {
  const version = config.scopes["./"]["fastest-levenshtein"].split("@")[1];
  const files = {
    "package.json": JSON.stringify({
      dependencies: { "fastest-levenshtein": version, "@me/own": "file:../own" },
    }),
    "node_modules/@me/own/index.js": "export default 1;",
    "deno.jsonc": '\ufeff{ // Mine\r\n"imports": { "@lib/": "./lib/", /* // */ }, }',
    "lib/one.ts": 'export { default as one } from "@me/own";',
    "a, b/table.txt": "2",
    "a, b/mine.ts": `
      import { distance } from "fastest-levenshtein";
      import { closest } from "${config.scopes["./"]["fastest-levenshtein"]}";
      import { boardAfter } from "stackwell/engine";
      import { featuresOf } from "stackwell/agents";
      import { one } from "@lib/one.ts";
      const two = Number(Deno.readTextFileSync("table.txt"));
      export default {
        choose: async (turn) => turn.placements[one + two + distance(closest("a", ["b"]), "c")],
        rate: ({ stack, placements }) => placements.map((placement, index) => index === 0
          ? -Infinity
          : featuresOf(stack, placement).bumpiness + boardAfter(stack, placement).rows.length),
      };`,
  };
  await withFiles(files, (folder) =>
    withAgent(`${folder}/a, b/mine.ts`, async (agent) => {
      const turn = sampleTurn();
      assert.equal(agent.name, "mine");
      assert.equal(await agent.choose(turn), turn.placements[4]);
      assert.deepEqual(await agent.rate!(turn), [-Number.MAX_VALUE, 6, 6, 6, 6, 6, 6, 6, 4]);
      assert.equal(agent.explain, undefined);
    }));
});

Deno.test(
  "whatever a module prints is log, and it changes only a copy",
  needsProcesses,
  () =>
    withModule(
      `import process from "node:process";
     export default { name: "loud\\x1b", choose(turn) {
       console.log('{"value":0}');
       process.stdout.write("no line break");
       turn.stack.height = 1;
       turn.placements.reverse()[0].cleared = 4;
       return turn.placements[0];
     } };`,
      async (agent, log) => {
        const turn = sampleTurn();
        assert.equal(await agent.choose(turn), turn.placements[8]);
        assert.deepEqual(turn, sampleTurn());
        assert.deepEqual(log, ['{"value":0}', "no line break"]);
        assert.equal(agent.name, "loud\ufffd");
      },
    ),
);

Deno.test(
  "a module may not write, run, read elsewhere or see the environment",
  needsProcesses,
  () =>
    withFiles({
      "secret.txt": "",
      "agent/mine.ts": `
      for (const deed of [
        () => Deno.writeTextFileSync("out.txt", ""),
        () => new Deno.Command("true").outputSync(),
        () => Deno.readTextFileSync("../secret.txt"),
        () => Deno.env.get("PATH"),
        () => Deno.permissions.querySync({ name: "net" }).state === "granted",
      ]) try { console.log(deed()); } catch (error) { console.log(error.name); }
      export default { choose() {} };`,
    }, (folder) =>
      withAgent(`${folder}/agent/mine.ts`, (_, log) => {
        assert.deepEqual(log, ["NotCapable", "NotCapable", "NotCapable", "undefined", "false"]);
        return Promise.resolve();
      })),
);

Deno.test(
  "a module's fault fails one game, and the next has a fresh copy",
  needsProcesses,
  () =>
    withModule(
      `let game, spoilt = false;
     export default { start(start) { game = start.game; }, choose(turn) {
       if (spoilt) throw new Error("stale");
       spoilt = game > 0;
       if (game === 1) throw new RangeError("no\\nidea");
       if (game === 2) Deno.exit(4);
       if (game === 3) return { cells: [[0, 0], [1, 0], [0, 1], [1, 1]] };
       return structuredClone(turn.placements[0]);
     } };`,
      async (agent) => {
        assert.equal((await play(agent, 1)).error, "threw RangeError: no (mine.ts:5)");
        assert.equal((await play(agent, 2)).error, "exited with code 4");
        assert.match((await play(agent, 3)).error!, /^chose {"cells".*not one of turn.placements$/);
        assert.equal((await play(agent, 0)).end, "over");
      },
    ),
);

Deno.test("a module that spins or never answers runs out of time", needsProcesses, async () => {
  for (const body of ["for (;;);", "return new Promise(() => {});"]) {
    await withFiles(
      { "mine.js": `export default { choose() { ${body} } };` },
      (folder) =>
        withAgent(`${folder}/mine.js`, async (agent) => {
          assert.equal((await play(agent)).error, "gave no answer in 100 ms (see --move-timeout)");
        }, { moveTimeoutMs: 100 }),
    );
  }
});

Deno.test("Math.random in a module depends on the game alone", needsProcesses, () =>
  withModule(
    `export default { start() { console.log(Math.random()); }, choose: (t) => t.placements[0] };`,
    async (agent, log) => {
      for (const game of [1, 2, 1]) await play(agent, game);
      assert.equal(log[0], log[2]);
      assert.notEqual(log[0], log[1]);
    },
  ));

Deno.test("a module that cannot be loaded is bad input", needsProcesses, async () => {
  const files = { "a.ts": "export default {", "b.ts": "export const x = 1;", "c.ts": "missing();" };
  const causes = { "a.ts": /a\.ts:1/, "b.ts": /default export/, "c.ts": /missing is not defined/ };
  await withFiles(files, async (folder) => {
    for (const [name, message] of Object.entries(causes)) {
      await assert.rejects(loadAgent(`${folder}/${name}`), { name: "InputError", message });
    }
  });
});

Deno.test("a module behind a symbolic link reads its own files", needsProcesses, () => {
  const source = `
    for (const path of ["n.txt", new URL("n.txt", import.meta.url), import.meta.dirname + "/n.txt"]) {
      console.log(Deno.readTextFileSync(path));
    }
    export default { choose() {} };`;
  return withFiles({ "real/in/mine.ts": source, "real/in/n.txt": "7" }, async (folder) => {
    Deno.symlinkSync(`${folder}/real`, `${folder}/a, link`);
    Deno.symlinkSync(`${folder}/real/in`, `${folder}/short`);
    for (const path of ["a, link/in", "short"]) {
      await withAgent(`${folder}/${path}/mine.ts`, (_, log) => {
        assert.deepEqual(log, ["7", "7", "7"]);
        return Promise.resolve();
      });
    }
  });
});

Deno.test(
  "a module that fills typed arrays is stopped at its limit",
  needsProcesses,
  () =>
    withModule(
      `export default { choose(turn) {
       const hoard = Array.from({ length: 32 }, () => new Uint8Array(2 ** 26).fill(1));
       return turn.placements[hoard.length % 2];
     } };`,
      async (agent) => assert.match((await play(agent)).error!, /limit of 1.25 GB of memory$/),
    ),
);
