import assert from "node:assert/strict";
import { isRecord } from "../../app/formats/tidy.ts";
import { needsProcesses } from "../support/needs.ts";
import { inScratch, ROOT, stackwell } from "../support/stackwell.ts";

const FIXTURES = `${ROOT}tests/fixtures`;

/** Each field's path and type. Scripts rely on these, so within a format they may only grow. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (!isRecord(value) && !Array.isArray(value)) {
    return [`${path}: ${value === null ? "null" : typeof value}`];
  }
  // Which moves of a review get advice is up to the coach, so their places do not count.
  const isMoves = path === ".moves" && Array.isArray(value);
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, `${path}.${isMoves ? "N" : key}`)
  );
}

const OUTPUTS = {
  "scores-1.json": ["scores"],
  "replay-1.json": ["replay", `${FIXTURES}/store/replay-1.json`],
  "review-1.json": ["review", `${FIXTURES}/game_v3.ngf`],
  "review-1-duel.json": ["review", `${FIXTURES}/store/replay-3-duel.json`],
  "summary-1.json": ["merge", `${FIXTURES}/results_v1.jsonl`],
  "tournament-1.json": ["merge", `${FIXTURES}/results_v2.jsonl`],
  "estimate-1.json": "bench --estimate --agent random --height 4 --games 16 --workers 1".split(" "),
  "agents-1.json": ["agents"],
  "check-1.json": ["agents", "check", "random"],
  "train-1.json": "train --height 6 --generations 1 --test-games 2 --workers 1".split(" "),
};

function assertKeepsPromise(printed: string, sample: string): void {
  const [now, promised] = [printed, Deno.readTextFileSync(`${FIXTURES}/outputs/${sample}`)]
    .map((text) => JSON.parse(text));
  assert.equal(now.format ?? now.protocol, promised.format ?? promised.protocol);
  const fields = new Set(fieldsOf(now));
  assert.deepEqual(fieldsOf(promised).filter((field) => !fields.has(field)), []);
}

Deno.test("the first message of env has every field of env-2.json", needsProcesses, async () => {
  const { stdout } = await stackwell(["env"]);
  assertKeepsPromise(stdout.slice(stdout.indexOf('{"')), "env-2.json");
});

for (const [sample, args] of Object.entries(OUTPUTS)) {
  Deno.test(
    `${args[0]} --json has every field of ${sample}`,
    needsProcesses,
    () =>
      inScratch(async (home) => {
        Deno.mkdirSync(`${home}/stackwell`);
        Deno.copyFileSync(`${FIXTURES}/store/scores-1.db`, `${home}/stackwell/scores.db`);
        const env = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
        const { stdout } = await stackwell([...args, "--json"], { env, cwd: home });
        assertKeepsPromise(stdout, sample);
      }),
  );
}
