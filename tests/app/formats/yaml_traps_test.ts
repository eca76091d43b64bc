import assert from "node:assert/strict";
import { modern } from "../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needs } from "../../support/needs.ts";
import { inScratch } from "../../support/stackwell.ts";

const NEEDS = needs("read", "write", "env");

const READERS = {
  async rules(path: string) {
    return (await (await import("../../../app/formats/find_rules.ts")).findRules(path)).rules;
  },
  async weights(path: string) {
    return await (await import("../../../app/formats/weights.ts")).readWeights(path);
  },
  async pack(path: string) {
    return (await (await import("../../../app/formats/pack/load_pack.ts")).loadPack(path))
      .puzzles[0];
  },
  async board(path: string) {
    return await (await import("../../../app/cli/position_options.ts")).diagramFrom(path, modern);
  },
  async settings(path: string) {
    const { parseSettings } = await import("../../../app/store/settings_file.ts");
    return parseSettings(Deno.readTextFileSync(path), path);
  },
};

/** Each text must give a message that matches, or data that has these values. */
function expect(kind: keyof typeof READERS, cases: [string, RegExp | object][]) {
  return inScratch(async (folder) => {
    for (const [text, expected] of cases) {
      Deno.writeTextFileSync(`${folder}/a.yaml`, text);
      const reading = READERS[kind](`${folder}/a.yaml`);
      if (expected instanceof RegExp) {
        await assert.rejects(reading, { name: "InputError", message: expected }, text);
      } else assert.partialDeepStrictEqual(await reading, expected, text);
    }
  });
}

const rules = (line: string) => `extends: classic\n${line}\n`;
const pack = (board: string, title = "A") =>
  `puzzles:\n- id: a\n  title: ${title}\n  board:${board}\n  queue: I\n  goal: clear 1 line\n`;

Deno.test("a number with separators is never read as another number", NEEDS, async () => {
  await expect("rules", [
    [rules("points: [40, 100, 1.000, 2.000]"), /:2: points\[2\] is "1.000" \(.* a point between/],
    [rules("scoreCap: 1.000.000"), /a point between the thousands/],
    [rules("scoreCap: 999,999"), /without separators/],
    [rules("points: [40,100,1,000]"), /:2: the comma in "1,000" starts a new entry/],
    [rules("points: [40, 100, 300, 1,200]"), /the comma in "1,200"/],
    [rules("gravity: [48, 20,5]"), /the comma in "20,5"/],
    [rules("points: [40,100, 300.0, 1.2e3]"), { points: [40, 100, 300, 1200] }],
    [rules("gravity: [48,43,38, 1.000,1.125]"), { gravity: [48, 43, 38, 1, 1.125] }],
    [rules("name: 1.10"), { name: "1.10" }],
  ]);
  await expect("weights", [
    ["holes: -4,5", /"-4,5" \(.* a point for decimals\)/],
    ["holes: -1.500\nbumpiness: \u22120.5", { weights: { holes: -1.5, bumpiness: -0.5 } }],
  ]);
  await expect("settings", [["level: 1.000", /a point between the thousands/], [
    "sdf: 1.000",
    /"1.000" must be a whole number/,
  ]]);
});

Deno.test("a key that is run into its value is named, in every kind of file", NEEDS, async () => {
  await expect("weights", [
    ["holes:-4", /:1: a key needs a colon and a space after it: write "holes: -4"$/],
    ["# Mine\nholes = -4\nbumpiness = -1", /:2: .* write "holes: -4"$/],
    ["holes: -4\nbumpiness:-1", /:2: .* write "bumpiness: -1"$/],
    ["holes: - 4", /:1: no space may follow a minus sign: write "holes: -4"$/],
    ["{holes:-4}", /a colon and a space after it$/],
    ["weights:\n  holes:-4", /a colon and a space after it/],
    ["holes: -4, bumpiness: -1", /a second ": "/],
    ['```json\n{"holes": -4}\n```', /:1: a line of ``` belongs to Markdown/],
    ['{"holes":-4}', { weights: { holes: -4 } }],
  ]);
  await expect("rules", [[rules("hold:true"), /:2: .* write "hold: true"/]]);
  await expect("pack", [[pack(" .#########").replace("id: ", "id:"), /:2: .* write "id: a"/]]);
  await expect("settings", [
    ["level:5", /write "level: 5"/],
    ["keys:\n  hold:c", /a colon and a space/],
    ["mode:\n  sprint:20", { mode: "sprint:20" }],
  ]);
});

Deno.test(
  "a pack's row that YAML takes for a comment is never lost in silence",
  NEEDS,
  () =>
    expect("pack", [
      [pack("\n    ..##......\n    ######...."), /:6: board: "######...." is lost; YAML takes #/],
      [pack("\n    ######....\n    ..##......"), /:5: board: "######...." is lost/],
      [pack("\n    ..##......\n    ######....\n    .#########"), /:6: board: .* is lost/],
      [pack(" ..##...... ######...."), /:4: board: .* is lost/],
      [pack(" |\n  ######...."), /:5: board: .* is lost/],
      [pack(" |\n    ######....\n    #.########"), { board: { rows: [1021, 63] } }],
      [`##########\n${pack(' "######...." # one row')}`, { board: { rows: [63] } }],
    ]),
);

Deno.test(
  "a board's file is read as it was saved, or its fault is named",
  NEEDS,
  () =>
    expect("board", [
      ["", /a.yaml: the file is empty/],
      ["\ufeff \r\n", /the file is empty/],
      ["■■■■□□■■■■", /row 1, .* holds "■", "□"; allowed/],
      ["⬜🟦🟦⬜⬜🟦🟦🟦⬜⬜🟦🟦⬜", /row 1, .* holds "⬜", "🟦"; allowed/],
      ["1;1;1;1;0;0;1;1;1;1\r\n", { board: { rows: [975] } }],
      ["[[0,0,0,0,0,0,0,0,0,1], [1,1,1,1,0,0,1,1,1,1]]", { board: { rows: [975, 512] } }],
    ]),
);

Deno.test("only our own errors come out of damaged YAML", NEEDS, async () => {
  const { Document } = await import("../../../app/formats/document.ts");
  const sample = "a:1\nb: [1,000, 2.000, [3,5, 4]]\nc:\n  d=2 #..#......\n";
  await fuzz(mutationsOf(sample, sample.slice(4)), (text) => new Document(text, "a.yaml"));
});

Deno.test("a text is not cut at a # before a number", NEEDS, async () => {
  await expect("pack", [
    [pack(" .#########", "Puzzle #1"), /:3: title: YAML drops "#1" as a comment; .* in quotes/],
    [pack(" .#########", '"Puzzle #1"'), { title: "Puzzle #1" }],
    [pack(" .#########", "Puzzle # the first"), { title: "Puzzle" }],
  ]);
  await expect("weights", [["name: try #2\nholes: -4", /:1: name: YAML drops "#2"/]]);
  await expect("rules", [[rules("previews: 2 #3 is too easy"), { previews: 2 }]]);
});
