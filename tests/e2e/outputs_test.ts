import assert from "node:assert/strict";
import { withFiles } from "../app/plugins/support.ts";
import { needsProcesses } from "../support/needs.ts";
import { stackwell, startStackwell, untilWritten } from "../support/stackwell.ts";

const TRAIN = "train --height 5 --population 10 --generations 1 --test-games 0 --workers 1";
const run = (line: string, cwd: string) => stackwell(line.split(" "), { cwd });
const read = (path: string) => Deno.readTextFileSync(path);

Deno.test("no output replaces an input, even with --force", needsProcesses, () => {
  const files = {
    "base.json": '{"extends": "research", "height": 5}',
    "rules.yaml": "extends: ./base.json",
    "w.json": '{"weights": {"holes": -1}}',
    "class/ann.yaml": "holes: -1",
    "class/bob/notes.txt": "no agent yet",
  };
  return withFiles(files, async (cwd) => {
    for (
      const line of [
        "bench --rules rules.yaml --games 1 --csv rules.yaml",
        "bench --rules rules.yaml --games 1 --out base.json",
        "bench --agent w.json --games 1 --moves w.json",
        "bench --agents class --games 1 --grades class/bob/notes.txt",
        "train --rules rules.yaml --out base.json",
        `${TRAIN} --from w.json --out w.json`,
      ]
    ) {
      const { code, stderr } = await run(`${line} --force`, cwd);
      assert.equal(code, 2, line);
      assert.match(stderr, /an input\n$/);
    }
    for (const [name, text] of Object.entries(files)) assert.equal(read(`${cwd}/${name}`), text);
  });
});

Deno.test(
  "train has its --out to itself, and spares a file that appears there",
  needsProcesses,
  () =>
    withFiles({}, async (cwd) => {
      const line = TRAIN.replace("--generations 1", "--generations 300 --max-lines 20");
      const first = startStackwell(line.split(" "), { cwd });
      await untilWritten(`${cwd}/weights.json.checkpoint`);
      first.kill("SIGSTOP");
      try {
        for (const flag of ["--force", "--resume"]) {
          assert.match((await run(`${line} ${flag}`, cwd)).stderr, /another run is writing to it/);
        }
        Deno.writeTextFileSync(`${cwd}/weights.json`, "precious", { createNew: true });
      } finally {
        first.kill("SIGCONT");
      }
      await first.stdin.close();
      const { code, stderr } = await first.output();
      assert.deepEqual([code, read(`${cwd}/weights.json`)], [1, "precious"]);
      assert.match(new TextDecoder().decode(stderr), /has appeared .* --resume/);

      Deno.removeSync(`${cwd}/weights.json`);
      assert.equal((await run(`${line} --resume`, cwd)).code, 0);
      assert.deepEqual([...Deno.readDirSync(cwd)].map(({ name }) => name), ["weights.json"]);
    }),
);

Deno.test("a class gets a row and a page each, also from merge", needsProcesses, () => {
  const files = {
    "class/annika.yaml": "holes: -4\nlandingHeight: -1",
    "class/=bruno.yaml": "holes: 1",
    "class/carla.yaml": "holez: -1",
  };
  return withFiles(files, async (cwd) => {
    const line = "bench --agents class --agent dt10 --height 6 --games 30 --seed 987654321 --json";
    const { code, stdout } = await run(`${line} --out run --grades g.csv --pages pages`, cwd);
    assert.equal(code, 1);
    const [header, ...rows] = read(`${cwd}/g.csv`).trim().split("\n").map((row) => row.split(","));
    assert.deepEqual(header.slice(0, 7).join(), "agent,rank,status,games,failed,measure,mean");
    assert.deepEqual(rows.map((row) => row.slice(0, 4).join()), [
      "dt10,1,ok,30",
      "'=bruno,3,ok,30",
      "annika,2,ok,30",
      "carla,,unloadable,0",
    ]);
    assert.ok(Math.abs(Number(rows[2][6]) - JSON.parse(stdout).agents[2].lines.mean) < 1e-6);

    const pages = [...Deno.readDirSync(`${cwd}/pages`)].map(({ name }) => name).sort();
    assert.deepEqual(pages, ["_bruno.html", "annika.html", "carla.html"]);
    assert.match(read(`${cwd}/pages/annika.html`), /Rank 2 of 3.*dt10/s);
    assert.doesNotMatch(read(`${cwd}/pages/annika.html`), /bruno|carla|987654321/);
    assert.match(read(`${cwd}/pages/carla.html`), /Not ranked.*: class\/carla.yaml:1: .*holez/s);

    assert.match((await run("merge run --pages pages", cwd)).stderr, /the file exists/);
    await run("merge run --pages again --grades again.csv", cwd);
    assert.match(read(`${cwd}/again/annika.html`), /Rank 2 of 3/);
    assert.match(read(`${cwd}/again.csv`), /^annika,2,ok,30,/m);
  });
});
