import assert from "node:assert/strict";
import { decode } from "fast-png";
import omggif from "omggif";
import { needsProcesses } from "../support/needs.ts";
import { inScratch, ROOT, stackwell } from "../support/stackwell.ts";

Deno.test(
  "picture draws a module's game of bench, and replaces no file unasked",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const run = (line: string) => stackwell(line.split(" "), { cwd });
      const game = `--agent ${ROOT}docs/examples/flat.ts --width 6 --game 4`;
      const [{ score, pieces }] = JSON.parse((await run(`bench ${game} --json`)).stdout).agents;
      const line = `picture ${game} --moves 5 --out a.gif --out a.PNG`;
      assert.equal(
        (await run(line)).stdout,
        `a.gif: moves ${pieces - 4} to ${pieces}, score ${score.mean}\n` +
          `a.PNG: after ${pieces} moves, score ${score.mean}\n`,
      );
      const gif = new omggif.GifReader(await Deno.readFile(`${cwd}/a.gif`));
      const png = decode(await Deno.readFile(`${cwd}/a.PNG`));
      assert.deepEqual([gif.numFrames(), gif.width], [6, png.width]);
      const again = await run(line);
      assert.deepEqual([again.code, again.stdout], [2, ""]);
      assert.match(again.stderr, /a\.gif: the file exists; add --force/);
    }),
);

Deno.test("picture draws a replay to its score", needsProcesses, () =>
  inScratch(async (cwd) => {
    for (const rules of ["nes", "modern"]) {
      const path = `${ROOT}tests/fixtures/replays/${rules}.json`;
      const { score } = JSON.parse(await Deno.readTextFile(path)).result;
      const { stdout } = await stackwell(["picture", path, "--out", `${rules}.png`], { cwd });
      assert.match(stdout, new RegExp(`^${rules}.png: after \\d+ moves, score ${score}\n$`));
    }
  }));
