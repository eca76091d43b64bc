import { gzipSync } from "node:zlib";
import { withCells } from "../../engine/board.ts";
import type { Match } from "../../engine/match.ts";
import { cellsOf } from "../../engine/piece.ts";
import { playback, replayOf } from "../../engine/replay/replay.ts";

export interface Shot {
  ms: number;
  lines: number | null;
  level: number | null;
  score: number | null;
  rows: readonly number[];
  game?: number;
}

/** What a camera that takes every `step`th frame sees of a match. */
export function shotsOf(played: Match, step = 2): Shot[] {
  const match = playback(replayOf(played));
  const shots: Shot[] = [];
  while (match.step()) {
    const { frame, phase, board, lines, level, score, rules } = match.game;
    if (frame % step !== 0) continue;
    const falling = phase.kind === "falling" ? cellsOf(phase.piece) : [];
    const ms = 5000 + Math.round(1000 * frame / rules.framesPerSecond);
    shots.push({ ms, lines, level, score, rows: withCells(board, falling).rows });
  }
  return shots;
}

/** The frames of an `.ngf` file, not yet packed. Null is written as "not read". */
export function ngfFrames(shots: readonly Shot[], version = 3): Uint8Array {
  const bits = (value: number | null, width: number) =>
    value === null ? "1".repeat(width) : value.toString(2).padStart(width, "0");
  const frames = shots.map(({ ms, lines, level, score, rows, game = 7 }) => {
    const figures = version === 1
      ? bits(score, 21) + bits(lines, 9) + bits(level, 6)
      : bits(lines, 12) + bits(level, 8) + bits(score, 24);
    const unused = "1".repeat(16 + [56, 64, 72][version - 1]);
    const well = Array.from(
      { length: 200 },
      (_, i) => bits((rows[19 - Math.floor(i / 10)] >> i % 10 & 1) * (1 + i % 3), 2),
    );
    const head = bits(version, 3) + bits(1, 2) + bits(0, 3) + bits(game, 16) + bits(ms, 28);
    return (head + figures + unused + well.join("")).padEnd(8 * (70 + version), "0");
  });
  return Uint8Array.from(frames.join("").match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2));
}

export function ngfFile(shots: readonly Shot[], version = 3): Uint8Array {
  return gzipSync(ngfFrames(shots, version));
}
