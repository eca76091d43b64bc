import assert from "node:assert/strict";
import { checkData } from "../../../app/formats/check.ts";
import { findRules } from "../../../app/formats/find_rules.ts";
import { formatRuleFile } from "../../../app/formats/rule_file.ts";
import { RULES_SCHEMA } from "../../../app/formats/rules_schema.ts";
import { createGame } from "../../../engine/create.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { classic, modern, nes, RULE_SETS, uncapped } from "../../../engine/rules/builtin.ts";
import { hasAttack, hasFrames } from "../../../engine/rules/rules.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { USUAL_ATTACK } from "../../../engine/versus/attack.ts";
import { USUAL_GARBAGE } from "../../../engine/versus/garbage.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needs, needsProcesses } from "../../support/needs.ts";
import { inScratch, ROOT, stackwell } from "../../support/stackwell.ts";

const files = needs("read", "write", "env");
const FIXTURE = `${ROOT}tests/fixtures/rules-1.yaml`;
const DUEL_FIXTURE = `${ROOT}tests/fixtures/rules-1-duel.yaml`;

function load(text: string | Uint8Array, others: Record<string, string> = {}) {
  return inScratch(async (folder) => {
    for (const [name, content] of Object.entries({ "my.yaml": text, ...others })) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      await Deno.writeFile(`${folder}/${name}`, bytes);
    }
    return (await findRules(`${folder}/my.yaml`, uncapped)).rules;
  });
}

Deno.test("a format 1 file changes what it names and keeps the rest", files, async () => {
  assert.deepEqual((await findRules(FIXTURE)).rules, {
    ...modern,
    name: "brisk",
    gravity: [30, 24, 18.5, 14, 10],
    previews: 3,
    randomizer: "uniform",
    lockDelay: 20,
    bonuses: { ...modern.bonuses, combo: 100 },
    kicks: { ...modern.kicks, I: { ...modern.kicks!.I, "0R": [[0, 0]] } },
  });
});

Deno.test(
  "files extend files, are named after themselves, and may ask for a cap",
  files,
  async () => {
    const rules = await load("extends: base.yaml\npreviews: 2", {
      "base.yaml": "extends: nes\nghost: true",
    });
    assert.deepEqual(rules, { ...nes, name: "my", previews: 2, ghost: true, scoreCap: null });
    assert.deepEqual(await load("extends: nes\nscoreCap: 500"), {
      ...nes,
      name: "my",
      scoreCap: 500,
    });
  },
);

Deno.test("a file as people save it reads like a clean one", files, async () => {
  const text = "\ufeffExtends:  Classic \r\n\r\nWALL_KICK: Yes\r\nsoft-drop: {Factor: '5'}\r\n";
  const expected = { ...classic, name: "my", wallKick: true, softDrop: { factor: 5 } };
  const utf16 = new Uint8Array(Uint16Array.from(text, (letter) => letter.charCodeAt(0)).buffer);
  assert.deepEqual([await load(text), await load(utf16)], [expected, expected]);
});

Deno.test("every set, written out whole, reads back the same", files, async () => {
  for (const rules of [...Object.values(RULE_SETS), (await findRules(FIXTURE)).rules]) {
    const name = rules.name in RULE_SETS ? "my" : rules.name;
    assert.deepEqual(await load(formatRuleFile(rules)), { ...rules, name });
    assert.deepEqual(checkData(RULES_SCHEMA, JSON.parse(JSON.stringify(rules))), rules);
  }
});

Deno.test("what `rules nes` prints plays as nes does, with no cap", needsProcesses, async () => {
  const { stdout } = await stackwell(["rules", "nes"]);
  assert.deepEqual(await load(stdout), { ...uncapped(nes), name: "my" });
});

