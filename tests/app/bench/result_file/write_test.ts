import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { WHOLE } from "../../../../app/bench/plan.ts";
import { entryLine, headerLine } from "../../../../app/bench/result_file/format.ts";
import { ResultWriter } from "../../../../app/bench/result_file/write.ts";
import { Results } from "../../../../app/bench/results.ts";
import { needs } from "../../../support/needs.ts";
import { inScratch } from "../../../support/stackwell.ts";
import { duelOf, FAILED, planOf, resultOf, tournamentOf } from "../samples.ts";

const files = needs("read", "write", "env");
const header = { plan: planOf(["é🙂"], 3), shard: WHOLE };
const GAMES = [
  resultOf(0, 2, 12),
  resultOf(0, 0, 3),
  resultOf(0, 1, 345),
];
const TEXT = headerLine(header) + GAMES.map(entryLine).join("");
const EDITED = { ...header.plan, agents: [{ ...header.plan.agents[0], fingerprint: "1" }] };

/** Resumes a file with this content to the end of the run. */
async function finish(path: string, content: Uint8Array, wanted = header) {
  Deno.writeFileSync(path, content);
  using file = new ResultWriter(path);
  const results = new Results(wanted.plan);
  await file.resume(wanted, results);
  file.append(GAMES.filter(({ game }) => !results.tables[0].has(game)));
  return { kept: results.tables[0].count, text: Deno.readTextFileSync(path) };
}

Deno.test(
  "a file cut at any byte resumes to the same bytes, losing no game",
  files,
  () =>
    inScratch(async (folder) => {
      const bytes = Buffer.from(TEXT);
      for (let length = 0; length <= bytes.length; length++) {
        const { kept, text } = await finish(`${folder}/run`, bytes.subarray(0, length));
        const wholeLines = bytes.subarray(0, length + 1).toString().split("\n").length - 1;
        assert.deepEqual([kept, text], [Math.max(0, wholeLines - 1), TEXT], `cut at ${length}`);
      }
    }),
);

Deno.test(
  "a cut followed by zero bytes or by an editor's line end resumes too",
  files,
  () =>
    inScratch(async (folder) => {
      for (
        const content of [TEXT.slice(0, -9) + "\0\0\0", TEXT + "\0\0", TEXT.slice(0, -9) + "\r\n"]
      ) {
        assert.equal((await finish(`${folder}/run`, Buffer.from(content))).text, TEXT);
      }
    }),
);

Deno.test(
  "a file that cannot be resumed is left as it is",
  files,
  () =>
    inScratch(async (folder) => {
      const cut = TEXT.slice(0, -9);
      const cases: [Buffer, typeof header, RegExp][] = [
        [Buffer.from("my notes"), header, /not a result file/],
        [Buffer.from(cut), { ...header, plan: { ...header.plan, seed: 2 } }, /seed 1, not 2/],
        [Buffer.from(cut), { ...header, shard: { index: 1, count: 2 } }, /shard 1\/1, not 1\/2/],
        [Buffer.from(`\ufeff${cut}`, "utf16le"), header, /UTF-16/],
        [Buffer.from(cut), { ...header, plan: { ...header.plan, games: 2 } }, /games 3, not 2/],
        [
          Buffer.from(cut),
          { ...header, plan: planOf(["b"], 3) },
          /agent é🙂, which this one lacks/,
        ],
        [Buffer.from(cut), { ...header, plan: EDITED }, /another version of the agent é🙂/],
      ];
      for (const [content, wanted, why] of cases) {
        await assert.rejects(finish(`${folder}/run`, content, wanted), why);
        assert.ok(content.equals(Deno.readFileSync(`${folder}/run`)));
      }
    }),
);

Deno.test("two runs cannot write one file", files, () =>
  inScratch((folder) => {
    using _first = new ResultWriter(`${folder}/run`);
    assert.throws(() => new ResultWriter(`${folder}/run`), /another run is writing/);
  }));

Deno.test(
  "failed games are played again, even by a mended agent",
  files,
  () =>
    inScratch(async (folder) => {
      const failed = GAMES.map(({ game }) => entryLine(resultOf(0, game, 0, FAILED))).join("");
      const content = Buffer.from(headerLine(header) + failed);
      assert.deepEqual(await finish(`${folder}/run`, content), { kept: 0, text: TEXT });
      const mended = { ...header, plan: EDITED };
      const { text } = await finish(`${folder}/run`, content, mended);
      assert.equal(text, TEXT.replace(headerLine(header), headerLine(mended)));
    }),
);

Deno.test(
  "a run that gains games and agents keeps its results, and its lock",
  files,
  () =>
    inScratch(async (folder) => {
      const path = `${folder}/run`;
      Deno.writeTextFileSync(path, TEXT);
      // The first is what a kill leaves while the file is replaced.
      for (const end of [".0123abcd.tmp", "2.0123abcd.tmp", ".tmp"]) {
        Deno.writeTextFileSync(path + end, "");
      }
      const grown = { ...header, plan: planOf(["new", "é🙂"], 5) };
      const results = new Results(grown.plan);
      using file = new ResultWriter(path);
      await file.resume(grown, results);
      file.append([resultOf(0, 4, 1)]);
      const games = [resultOf(1, 0, 3), resultOf(1, 1, 345), resultOf(1, 2, 12), resultOf(0, 4, 1)];
      assert.equal(Deno.readTextFileSync(path), headerLine(grown) + games.map(entryLine).join(""));
      assert.deepEqual(results.tables.map(({ count }) => count), [0, 3]);
      const left = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
      assert.deepEqual(left, [".run.lock", "run", "run.tmp", "run2.0123abcd.tmp"]);
      assert.throws(() => new ResultWriter(path), /another run is writing/);
    }),
);

Deno.test(
  "an agent of a class that is handed in anew loses its games, and no other does",
  files,
  () =>
    inScratch(async (folder) => {
      const path = `${folder}/run`;
      const classWith = (bob: object) => {
        const plan = tournamentOf(["ann", "bob", "cy"], 2);
        const agents = plan.agents.map((one, i) => ({ ...one, folder: "in", ...i === 1 && bob }));
        return { plan: { ...plan, agents }, shard: WHOLE };
      };
      const duels = [duelOf(0, 1, 0, "won"), duelOf(0, 2, 0, "won"), duelOf(1, 2, 0, "won")];
      const text = headerLine(classWith({})) + duels.map(entryLine).join("");
      const told: string[] = [];
      const resume = async (wanted: typeof header) => {
        using file = new ResultWriter(path);
        await file.resume(wanted, new Results(wanted.plan), (line) => told.push(line));
      };
      Deno.writeTextFileSync(path, text);
      await assert.rejects(resume(classWith({ error: "no" })), /now left out: no/);
      await assert.rejects(resume(classWith({ fingerprint: "1", folder: "b" })), /another version/);
      assert.equal(Deno.readTextFileSync(path), text);

      const mended = classWith({ fingerprint: "1" });
      await resume(mended);
      assert.equal(Deno.readTextFileSync(path), headerLine(mended) + entryLine(duels[1]));
      assert.deepEqual(told, ["stackwell: bob has changed, and plays its games again"]);
    }),
);
