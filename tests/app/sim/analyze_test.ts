import assert from "node:assert/strict";
import { analyze } from "../../../app/sim/analyze.ts";
import { readBoard } from "../../../app/formats/boards/read_board.ts";
import { formatBoard } from "../../../engine/notation.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { needs, needsProcesses } from "../../support/needs.ts";
import { inScratch, stackwell } from "../../support/stackwell.ts";

const SLOT = ["##........", "#...######", "##.#######"];

type Listed = { cleared: number; spin: string; attack: number; rating: number };
const placementsOf = async (request: object) =>
  (await analyze(request) as { placements: Listed[] }).placements;

Deno.test("a placement's attack counts the combo and the back-to-back", async () => {
  const attackWith = async (fields: object) =>
    (await placementsOf({ rules: "modern", board: SLOT, piece: "T", ...fields }))
      .find(({ cleared, spin }) => cleared === 2 && spin === "full")!.attack;
  const attacks = await Promise.all([{}, { backToBack: true }, { combo: 2 }].map(attackWith));
  assert.deepEqual(attacks, [4, 5, 5]);
  assert.ok(!("attack" in (await placementsOf({ rules: "nes", piece: "T" }))[0]));
  await assert.rejects(analyze({ rules: "nes", piece: "T", combo: 1 }), /combo is for rules like/);
});

Deno.test("an agent adds a rating to each placement", needs("read", "env"), async () => {
  for (const rules of ["research", "nes", "modern"]) {
    const request = { rules, board: ["####..####"], piece: "O", next: "T", agent: "dellacherie" };
    const placements = await placementsOf(request);
    assert.ok(placements.every(({ rating }) => Number.isFinite(rating)), rules);
    assert.equal(placements.toSorted((a, b) => b.rating - a.rating)[0].cleared, 1, rules);
  }
  await assert.rejects(analyze({ rules: "nes", piece: "T", agent: "random" }), /gives no ratings/);
  await assert.rejects(
    analyze({ rules: "nes", piece: "T", agent: "exec:true" }),
    /never runs code/,
  );
});

Deno.test(
  "--board draws the best placements, with reasons and a link",
  needsProcesses,
  () =>
    inScratch(async (folder) => {
      Deno.writeTextFileSync(`${folder}/slot.txt`, `\ufeff3\r\n${SLOT.join("\r\n")}\r\n`);
      const options = ["analyze", "--rules", "modern", "--agent", "dellacherie", "--board"];
      const { code, stdout } = await stackwell([...options, `${folder}/slot.txt`, "--piece", "t"]);
      assert.equal(code, 0);
      assert.match(stdout, /^\|# T T T # # # # # #\|/m);
      assert.match(stdout, /^1\. Best, rated -?[\d.]+: scores a T-spin double/m);
      assert.match(stdout, /^2\. .*but\n {3}misses a T-spin double\.$/m);
      const link = stdout.trim().split("\n").at(-1)!;
      assert.deepEqual(formatBoard((await readBoard(link, modern)).board), SLOT);
      assert.equal((await stackwell([...options, link])).stdout, stdout);
    }),
);

Deno.test("a bad position is one line, and exit code 2", needsProcesses, async () => {
  const cases: [string[], RegExp][] = [
    [["--board", "###", "--piece", "T"], /--board: row 1, "###", has 3 squares/],
    [["--board", "gone.txt", "--piece", "T"], /there is no file "gone.txt"/],
    [["--board", "####..####"], /--piece is missing/],
    [["--board", "....#...../".repeat(20), "--piece", "T"], /leaves the first piece no room/],
    [["--piece", "T", "requests.jsonl"], /--piece is for one position, not for a file/],
  ];
  await Promise.all(cases.map(async ([words, cause]) => {
    const { code, stderr } = await stackwell(["analyze", ...words]);
    assert.deepEqual([code, stderr.trim().split("\n").length], [2, 1], stderr);
    assert.match(stderr, cause);
  }));
});

Deno.test("a row that is completed above the well counts in no field", async () => {
  const board = ["###....###", ...Array(20).fill(".#########")];
  const { placements } = await analyze({ rules: "modern", board, piece: "I" }) as {
    placements: { cells: number[][]; cleared: number; features: Record<string, number> }[];
  };
  const { cleared, features } = placements.find(({ cells }) => cells.every(([, y]) => y === -1))!;
  assert.deepEqual([cleared, features.cleared, features.erodedCells], [0, 0, 0]);
});

Deno.test(
  "a weights file that changes between two requests is read again",
  needsProcesses,
  () =>
    inScratch(async (folder) => {
      const agent = `${folder}/w.json`;
      const ratingWith = async (landingHeight: number, time?: number) => {
        await Deno.writeTextFile(agent, JSON.stringify({ weights: { landingHeight } }));
        if (time !== undefined) await Deno.utime(agent, time, time);
        return (await placementsOf({ rules: "research", piece: "O", agent }))[0].rating;
      };
      const ratings = [await ratingWith(2, 100), await ratingWith(4, 200)];
      ratings.push(await ratingWith(6), await ratingWith(8));
      assert.deepEqual(ratings, [1, 2, 3, 4]);
    }),
);
