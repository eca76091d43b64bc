import { InputError } from "../../../engine/errors.ts";
import { sameCells } from "../../../engine/piece.ts";
import { placementsOf, startingPosition } from "../../../engine/position.ts";
import { nes, uncapped } from "../../../engine/rules/builtin.ts";
import type { MoveRecord, RecordedMove } from "../../player/move_record.ts";
import { follow } from "./follow.ts";
import { type Frame, readFrames } from "./frames.ts";

const RULES = uncapped(nes);
/** A console's score display starts again from 0 here. */
const SCORE_WRAP = 1_600_000;
/** The tap speeds that a player is tried at, in frames a press: from that of DAS to rolling. */
const TAP_GAPS = [6, 5, 4, 3, 2];
/** The share of moves that may be out of reach at the player's speed: a charged DAS gains a step. */
const OUT_OF_REACH = 0.01;

/** The game in a NESTrisChamps `.ngf` file. An `InputError` says what is wrong with the file. */
export async function recordOfNgf(file: Uint8Array): Promise<MoveRecord> {
  const all = await readFrames(file);
  // A pause hides the well.
  const frames = all.filter(({ well }) => well.some(Boolean));
  const followed = follow(frames);
  if (followed.moves.length === 0) throw new InputError("no move in it can be followed");
  const [levels, lines] = [steady(frames, "level"), steady(frames, "lines")];
  const scores = unwrapped(steady(frames, "score"));
  const timeOf = (index: number): number =>
    Math.max(Math.round((frames[index].ms - all[0].ms) * RULES.framesPerSecond / 1000), 0);
  const moves = followed.moves.map((move, placed): RecordedMove => {
    const { board, kind, next, cells, cleared, frame, lockFrame } = move;
    const start = { rules: RULES, pieces: [kind, next.kind], cartridge: { startDelay: 0 } };
    const figures = { level: levels[frame], lines: lines[frame], score: scores[frame] };
    return {
      placed,
      position: { ...startingPosition(start), board, ...figures },
      played: { cells, cleared },
      frame: timeOf(frame),
      lockFrame: Math.max(timeOf(lockFrame), timeOf(frame)),
    };
  });
  return {
    setup: { rules: RULES, level: moves[0].position.level },
    moves,
    lines: lines.at(-1)!,
    score: scores.at(-1)!,
    gaps: followed.gaps.map(timeOf),
    tapGap: slowestTapGap(moves),
  };
}

/** A figure in each frame. A reading counts only if the next frame has it too. */
function steady(frames: readonly Frame[], figure: "level" | "lines" | "score"): number[] {
  const readings = frames.map((frame, index) =>
    frame[figure] === frames[index + 1]?.[figure] ? frame[figure] : null
  );
  let latest = readings.find((reading) => reading !== null);
  if (latest === undefined) throw new InputError(`it never shows the game's ${figure}`);
  return readings.map((reading) => latest = reading ?? latest!);
}

/**
 * Undoes the display's wrapping. A jump from near its limit to near 0 is a wrap. A jump back shows
 * that this was a misreading, and cancels it.
 */
function unwrapped(scores: readonly number[]): number[] {
  let wraps = 0;
  return scores.map((score, index) => {
    const before = scores[index - 1] ?? score;
    const isLeap = Math.max(before, score) < SCORE_WRAP &&
      Math.abs(score - before) > 0.8 * SCORE_WRAP;
    if (isLeap) wraps += Math.sign(before - score);
    return score + Math.max(wraps, 0) * SCORE_WRAP;
  });
}

/** A recording has no buttons, so the speed is the slowest that reaches where the pieces went. */
function slowestTapGap(moves: readonly RecordedMove[]): number {
  let missed = moves;
  return TAP_GAPS.find((gap) => {
    missed = missed.filter(({ position, played }) =>
      !placementsOf(position, gap).some(({ cells }) => sameCells(cells, played.cells))
    );
    return missed.length <= OUT_OF_REACH * moves.length;
  }) ?? TAP_GAPS.at(-1)!;
}
