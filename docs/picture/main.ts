// Makes the docs' pictures from real games in a pseudo-terminal: all, or those that are named.
import { setTimeout as sleep } from "node:timers/promises";
import { inTerminal, type Pty } from "../../tests/support/pty.ts";
import { ROOT } from "../../tests/support/stackwell.ts";
import { filmOf } from "./film.ts";
import { rowsOf } from "./rows.ts";

const FRAME_MS = 100;

interface Picture {
  readonly command: string;
  readonly description: string;
  /** One makes a still. */
  readonly frames: number;
  /** Brings the screen to the first frame. */
  prepare(pty: Pty): Promise<unknown>;
}

const PICTURES: Readonly<Record<string, Picture>> = {
  recording: {
    command: "versus --agent rival --agent rival --pps 3 --seed 5",
    description: "Two agents in a duel, in a terminal of 80 by 24 characters",
    frames: 100,
    prepare: (pty) => pty.until((screen) => /\+\d/.test(screen), "the first attack"),
  },
  sprint: {
    command: "play --mode sprint --seed 5",
    description: "The first seconds of a sprint",
    frames: 1,
    async prepare(pty): Promise<void> {
      await pty.waitFor("0:01.");
      for (const move of [["[", "space"], ["c", "space"], ["]", "space"]]) {
        pty.tap(...move);
        await sleep(700);
      }
    },
  },
  watching: {
    command: "watch --rules modern --seed 5 --from 20",
    description: "An agent at play, with its target outlined",
    frames: 1,
    prepare: (pty) => pty.until((screen) => /It [^]*\[\]/.test(screen), "a target and its reason"),
  },
  review: {
    command: `review ${ROOT}tests/fixtures/game_v3.ngf`,
    description: "A move of a review, beside the move that the coach advises",
    frames: 1,
    async prepare(pty): Promise<void> {
      await pty.waitFor("Accuracy");
      pty.tap("enter", "enter");
      await pty.waitFor(/Advised.*quit/s);
    },
  },
};

for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PICTURES)) {
  const { command, description, frames: count, prepare } = PICTURES[name];
  const svg = await inTerminal(command.split(" "), { kitty: true }, async (pty) => {
    await prepare(pty);
    const frames: string[][] = [];
    for (const start = performance.now(); frames.length < count;) {
      frames.push(rowsOf(pty.terminal));
      await sleep(start + frames.length * FRAME_MS - performance.now());
    }
    return filmOf(frames, pty.terminal.cols, count * FRAME_MS, description);
  });
  await Deno.writeTextFile(new URL(`../${name}.svg`, import.meta.url), svg);
}
