import { setTimeout as sleep } from "node:timers/promises";
import { inTerminal, type Pty } from "../../tests/support/pty.ts";
import { ROOT } from "../../tests/support/stackwell.ts";
import { filmOf } from "./film.ts";
import { rowsOf } from "./rows.ts";

const FRAME_MS = 100;

type Maker = (home: string) => Promise<string>;

/** A screen of 80 by 24, from where `prepare` leaves it. One frame makes a still. */
function screen(command: string, prepare: (pty: Pty) => Promise<unknown>, count = 1): Maker {
  return (home) =>
    inTerminal(command.split(" "), { kitty: true, home }, async (pty) => {
      await prepare(pty);
      const frames: string[][] = [];
      for (const start = performance.now(); frames.length < count;) {
        frames.push(rowsOf(pty.terminal));
        await sleep(Math.max(0, start + frames.length * FRAME_MS - performance.now()));
      }
      const title = `stackwell ${command.replace(ROOT, "")}`;
      return filmOf(frames, pty.terminal.cols, count * FRAME_MS, title);
    });
}

/** What a command prints, from the line that matches `first` until the one that matches `stop`. */
function output(command: string, first: RegExp, stop?: RegExp): Maker {
  return (home) =>
    inTerminal(command.split(" "), { rows: 100, home }, async (pty) => {
      await new Promise((resolve) => pty.child.onExit(resolve));
      await pty.exited();
      const lines = pty.lines();
      const start = lines.findIndex((line) => first.test(line));
      if (start < 0) throw new Error(`${command} printed no ${first}:\n${pty.screen()}`);
      const end = stop ? lines.findIndex((line) => stop.test(line)) : lines.length;
      const last = lines.slice(0, end).findLastIndex((line) => line !== "");
      const rows = rowsOf(pty.terminal).slice(start, last + 1);
      return filmOf([rows], pty.terminal.cols, FRAME_MS, `stackwell ${command}`);
    });
}

const shows = (text: string | RegExp) => (pty: Pty) => pty.waitFor(text);

const RECORDING = `${ROOT}tests/fixtures/game_v3.ngf`;

export const TERMINAL_PICTURES: Readonly<Record<string, Maker>> = {
  "recording.svg": screen(
    "versus --agent rival --agent lookahead --pps 3 --seed 5",
    shows(/\+\d/),
    60,
  ),
  "sprint.svg": screen("play --mode sprint --seed 5", async (pty) => {
    await pty.waitFor("0:01.");
    for (const move of [["[", "space"], ["c", "space"], ["]", "space"]]) {
      pty.tap(...move);
      await sleep(700);
    }
  }),
  "watching.svg": screen("watch --rules modern --seed 5 --from 20", shows(/It [^]*\[\]/)),
  "maxout.svg": screen("watch --rules nes --level 18 --seed 5 --from 60", shows(/It [^]*\[\]/)),
  "research.svg": screen(
    "watch --rules research --height 10 --agent dt10 --seed 5 --from 60",
    shows(/\[\]/),
  ),
  "race.svg": screen(
    "versus --race --agent rival --agent dt10 --pps 3 --seed 5",
    shows(/Lines left +2\d/),
  ),
  "hosting.svg": screen(
    "versus --host --listen 127.0.0.1 --code k7m2x9qa --name Ada",
    shows("k7m2x9qa"),
  ),
  "review.svg": screen(`review ${RECORDING}`, async (pty) => {
    await pty.waitFor(/Accuracy \d+% over 39/);
    pty.tap("enter");
    await sleep(2000);
    if (!pty.screen().includes("Advised")) pty.tap("enter");
    await pty.waitFor("Advised");
  }),
  "drill.svg": screen("play --drill tactics --rules modern", shows("Difficulty")),
  "options.svg": screen("menu", async (pty) => {
    await pty.waitFor("Options");
    while (!/[>›▶▸] *Options/.test(pty.screen())) {
      pty.tap("down");
      await sleep(500);
    }
    pty.tap("enter");
    await pty.waitFor("Keys");
  }),
  "bench.svg": output(
    "bench --agent flat.ts,lee,dellacherie --games 200",
    /^200 games/,
    /^To watch/,
  ),
  "class.svg": output(
    "bench --agents submissions --agent lee --games 30 --seed 7",
    /^Rank/,
    /^Lines/,
  ),
  "tournament.svg": output(
    "bench --versus --agent rival,dt10,lee --games 10",
    /^Rank/,
    /^To watch/,
  ),
  "train.svg": output("train --width 6 --generations 40 --out small.json", /┤/),
  "analyze.svg": output(
    "analyze --rules modern --board XX......../X...XXXXXX/XX.XXXXXXX --piece T --next IOSZL",
    /./,
    /^http|fumen/,
  ),
};
