import assert from "node:assert/strict";
import { mergeFiles } from "../../../app/bench/merge.ts";
import { type BenchPlan, WHOLE } from "../../../app/bench/plan.ts";
import { entryLine, headerLine } from "../../../app/bench/result_file/format.ts";
import type { ResultEntry } from "../../../app/bench/results.ts";
import { needs } from "../../support/needs.ts";
import { inScratch, ROOT } from "../../support/stackwell.ts";
import {
  duelOf,
  FAILED,
  planOf,
  resultOf,
  runWith,
  soloSummary,
  tournamentOf,
  tournamentSummary,
} from "./samples.ts";

const files = needs("read", "write", "env");

Deno.test(
  "merge joins the shards of one run, and names what is wrong",
  files,
  () =>
    inScratch(async (folder) => {
      const shard = (
        name: string,
        index: number,
        games: number[],
        { seed = 1, count = 3 } = {},
      ) => {
        const header = headerLine({ plan: planOf(["a"], 5, { seed }), shard: { index, count } });
        const lines = games.map((game) => entryLine(resultOf(0, game, game)));
        Deno.writeTextFileSync(`${folder}/${name}`, header + lines.join(""));
        return `${folder}/${name}`;
      };
      const [one, two, three] = [shard("1", 1, [3, 0]), shard("2", 2, [1, 4]), shard("3", 3, [2])];
      const refused = (paths: string[], why: RegExp) =>
        assert.rejects(mergeFiles(paths, false), why);

      const { results } = await mergeFiles([three, one, two], false);
      assert.deepEqual([...results.tables[0]].map(({ lines }) => lines), [0, 1, 2, 3, 4]);
      await refused([two], /shards 1\/3, 3\/3 are missing/);
      await refused(
        [one, two, shard("copy", 2, [1, 4])],
        /2\/3 is given twice: .*2 and .*copy\n.*3\/3 is missing/,
      );
      await refused(
        [one, shard("s", 2, [1, 4], { seed: 9 }), three],
        /another run .*: seed 9, not 1$/,
      );
      await refused([one, shard("n", 2, [1, 3], { count: 2 })], /2 shards, not 3/);
      await refused(
        [one, shard("half", 2, [4]), three],
        /half: shard 2\/3 is unfinished, with 1 of 2/,
      );
      assert.equal((await mergeFiles([one, `${folder}/half`], true)).results.played, 3);
      await assert.rejects(mergeFiles([one, one], true), /given twice/);
    }),
);

Deno.test("a result file of format 1 opens", files, async () => {
  const run = await mergeFiles([`${ROOT}tests/fixtures/results_v1.jsonl`], false);
  const { agents: [lee], signature } = soloSummary(run);
  assert.deepEqual([lee.name, lee.lines.mean, lee.truncated], ["lee", 56.25, 1]);
  assert.equal(signature, "3205b882bb891b2f");
});

function fileOf(folder: string, plan: BenchPlan, entries: ResultEntry[], shard = WHOLE) {
  const path = Deno.makeTempFileSync({ dir: folder });
  Deno.writeTextFileSync(path, headerLine({ plan, shard }) + entries.map(entryLine).join(""));
  return path;
}

Deno.test(
  "merge joins agents that played the same games",
  files,
  () =>
    inScratch(async (folder) => {
      const lines = { a: [1, 2], b: [3, 4], c: [5, 6] };
      const played = (names: (keyof typeof lines)[], changes = {}) =>
        fileOf(
          folder,
          planOf(names, 2, changes),
          names.flatMap((name, agent) => lines[name].map((n, game) => resultOf(agent, game, n))),
        );
      const joined = await mergeFiles([played(["a", "b"]), played(["c", "a"])], false);
      assert.equal(joined.results.signature(), runWith(lines).results.signature());

      const edited = { agents: [{ name: "a", source: "a", fingerprint: "1" }] };
      const refused = (other: string, why: RegExp) =>
        assert.rejects(mergeFiles([played(["a"]), other], false), why);
      await refused(played(["a"], edited), /another version of the agent a/);
      await refused(played(["b"], { games: 3 }), /games 3, not 2/);
    }),
);

Deno.test(
  "merge names the pairs of a tournament that have not met",
  files,
  () =>
    inScratch(async (folder) => {
      const pair = (names: string[]) =>
        fileOf(folder, tournamentOf(names, 2), [duelOf(0, 1, 0, "won"), duelOf(1, 0, 0, "over")]);
      const two = [pair(["a", "b"]), pair(["c", "a"])];
      await assert.rejects(mergeFiles(two, false), /^InputError: no file has b against c;[^\n]*$/);
      assert.equal((await mergeFiles([...two, pair(["b", "c"])], false)).results.played, 6);
    }),
);

Deno.test(
  "shards in which agents dropped out merge as the whole run would end",
  files,
  () =>
    inScratch(async (folder) => {
      const shards = [1, 2].map((index) => {
        const failed = Array.from(
          { length: 10 },
          (_, n) => resultOf(0, 2 * n + index - 1, 0, FAILED),
        );
        const entries: ResultEntry[] = [...failed, { agent: 1, end: "slow" }];
        return fileOf(folder, planOf(["a", "b"], 100, { budget: 1 }), entries, { index, count: 2 });
      });
      const { agents: [a], absent: [b] } = soloSummary(await mergeFiles(shards, false));
      assert.deepEqual([a.games, a.status, b.status], [10, "failed", "slow"]);
    }),
);

Deno.test("a result file of format 2 opens", files, async () => {
  const run = await mergeFiles([`${ROOT}tests/fixtures/results_v2.jsonl`], false);
  const { agents: [winner], duels: [{ winsA, winsB }], signature } = tournamentSummary(run);
  assert.deepEqual([winner.name, winsA, winsB, signature], ["old", 2, 0, "2d69090af5990bc8"]);
});
