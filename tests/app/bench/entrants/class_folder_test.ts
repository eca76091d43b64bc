import assert from "node:assert/strict";
import { dirname } from "node:path";
import { entrantsIn } from "../../../../app/bench/entrants/class_folder.ts";
import { needs } from "../../../support/needs.ts";
import { inScratch } from "../../../support/stackwell.ts";

const files = needs("read", "write", "env");

function classOf(paths: string[]) {
  return inScratch((folder) => {
    for (const path of paths) {
      Deno.mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
      // As on a memory stick, where every file is executable.
      Deno.writeTextFileSync(`${folder}/${path}`, "", { mode: 0o777 });
    }
    return entrantsIn(folder).map((found) => ({
      ...found,
      source: found.source.replace(folder, ""),
    }));
  });
}

Deno.test(
  "each file or folder is an agent, among the clutter that students hand in",
  files,
  async () => {
    const entrants = await classOf([
      ...["ann.TS", "README", "notes.pdf", ".DS_Store", "__MACOSX/x.py", "deno.json"],
      ...["bob/Agent.ts", "bob/helper.ts", "bob/agent.json"],
      ...["cy/cy/bot.py", "cy/cy/net.json", "cy/cy/__pycache__/bot.pyc", "cy/report.docx"],
      ...["dee/one.py", "dee/two.py", "eve/essay.txt", "fay/tuned.yaml"],
    ]);
    assert.deepEqual(entrants.map(({ label, source, error }) => [label, error ?? source]), [
      ["ann", "/ann.TS"],
      ["bob", "/bob/Agent.ts"],
      ["cy", "exec:cd /cy/cy && python3 ./bot.py"],
      ["dee", "exactly one of its files must be named agent: one.py, two.py"],
      ["eve", "its folder holds no agent, such as agent.ts or agent.py"],
      ["fay", "/fay/tuned.yaml"],
    ]);
  },
);

Deno.test("work that cannot run as it is has a cause, until it is made ready", files, async () => {
  const entrants = await classOf([
    ...["ann.zip", "ann/agent.ts", "bob.tar.gz", "bob.zip", "cy.ipynb"],
    ...["dee.cpp", "dee", "Eve.java", "fay.sh", "gus.py.txt"],
  ]);
  assert.deepEqual(entrants.map(({ label, error }) => [label, error]), [
    ["Eve", "it needs an executable file that runs it"],
    ["ann", undefined],
    ["bob", "it is an archive; unpack it"],
    ["cy", "it is a notebook; export it as a Python script"],
    ["dee", undefined],
    ["fay", undefined],
    ["gus", "its name ends in .txt; remove that ending"],
  ]);
});

Deno.test("a folder with no agent is refused", files, async () => {
  await assert.rejects(classOf(["notes.txt", "ann/essay.pdf"]), /it holds no agent/);
  assert.throws(() => entrantsIn("/no/such/class"), /no such file or folder/);
});

Deno.test("two entries of one name are one entrant, who cannot play", files, async () => {
  const entrants = await classOf(["ann.ts", "ann.json", "bob/agent.py", "bob.py", "cy.ts"]);
  assert.deepEqual(entrants.map(({ label, error }) => [label, error?.split(";")[0]]), [
    ["ann", "ann.json and ann.ts have one name"],
    ["bob", "bob and bob.py have one name"],
    ["cy", undefined],
  ]);
});
