import assert from "node:assert/strict";
import { lockOutput } from "../../../app/jobs/lock.ts";
import { needs } from "../../support/needs.ts";
import { inScratch } from "../../support/stackwell.ts";

Deno.test(
  "a lock holds under any name of the output, leaves that alone, and leaves nothing behind",
  needs("read", "write", "env"),
  () =>
    inScratch((folder) => {
      Deno.writeTextFileSync(`${folder}/run`, "");
      Deno.symlinkSync(`${folder}/run`, `${folder}/link`);
      // As a killed run leaves it.
      Deno.writeTextFileSync(`${folder}/.run.lock`, "");
      {
        using _lock = lockOutput("--out", `${folder}/run`);
        assert.throws(() => lockOutput("--out", `${folder}/link`), /another run is writing/);
        // On Windows, a lock on the output itself would keep its readers out.
        using output = Deno.openSync(`${folder}/run`);
        assert.ok(output.tryLockSync(true));
      }
      lockOutput("--out", `${folder}/link`)[Symbol.dispose]();
      assert.deepEqual([...Deno.readDirSync(folder)].map(({ name }) => name).sort(), [
        "link",
        "run",
      ]);
    }),
);
