import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../../engine/errors.ts";
import { formatBoard } from "../../../../engine/notation.ts";
import { PackProgress } from "../../../../app/player/puzzles/progress.ts";
import { FakeStore } from "../../../support/screens.ts";
import { needs } from "../../../support/needs.ts";
import { mutationsOf } from "../../../support/fuzz.ts";
import { inScratch } from "../../../support/stackwell.ts";

const FIXTURE = `${import.meta.dirname}/../../../fixtures/store/pack-1.yaml`;

function test(
  name: string,
  body: (loader: typeof import("../../../../app/formats/pack/load_pack.ts")) => Promise<void>,
) {
  Deno.test(name, needs("read", "write", "env"), async () => {
    await body(await import("../../../../app/formats/pack/load_pack.ts"));
  });
}

async function mistakesIn(loading: Promise<unknown>): Promise<string[]> {
  const error = await loading.then(() => assert.fail("it loaded"), (error) => error);
  assert.ok(error instanceof InputError, error);
  return error.message.split("\n");
}

const one = (fields: string) => `puzzles:\n- {id: a, title: A, queue: I, goal: empty, ${fields}}`;

test("a pack of format 1 resolves to plain data", async ({ loadPack }) => {
  const pack = await loadPack(FIXTURE);
  const [gap, slot] = pack.puzzles;
  assert.deepEqual([gap.rules.name, gap.queue, gap.goal], ["classic", ["I"], {
    kind: "lines",
    lines: 1,
  }]);
  assert.deepEqual(gap.exits, [{ name: "east", to: 1 }]);
  assert.deepEqual(formatBoard(slot.board), ["##........", "#...######", "##.#######"]);
  assert.equal(JSON.stringify(JSON.parse(JSON.stringify(pack))), JSON.stringify(pack));
});

test("every mistake is reported at once, each with its line", async ({ parsePack }) => {
  const text = `puzzles:
  - id: start
    title: Start
    board: |
      ##.......
      ##########
      ##.......
      ##..?.....
    queue: IQ
    goal: win
    exits:
      north: nxet
      south: twin
  - id: next
    titel: Next
    board:
      - "#........."
      - "#"
    rules: research
    queue: T
    goal: empty
  - { id: twin, title: One, queue: T, goal: 2 lines, board: v115@ }
  - id: Twin
    title: Two
    queue: T
    goal: no holes
    board:
      - ####......
`;
  const expected = [
    /^p.yaml:5: board: row 1, "##.......", has 9 squares; it needs 10$/,
    /:7: board: row 3, /,
    /:8: board: row 4, .* holds "\?"/,
    /:9: .*queue: piece 2 is "Q"/,
    /:10: .*goal: "win" is no goal/,
    /:12: the exit "north" leads to the unknown id "nxet"; did you mean "next"\?/,
    /:14: .*title is missing/,
    /:14: "next" is unreachable/,
    /:15: unknown key "titel"; did you mean "title"/,
    /:18: board: row 2, "#", has 1 /,
    /:19: rules: "research" has no moves/,
    /:22: board: "v115@" is cut short/,
    /:23: the id "twin" is used twice/,
    /:27: .*board: is empty; YAML takes # for a comment/,
  ];
  const mistakes = await mistakesIn(parsePack(text, "p.yaml"));
  assert.equal(mistakes.length, expected.length, mistakes.join("\n"));
  mistakes.forEach((mistake, index) => assert.match(mistake, expected[index]));
});

test("other faults of a pack", async ({ parsePack }) => {
  const tower = `board: "${"....#..... ".repeat(20)}"`;
  const cases: [string, RegExp][] = [
    ["", /puzzles is missing/],
    ["puzzles: []", /puzzles is \[\]/],
    ["puzzles: [3]", /puzzles\[0\] is 3/],
    ["format: 2\nrooms: []", /newer Stackwell/],
    [one(tower), /leaves the first piece no room/],
    [one(`board: "${"#......... ".repeat(30)}"`), /30 rows; at most 2\d fit/],
    [one("rules: morden"), /did you mean "modern"/],
    [one("rules: gone.yaml"), /cannot read .*gone.yaml/],
    [one("exits: [a]"), /exits: each needs a name/],
  ];
  for (const [text, message] of cases) {
    assert.match((await mistakesIn(parsePack(text, "p.yaml"))).join("\n"), message);
  }
});

test("rows may be written in several ways, and text stays text", async ({ parsePack }) => {
  const boards = ['["#.........", "tt..xx__##"]', '"#......... TT..##..##"'];
  for (const board of boards) {
    const { puzzles: [puzzle] } = await parsePack(
      one(`Board: ${board}, coach: "\\e[2J<b>"`),
      "p.yaml",
    );
    assert.deepEqual(formatBoard(puzzle.board), ["#.........", "##..##..##"]);
    assert.deepEqual(puzzle.coach, ["\ufffd[2J<b>"]);
  }
});

test("a rule file is looked for beside the pack", ({ loadPack }) =>
  inScratch(async (folder) => {
    Deno.writeTextFileSync(`${folder}/kicks.yaml`, "extends: classic\nwallKick: true");
    Deno.writeTextFileSync(`${folder}/Mine.yaml`, `rules: kicks.yaml\n${one("")}`);
    const { id, puzzles } = await loadPack(`${folder}/Mine.yaml`);
    assert.deepEqual([id, puzzles[0].rules.name], ["mine", "kicks"]);
  }));

test("a mutated pack is loaded or refused, in harmless words", async ({ parsePack }) => {
  await fc.assert(
    fc.asyncProperty(mutationsOf(Deno.readTextFileSync(FIXTURE)), async (text) => {
      await parsePack(text, "p.yaml").catch((error) => {
        if (!(error instanceof InputError)) throw error;
        for (const line of error.message.split("\n")) assert.match(line, /^p\.yaml:\d+: \P{Cc}+$/u);
      });
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("the lessons open in any order, as does any pack that says so", async (loader) => {
  const unlinked = `${one("")}\n- {id: b, title: B, queue: I, goal: empty}`;
  for (
    const pack of [await loader.loadPack(), await loader.parsePack(`order: Any\n${unlinked}`, "p")]
  ) {
    const progress = await PackProgress.resume(pack, new FakeStore());
    assert.ok(pack.puzzles.every((puzzle) => progress.stateOf(puzzle) === "open"));
  }
  assert.match((await mistakesIn(loader.parsePack(unlinked, "p")))[0], /"b" is unreachable/);
});
