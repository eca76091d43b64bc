import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { columnsOf } from "../../../agents/maxout/rater.ts";
import { MoveGenerator } from "../../../agents/maxout/moves.ts";
import { StageTable } from "../../../agents/maxout/stage.ts";
import { nearMisses } from "../../../agents/misdrop.ts";
import type { Board } from "../../../engine/board.ts";
import { Button } from "../../../engine/buttons.ts";
import { createGame, emptyBoardFor } from "../../../engine/create.ts";
import { parseBoard } from "../../../engine/notation.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { Random } from "../../../engine/random.ts";
import { classic, nes } from "../../../engine/rules/builtin.ts";
import { framesPerRow } from "../../../engine/rules/rules.ts";
import { roughBoard } from "./boards.ts";

function cellsOf({ poses, pose, row, count }: MoveGenerator) {
  return Array.from({ length: count }, (_, move) =>
    [0, 2, 4, 6].map((square) => {
      const [x, below] = poses.squares.subarray(8 * pose[move] + square);
      return [x, 19 - row[move] + below];
    }).join(" "));
}

function gameOn(board: Board, piece: number, level: number) {
  const pieces = [PIECE_KINDS[piece], "O", "O"] as const;
  return createGame({ rules: nes, board, level, pieces, cartridge: { startDelay: 0 } });
}

Deno.test("every move is one of the engine's, and nearly none of those is missed", () => {
  const random = new Random(2);
  const moves = new MoveGenerator();
  let [found, reachable] = [0, 0];
  for (let trial = 0; trial < 1500; trial++) {
    const [board, piece] = [roughBoard(random, 18), trial % 7];
    const [level, tapGap] = [[9, 18, 19, 29][random.below(4)], 2 + random.below(5)];
    const timing = { framesPerRow: framesPerRow(nes, level), tapGap, wait: 0, reaction: 0 };
    moves.find(columnsOf(board), 0, piece, timing);
    const engine = gameOn(board, piece, level).placements(tapGap).map(({ cells }) =>
      cells.join(" ")
    );
    for (const cells of cellsOf(moves)) assert.ok(engine.includes(cells), `${trial}: ${cells}`);
    assert.equal(new Set(cellsOf(moves)).size, moves.count);
    found += moves.count;
    reachable += engine.length;
  }
  assert.ok(found / reachable > 0.995, `${found} of ${reachable}`);
});

const SLOW = { framesPerRow: 3, tapGap: 2, wait: 0, reaction: 0 };
const [T, O, I] = (["T", "O", "I"] as const).map((kind) => PIECE_KINDS.indexOf(kind));

Deno.test("after a hard drop, the next piece's first tap comes late", () => {
  const board = parseBoard(Array(8).fill("####......"), emptyBoardFor(classic));
  const game = createGame({ rules: classic, level: 29, board, pieces: ["O", "O", "O"] });
  game.step(Button.hardDrop);
  const moves = new MoveGenerator();
  moves.find(columnsOf(game.board), 0, O, new StageTable(classic, DEFAULT_LIMITS).timingAt(29));
  const engine = game.placements(DEFAULT_LIMITS.tapGap).map(({ cells }) => cells.join(" "));
  assert.deepEqual(cellsOf(moves).sort(), engine.sort());
  assert.ok(!engine.some((cells) => cells.startsWith("0,")));
});

Deno.test("a move's near misses are those that a real misdrop draws from", () => {
  const random = new Random(4);
  const moves = new MoveGenerator();
  for (let trial = 0; trial < 70; trial++) {
    const [board, piece] = [roughBoard(random, 10), trial % 7];
    moves.find(columnsOf(board), 0, piece, SLOW);
    const real = gameOn(board, piece, 18).placements(SLOW.tapGap);
    const listed = cellsOf(moves).map((own) => real.find(({ cells }) => cells.join(" ") === own)!);
    listed.forEach((placement, move) =>
      assert.deepEqual(
        moves.nearMisses(move).map((miss) => listed[miss]),
        nearMisses(placement, listed),
      )
    );
  }
});

Deno.test("a blocked spawn has no moves", () => {
  const moves = new MoveGenerator();
  moves.find(Int32Array.of(0, 0, 0, 0, 0, 1 << 18, 0, 0, 0, 0), 0, T, SLOW);
  assert.equal(moves.count, 0);
});

Deno.test("a late preview leaves open only what the rest of the fall can reach", () => {
  const moves = new MoveGenerator();
  const openColumns = (reaction: number) => {
    const timing = { framesPerRow: 1, tapGap: 2, wait: 0, reaction };
    moves.find(new Int32Array(10), 0, O, timing);
    const cells = cellsOf(moves);
    moves.commitTo(cells.findIndex((move) => move.startsWith("0,")), timing);
    return cells.filter((_, move) => moves.isOpen(move)).map((move) => move[0]).sort().join("");
  };
  // The O locks in frame 19, so frames 15, 17 and 19 are left for taps.
  assert.equal(openColumns(14), "0123");
  assert.equal(openColumns(1), "012345678");
  assert.equal(openColumns(Infinity), "0");
});

Deno.test("sifting drops the moves that roof over squares, unless they may clear a row", () => {
  const columns = columnsOf(
    parseBoard(["######....", "#########.", "#########."], emptyBoardFor(nes)),
  );
  const moves = new MoveGenerator();
  moves.find(columns, 0, I, SLOW);
  moves.prune(columns, 0, 1);
  const flat = cellsOf(moves).filter((cells) => cells[0] !== cells.split(" ")[1][0]);
  assert.deepEqual(flat.map((cells) => cells[0]).sort().join(""), "01236");
  assert.equal(moves.count, 5 + 10);
});
