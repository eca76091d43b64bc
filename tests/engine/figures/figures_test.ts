// Every expected value here is worked out by hand from the inputs.
import assert from "node:assert/strict";
import { emptyBoardFor } from "../../../engine/create.ts";
import { Button } from "../../../engine/buttons.ts";
import {
  fewestKeys,
  type FinesseKey,
  finessePaths,
  keysAfter,
} from "../../../engine/figures/finesse.ts";
import { Tally } from "../../../engine/figures/tally.ts";
import { Match } from "../../../engine/match.ts";
import { parseBoard, parseFrames, parsePieces } from "../../../engine/notation.ts";
import { cellsOf } from "../../../engine/piece.ts";
import { Timeline } from "../../../engine/replay/timeline.ts";
import { rotationOf } from "../../../engine/rotation.ts";
import { classic, modern, nes } from "../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import type { Setup } from "../../../engine/setup.ts";
import { playOn, recorded } from "../../support/replays.ts";

function figures(
  rules: FrameRules,
  letters: string,
  inputs: string,
  rows: string[] = [],
  more: Partial<Setup<FrameRules>> = {},
) {
  const board = parseBoard(rows, emptyBoardFor(rules));
  const match = new Match({ rules, board, pieces: parsePieces(letters), ...more });
  playOn(match, parseFrames(inputs));
  return Tally.of(match).values(match.game);
}

const wellRows = (count: number) => Array(count).fill("#####.####");

Deno.test("a ratio has no value while its divisor is zero", () => {
  const { seconds, pps, keysPerPiece, apm, tetrisRate, transition } = figures(modern, "T", "");
  assert.deepEqual([seconds, pps, keysPerPiece, apm, tetrisRate, transition], [
    0,
    null,
    null,
    null,
    null,
    null,
  ]);
});

Deno.test("speed counts presses, blocked ones too, and no repeats", () => {
  // Seven presses: left (held), left at the wall, drop; hold, turn, down (held), drop.
  const { seconds, pps, keysPerPiece } = figures(modern, "OTSZ", "L*30 . L H C A D*5 H .*79");
  assert.deepEqual([seconds, pps, keysPerPiece], [2, 1, 3.5]);
  assert.equal(figures(classic, "OT", "C F H").keysPerPiece, 1, "buttons that the rules lack");
});

Deno.test("a tetris in half a minute is eight lines of attack a minute", () => {
  const { apm } = figures(modern, "ITO", "A H .*1798", [...wellRows(4), "#.########"]);
  assert.equal(apm, 8);
  assert.equal(figures(classic, "IT", "H").apm, null);
});

Deno.test("the fewest keys are those of the published finesse tables", () => {
  const row = (kind: "T" | "I", turn: number) => {
    const shape = rotationOf(modern).shapes[kind][turn];
    const lefts = [...Array(10 - (shape.right - shape.left)).keys()];
    return lefts.map((left) =>
      fewestKeys(modern, cellsOf({ shape, x: left - shape.left, y: 9 }))!.length
    );
  };
  assert.deepEqual(
    [row("T", 0), row("T", 1), row("T", 2), row("T", 3), row("I", 0), row("I", 1)].map(String),
    [
      "1,2,1,0,1,2,2,1",
      "2,2,3,2,1,2,3,3,2",
      "3,4,3,2,3,4,4,3",
      "2,3,2,1,2,3,3,2,2",
      "1,2,1,0,1,2,1",
      "2,2,2,2,1,1,2,2,2,2",
    ],
  );
});

Deno.test("finesse faults are the keys beyond the fewest", () => {
  const faults = (inputs: string, rows?: string[]) =>
    figures(modern, "TTT", inputs, rows).finesseFaults;
  assert.equal(faults("L*30 H"), 0, "a slide to the wall");
  assert.equal(faults("L . L . L H"), 2, "three taps for that slide");
  assert.equal(faults("A . A . A H L R H"), 4, "three turns for one, then there and back");
  assert.equal(faults("F H"), 0, "a half turn is two keys");
  assert.equal(faults("F . F H"), 4);
  assert.equal(faults("L R C H"), 0, "hold starts afresh");
  assert.equal(faults("L R L R D H"), 4, "a soft drop that was not needed excuses nothing");
  assert.equal(faults("D*70 . L R .*40"), 2, "nor does leaving the piece to lock by itself");
  const roof = ["#.........", "..........", ".........."];
  assert.equal(faults("R L .*1150 L . L . L H", roof), 0, "a tuck by gravity alone");
  assert.equal(faults("R L D*70 L . L . L H", roof), 0, "a tuck after a soft drop");
  assert.equal(figures(classic, "TT", "L R H").finesseFaults, null);
});

