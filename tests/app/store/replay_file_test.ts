import assert from "node:assert/strict";
import * as fc from "fast-check";
import { untimed } from "../../../engine/rules/untimed.ts";
import { parseReplay } from "../../../app/formats/parse_replay.ts";
import { readReplayFile } from "../../../app/store/replay_file.ts";
import { formatReplay } from "../../../app/formats/format_replay.ts";
import { checkReplay } from "../../../app/formats/replay_schema.ts";
import { classic, modern, nes, research } from "../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { recorded } from "../../support/replays.ts";
import { needs } from "../../support/needs.ts";

const REPLAY = recorded("L*20 H . A R H .*5");
const TEXT = formatReplay(REPLAY);

Deno.test("a replay comes back from its file, under any rules and in any layout", () => {
  for (const rules of [classic, nes, modern, untimed(modern), untimed(nes)]) {
    const replay = recorded("L*20 H . A C D*90", rules);
    assert.deepEqual(parseReplay(formatReplay(replay)), replay);
  }
  const reversed = Object.fromEntries(Object.entries(JSON.parse(TEXT)).reverse());
  assert.deepEqual(parseReplay(`\n${JSON.stringify(reversed, null, "\t")}  `), REPLAY);
});

Deno.test("a replay of version 1 opens", needs("read", "env"), async () => {
  const path = `${import.meta.dirname}/../../fixtures/store/replay-1.json`;
  const { result, setup } = await readReplayFile(path);
  assert.deepEqual([setup.rules.name, result.score, result.placed], ["classic", 72, 2]);
});

Deno.test("a replay cut off anywhere is refused as cut short", () => {
  for (let length = 1; length < TEXT.trimEnd().length; length++) {
    assert.throws(() => parseReplay(TEXT.slice(0, length)), /cut short/);
  }
});

Deno.test("an edited replay is refused with the reason", () => {
  const edits: [string | RegExp, string, RegExp][] = [
    [/"score":\d+/, '"score":99999', /give score \d+, but it claims 99999/],
    ["L*20", "L*21", /buttons for 31 frames, but claims 30/],
    ["L*20", "Q*20", /input 1 is "Q\*20"/],
    ['"aided": false', '"aided": true', /edited: its checksum does not match/],
    ['"name":"classic"', '"name":"mine"', /edited: its checksum does not match/],
    [/,\n {2}"checksum.*/, "", /edited: its checksum is missing/],
    ['"version": 3', '"version": 4, "more": 1', /newer Stackwell \(version 4\)/],
    ['"over":false', '"over":false,"goal":true', /give goal undefined, but it claims true/],
    ['"seed"', '"mode":{"name":"dash"},"seed"', /unknown mode "dash"/],
    ['"version": 3,', "", /no version/],
    ['"previews":1', '"previews":99', /setup.rules.previews is 99/],
    ['"name":"classic"', '"name":"\\u001b[2J"', /control characters/],
    ['"aided": false', '"aided": fals', /JSON is not valid/],
    [/^[^]*$/, "[1]", /no JSON object/],
    [/^[^]*$/, "", /empty/],
  ];
  for (const [from, to, reason] of edits) {
    assert.throws(() => parseReplay(TEXT.replace(from, to)), reason);
  }
});

Deno.test("rules without frames, and a level under their first, are refused", () => {
  const withSetup = (changes: object) => () =>
    checkReplay({ ...REPLAY, setup: { ...REPLAY.setup, ...changes } });
  assert.throws(withSetup({ rules: research }), /no frames/);
  assert.throws(withSetup({ rules: modern, level: 0 }), /no level 0/);
});

Deno.test("a mutated file is the same replay, or is refused in one harmless line", async () => {
  const texts = fc.oneof(mutationsOf(TEXT), fc.json());
  await fuzz(texts, (text) => assert.deepEqual(parseReplay(text), REPLAY));
});

Deno.test("a replay that nests very deep is refused", () => {
  const text = `{"version":1,"aided":${"[".repeat(30_000)}${"]".repeat(30_000)}}`;
  assert.throws(() => parseReplay(text), /nest over 32 deep/);
});