Deno.test("a mistake names the file, line and key, and what is allowed", files, async () => {
  const bomb = "abcdefgh".split("").map((name, i, all) =>
    `${name}: &${name} [${Array(9).fill(i === 0 ? 1 : `*${all[i - 1]}`)}]`
  );
  const cases: [string, RegExp][] = [
    ["extends: nes\n\ngravty: [1]", /my.yaml:3: unknown key "gravty"; did you mean "gravity"/],
    [
      "extends: nes\ngravity:\n - 3\n - 0",
      /my.yaml:4: gravity\[1\] is 0; it must be a whole number from 1/,
    ],
    ["extends: nes\npoints: [1, 2]", /:2: points is \[1,2\]; it must be a list of 4 entries/],
    ["extends: nes\nrandomizer: bga", /:2: randomizer is "bga" \(did you mean "bag"\?\)/],
    ["extends: research\npieces: SX", /:2: pieces.*piece 2 is "X"; allowed: /],
    ["extends: research\npieces: SZS", /:2: pieces.*S is there twice/],
    ["extends: research\npieces: []", /:2: pieces.*no piece is named/],
    ["extends: modern\npieces: SZ", /:2: unknown key "pieces"/],
    ["extends: nes\nkicks: {}", /:2: unknown key "kicks"/],
    ["extends: nes\npreviews:", /:2: previews is empty; it must be a whole number from 0 to 6/],
    ["extends: modern\nkicks:\n  I:\n    0R: [[0, 9]]", /:4: kicks.I.0R\[0\]\[1\] is 9/],
    ["extends: nes\npreviews: 1\npreviews: 2", /:3: "previews" is given twice/],
    ["extends: nes\ngravity: [36001]", /:2: gravity\[0\] is 36001; .* from 1 to 36000/],
    ["extends: modern\nlockDelay: 1e9", /:2: lockDelay is 1000000000; .* to 36000, or null/],
    ["extends: classic\nsoftDrop: 3", /:2: softDrop is 3; it must be {repeat: …} or {factor: …}/],
    ['extends: nes\nname: "a\\u202eb"', /:2: name: must not hold control characters/],
    ["previews: 1", /:1: extends: is missing/],
    ["extends: nez", /:1: extends: unknown rules "nez"; did you mean "nes"/],
    ["extends: ./my.yaml", /:1: extends: ".\/my.yaml" leads back to this file/],
    ["extends: gone.yaml", /:1: extends: there is no file/],
    ["format: 2\nextends: nes\nnovelty: 1", /:1: format: comes from a newer Stackwell/],
    ["extends: nes\npoints: [1, 2\nghost: true", /:3: not valid YAML/],
    [bomb.join("\n"), /aliases/],
    ["a: &a [*a]", /:1: an alias stands inside its own anchor/],
    ["[".repeat(60_000), /:1: /],
    ["#".repeat(70_000), /over the limit of 64 kB/],
  ];
  for (const [text, message] of cases) {
    await assert.rejects(load(text), { name: "InputError", message });
  }
});

Deno.test("a mutated file is refused clearly, or gives rules that play", files, async () => {
  await fuzz(mutationsOf(Deno.readTextFileSync(FIXTURE), formatRuleFile(nes)), async (text) => {
    const rules = await load(text);
    if (hasFrames(rules)) createGame({ rules }).placements(3);
  }, 200);
});

Deno.test(
  "a file may add double speed to a cartridge, and instant handling to modern",
  files,
  async () => {
    assert.deepEqual(await load("extends: nes\ndouble-speed-level: 39"), {
      ...uncapped(nes),
      name: "my",
      doubleSpeedLevel: 39,
    });
    const instant = { ...modern, name: "my", shiftRepeat: 0, softDrop: { factor: "instant" } };
    assert.deepEqual(
      await load("extends: modern\nshiftRepeat: 0\nsoftDrop: {factor: Instant}"),
      instant,
    );
    await assert.rejects(load("extends: nes\nshiftRepeat: 0"), /shiftRepeat/);
    await assert.rejects(load("extends: classic\ndoubleSpeedLevel: 39"), /doubleSpeedLevel/);
  },
);

Deno.test("a file changes the attacks and the garbage rules that it names", files, async () => {
  assert.deepEqual((await findRules(DUEL_FIXTURE)).rules, {
    ...modern,
    name: "combos",
    garbage: { ...USUAL_GARBAGE, samePieces: false, cap: 4, travel: 60, holeChange: 0.15 },
    attack: { ...USUAL_ATTACK, lines: [0, 0, 1, 4], combo: [0, 1, 2, 3, 5], perfectClear: 6 },
  });
});

Deno.test("mutated garbage or width is refused clearly, or can be played", files, async () => {
  const samples = [Deno.readTextFileSync(DUEL_FIXTURE), "extends: research\nwidth: 6\n"];
  await fuzz(mutationsOf(...samples), async (text) => {
    const rules = await load(text);
    const game = new TurnGame({ rules, mode: hasAttack(rules) ? VERSUS : undefined });
    if (hasAttack(rules)) game.receive(5);
    game.place(game.placements()[0]);
  }, 200);
});