Deno.test("a single, a tetris and a double give a rate of four sevenths and a burn of two", () => {
  const rows = ["###....###", ...wellRows(6), "#.########"];
  const after = (inputs: string) => {
    const { tetrisRate, burn } = figures(classic, "IIIT", inputs, rows);
    return [tetrisRate, burn];
  };
  assert.deepEqual(after("H"), [0, 1]);
  assert.deepEqual(after("H A H"), [4 / 5, 0]);
  assert.deepEqual(after("H A H A H"), [4 / 7, 2]);
});

Deno.test("a drought counts the falling piece, and ends when an I comes", () => {
  const droughts = [0, 1, 2, 3, 4].map((drops) => {
    const { drought, longestDrought } = figures(classic, "TOSIZ", "H . ".repeat(drops));
    return [drought, longestDrought];
  });
  assert.deepEqual(droughts, [[1, 1], [2, 2], [3, 3], [0, 3], [1, 3]]);
});

Deno.test("the transition is the score once the first level-raising clear is paid", () => {
  const start = { level: 18, lines: 128, score: 500_000 };
  const at = (frames: number) =>
    figures({ ...nes, startDelay: 0 }, "IOOO", `A .*${frames}`, wellRows(4), start);
  assert.deepEqual([at(20).transition, at(20).burn], [null, 0]);
  assert.deepEqual([at(200).transition, at(200).burn], [500_000 + 1200 * 20, 0]);
});

Deno.test("the tap rate is that of the latest burst", () => {
  const rate = (inputs: string) => figures({ ...nes, framesPerSecond: 60 }, "TT", inputs).tapRate;
  assert.equal(rate("L .*3 L .*5 L"), 12);
  assert.equal(rate("L .*3 L .*5 R"), 15, "one tap the other way is no burst");
  assert.equal(rate("L .*15 L"), null);
});

Deno.test("taking a tetris back takes its figures back", () => {
  const { burn, tetrisRate, apm } = figures(modern, "ITO", "A H U", wellRows(4), {
    mode: { name: "zen" },
  });
  assert.deepEqual([burn, tetrisRate, apm], [0, null, 0]);
});

Deno.test("a replay has the same figures wherever it is entered", () => {
  const timeline = new Timeline(recorded("L . L R A .*200 H R*30 B . B H . ".repeat(5), modern));
  for (const frame of [1100, 599, 600, 0, 601]) {
    const { match, tally } = timeline.momentAt(frame);
    assert.deepEqual(tally.values(match.game), Tally.of(match).values(match.game));
  }
});

Deno.test("the pace is the best score that is still possible by level 29", () => {
  assert.equal(figures(nes, "T", "", [], { level: 18 }).pace, 1_504_760);
  // A triple and a tetris take the game from 226 lines to 233.
  const late = figures(nes, "T", "", [], { level: 28, lines: 226, score: 1000 });
  assert.equal(late.pace, 1000 + 300 * 29 + 1200 * 30);
  assert.equal(figures(nes, "T", "", [], { level: 29, score: 7 }).pace, 7);
});

Deno.test("a sideways key that repeats becomes DAS, and only the last one does", () => {
  const events = [{ type: "shift" as const }];
  const after = (...presses: number[]) =>
    presses.reduce<readonly FinesseKey[]>(
      (keys, pressed) => keysAfter(keys, { pressed, events }),
      [],
    );
  const { left, right, clockwise, none } = Button;
  assert.deepEqual(after(right, left | clockwise), ["right", "left", "clockwise"]);
  assert.deepEqual(after(right, left | clockwise, none, none), ["right", "dasLeft", "clockwise"]);
  assert.equal(finessePaths(modern).size, 162);
});
