import assert from "node:assert/strict";
import { parseEntrants, reportNames } from "../../../../app/bench/entrants/labels.ts";
import { MAX_AGENT_NAME } from "../../../../app/bench/plan.ts";
import { fuzz, mutationsOf } from "../../../support/fuzz.ts";
import { needs } from "../../../support/needs.ts";

const files = needs("read", "env");

Deno.test("a label ends at the first =, unless that is in a command or a path", files, () => {
  const given = ["old = dt10, new=bcts,lee", "exec:N=2 bot a,b", "b=tbp:N=2 bot", "lr/a=1.json"];
  assert.deepEqual(parseEntrants(given).map(({ label, source }) => [label, source]), [
    ["old", "dt10"],
    ["new", "bcts"],
    [undefined, "lee"],
    [undefined, "exec:N=2 bot a,b"],
    ["b", "tbp:N=2 bot"],
    [undefined, "lr/a=1.json"],
  ]);
  assert.throws(() => parseEntrants(["=dt10"]), /write LABEL=AGENT/);
});

Deno.test("mutated labels give harmless names, no two alike, or are refused", files, async () => {
  const texts = mutationsOf("a=dt10,b=lee,dt10,dt10", `${"x".repeat(300)}=exec:bot --n=1`);
  await fuzz(texts, (text) => {
    const entrants = parseEntrants([text]);
    const names = reportNames(entrants, entrants.map(({ source }) => source));
    assert.equal(new Set(names).size, entrants.length);
    assert.ok(names.every((name) => name.length <= MAX_AGENT_NAME && !/\p{Cc}/u.test(name)));
  });
});
