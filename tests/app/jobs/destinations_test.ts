import assert from "node:assert/strict";
import { basename } from "node:path";
import { checkDestinations } from "../../../app/jobs/destinations.ts";
import { reportDestinations } from "../../../app/bench/outputs.ts";
import { planOf } from "../bench/samples.ts";
import { needs } from "../../support/needs.ts";
import { inScratch } from "../../support/stackwell.ts";

Deno.test(
  "output paths are checked, and left as they are",
  needs("read", "write", "env"),
  () =>
    inScratch((folder) => {
      const [old, fresh] = [`${folder}/old`, `${folder}/new`];
      Deno.writeTextFileSync(old, "precious");
      Deno.symlinkSync(old, `${folder}/link`);
      const check = (values: object, inputs: string[] = []) => () =>
        checkDestinations(
          reportDestinations({ force: false, ...values }, planOf(["a"], 1)),
          inputs,
        );

      check({ csv: fresh })();
      check({ csv: old, force: true })();
      assert.throws(check({ report: old }), /--report .*old: the file exists; .*--force/);
      assert.throws(check({ csv: "-" }), /it takes an ordinary file/);
      assert.throws(check({ csv: folder, force: true }), /is a folder/);
      assert.throws(check({ csv: `${fresh}/` }), /is a folder/);
      assert.throws(check({ csv: `${fresh}/a.csv` }), /cannot be written: no such file or folder/);
      assert.throws(check({ csv: fresh, report: `${folder}/./new` }), /same file as --csv/);
      assert.throws(check({ csv: `${folder}/link`, force: true }, [old]), /same file as an input/);
      Deno.linkSync(old, `${folder}/twin`);
      assert.throws(
        check({ moves: `${folder}/twin`, force: true }, [old]),
        /same file as an input/,
      );
      assert.throws(check({ grades: old, force: true }, [folder]), /part of an input/);
      assert.throws(check({ pages: fresh }), /--pages is for a class/);
      assert.equal(Deno.readTextFileSync(old), "precious");
      assert.equal([...Deno.readDirSync(folder)].length, 3);
      Deno.symlinkSync(fresh, `${folder}/loose`);
      assert.throws(check({ csv: `${folder}/loose` }), /a link that leads nowhere/);
    }),
);

Deno.test(
  "a check never puts an empty file in an output's place",
  needs("read", "write", "env"),
  () =>
    inScratch(async (folder) => {
      const watcher = Deno.watchFs(folder);
      checkDestinations([{ flag: "--out", path: `${folder}/new` }], []);
      Deno.writeTextFileSync(`${folder}/last`, "");
      for await (const { paths: [path] } of watcher) {
        assert.notEqual(basename(path), "new");
        if (basename(path) === "last") break;
      }
    }),
);
