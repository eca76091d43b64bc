import assert from "node:assert/strict";
import { openOutput, writeAtomically } from "../../../app/formats/write.ts";
import { needs } from "../../support/needs.ts";
import { inScratch } from "../../support/stackwell.ts";

const files = needs("read", "write", "env");

Deno.test("a replaced file keeps its mode", files, () =>
  inScratch((folder) => {
    for (const mode of [0o600, 0o666, 0o755]) {
      Deno.writeTextFileSync(`${folder}/file`, "old");
      Deno.chmodSync(`${folder}/file`, mode);
      writeAtomically(`${folder}/file`, "new");
      assert.equal(Deno.statSync(`${folder}/file`).mode! & 0o777, mode);
    }
  }));

Deno.test(
  "a file that appears, even during the write, is left as it is",
  files,
  () =>
    inScratch((folder) => {
      const path = `${folder}/file`;
      function* parts() {
        yield "ours";
        Deno.writeTextFileSync(path, "theirs");
      }
      assert.throws(() => writeAtomically(path, parts(), { replace: false }), /has appeared/);
      assert.throws(() => openOutput(path, { mayExist: false }), /has appeared/);
      assert.equal(Deno.readTextFileSync(path), "theirs");
      assert.equal([...Deno.readDirSync(folder)].length, 1);
    }),
);
