import assert from "node:assert/strict";
import { withCurrentFingerprints } from "../../../../app/bench/result_file/migrate.ts";
import { tournamentOf } from "../samples.ts";

Deno.test("stored fingerprints are read as those of today", () => {
  const program = "aa2b6c0316ffbdca-0123456789abcdef";
  const agents = [
    { fingerprint: "8974d91dc18c38d4.2" },
    { fingerprint: program },
    { fingerprint: program, folder: "class" },
  ].map((agent) => ({ name: "a", source: "a", ...agent }));
  const plan = withCurrentFingerprints({ ...tournamentOf(["a", "b"], 2), agents });
  assert.deepEqual(
    plan.agents.map(({ fingerprint }) => fingerprint),
    ["29a8eee38ec9c4e0.2", "aa2b6c0316ffbdca", program],
  );
});
