import assert from "node:assert/strict";
import { playGame } from "../../../agents/play_game.ts";
import { formatFor } from "../../../agents/learn/weights_file.ts";
import { Document } from "../../../app/formats/document.ts";
import { checkWeights, loadWeights, readWeights } from "../../../app/formats/weights.ts";
import { modern, research } from "../../../engine/rules/builtin.ts";
import fixture from "../../fixtures/weights_v1.json" with { type: "json" };
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needs } from "../../support/needs.ts";
import { inScratch, ROOT } from "../../support/stackwell.ts";

// The YAML library reads the environment.
const yaml = needs("env");
const check = (text: string) => checkWeights(new Document(text, "w.yaml"), "w");

Deno.test("a hand-written file needs only its weights, however they are spelt", yaml, () => {
  const expected = { format: 1, name: "w", weights: { holes: -4, landingHeight: -1.5 } };
  for (
    const text of [
      '{"weights": {"holes": -4, "landingHeight": -1.5}}',
      '// Mine\n{"weights": {"holes": -4, // was -3\n /* low */ "landingHeight": -1.5,}}',
      'Weights:\n  HOLES: "-4"\n  landing_height: -1.5\n',
      "holes: -4\nLanding Height: -1.5\n",
    ]
  ) assert.deepEqual(check(text), expected);
});

Deno.test("two slashes in YAML start no comment", yaml, () => {
  assert.equal(check("name: a//b\nweights: {holes: -1}").name, "a//b");
});

Deno.test("a bad file is refused with its line and key", yaml, () => {
  const cases = [
    [
      "weights:\n  holes: -1\n  bumpines: 2",
      /^w\.yaml:3: unknown key "bumpines"; did you mean "bumpiness"/,
    ],
    ['/* a\nb */\n{"magic": 2}', /^w\.yaml:3: unknown key "magic"/],
    ["holes: -1\nmagic: 2", /^w\.yaml:2: unknown key "magic"/],
    ["weights:\n  holes: .nan", /^w\.yaml:2: weights\.holes is NaN; it must be a finite number/],
    ["weights:\n  holes: -.inf", /weights\.holes is -Infinity/],
    ['{"weights": {"holes": 1e999}}', /weights\.holes is Infinity/],
    ["weights:\n  holes: many", /weights\.holes is "many"/],
    ["weights:\n  holes:", /weights\.holes is empty/],
    ["weights: [-1, 2]", /^w\.yaml:1: weights: name at least one feature.* Allowed: .*bumpiness/],
    ["[-1, 2]", /name at least one feature/],
    ["-4 -1.5 2", /name at least one feature/],
    ["name: mine", /name at least one feature/],
    ["hols: -4\nbumps: -1", /^w\.yaml:1: unknown key "hols"; did you mean "holes"\? .*bumpiness/],
    ["name: mine\nmagic: 2", /^w\.yaml:2: unknown key "magic"; allowed: .*holes/],
    ["name: mine\nholes: -4", /^w\.yaml:1: beside "name", the features must stand under/],
    ["wieghts: {holes: -4}", /did you mean "weights"/],
    ["weights: {}", /weights: name at least one feature/],
    ["", /name at least one feature/],
    ["name: x\nformat: 3\nlayers: []", /^w\.yaml:2: format: comes from a newer Stackwell/],
    ["format: 0\nweights: {holes: 1}", /format is 0/],
    ["kind: acme\ntables: {}", /kind is "acme" \(did you mean "ace"\?\)/],
    ["kind: ace\ntables: {network: {scale: .inf, data: AA}}", /tables\.network\.scale is Infinity/],
  ] as const;
  for (const [text, message] of cases) {
    assert.throws(() => check(text), { name: "InputError", message });
  }
});

Deno.test("a file of millions of small values is refused before it is parsed", () => {
  for (const text of [`{"weights": [${"1,".repeat(2e6)}1]}`, "[".repeat(4e6)]) {
    assert.throws(() => check(text), {
      name: "InputError",
      message: /limit of 200000 YAML tokens/,
    });
  }
});

Deno.test("only our own errors come out of damaged files", yaml, () => {
  const learned = '{"kind":"ace","tables":{"network":{"scale":1,"data":"AQA="}}}';
  return fuzz(mutationsOf(JSON.stringify(fixture), "holes: -4\ncleared: 1\n", learned), check, 300);
});

Deno.test("a trained file of format 1 opens and plays", needs("read", "env"), async () => {
  const path = `${ROOT}tests/fixtures/weights_v1.json`;
  assert.deepEqual(await readWeights(path), fixture);
  const agent = await loadWeights(path);
  assert.equal(agent.name, fixture.name);
  assert.ok((await playGame(agent, { rules: { ...research, height: 8 } })).lines > 0);
  assert.equal((await loadWeights(path, { lookahead: 1 })).name, `${fixture.name}+1`);
});

Deno.test(
  "a file of format 2, which leaves out rows, opens and plays",
  needs("read", "env"),
  async () => {
    const path = `${ROOT}tests/fixtures/weights_v2.json`;
    assert.deepEqual([formatFor(await readWeights(path)), formatFor(fixture)], [2, 1]);
    const agent = await loadWeights(path, { effort: 0 });
    assert.equal((await playGame(agent, { rules: modern, pieces: ["T", "O", "I"] })).pieces, 3);
  },
);

Deno.test(
  "a learned value opens only if its tables fit",
  needs("read", "write", "env"),
  async () => {
    assert.equal((await loadWeights(`${ROOT}agents/ace/weights.json`)).name, "ace");
    await inScratch(async (folder) => {
      const path = `${folder}/short.yaml`;
      await Deno.writeTextFile(path, "kind: ace\ntables: {network: {scale: 1, data: AQA=}}");
      await assert.rejects(
        loadWeights(path),
        /short\.yaml: tables\.network\.data must be \d+ 16-bit/,
      );
      await assert.rejects(loadWeights(path, { lookahead: 1 }), /only linear weights take \+1/);
    });
  },
);
