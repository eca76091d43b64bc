import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { gameStart, turnOf } from "../../../../agents/turn.ts";
import { bagAfter, BotView } from "../../../../app/plugins/bots/bot_view.ts";
import { type BotMove, cellsOfMove } from "../../../../app/plugins/bots/messages.ts";
import { ruleOn } from "../../../../app/plugins/bots/referee.ts";
import { rowWithHole, withGarbage } from "../../../../engine/board.ts";
import { emptyBoardFor } from "../../../../engine/create.ts";
import { parseBoard, parsePieces } from "../../../../engine/notation.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";

const START = gameStart({ rules: modern }, DEFAULT_LIMITS);

const move = (type: string, orientation: string, x: number, y: number, spin = "none") =>
  ({ location: { type, orientation, x, y }, spin }) as BotMove;

function gameOn(rows: string[], pieces: string, level = 1) {
  const board = parseBoard(rows, emptyBoardFor(modern));
  return new TurnGame({ rules: modern, board, level, pieces: parsePieces(pieces) });
}

Deno.test("a location names a corner of O, and the second square of I", () => {
  const square = [[4, 18], [5, 18], [4, 19], [5, 19]];
  const corners = { north: [4, 0], east: [4, 1], south: [5, 1], west: [5, 0] };
  for (const [facing, [x, y]] of Object.entries(corners)) {
    assert.deepEqual(cellsOfMove(move("O", facing, x, y), 20), square);
  }
  const upright = [[0, 16], [0, 17], [0, 18], [0, 19]];
  assert.deepEqual(cellsOfMove(move("I", "east", 0, 2), 20), upright);
  assert.deepEqual(cellsOfMove(move("I", "west", 0, 1), 20), upright);
});

Deno.test("a move with the right spin goes before one whose cells alone match", () => {
  const turn = turnOf(gameOn(["####......", "###...####", "####.#####"], "TI"));
  const [flat, slot] = [move("T", "north", 8, 2, "full"), move("T", "south", 4, 1, "full")];
  assert.equal(ruleOn([flat, slot], turn, START).placement.spin, "full");
  assert.equal(ruleOn([flat], turn, START).placement.spin, "none");
});

Deno.test("where only gravity rules a move out, the nearest placement stands in", () => {
  const rows = Array(6).fill(".#....####");
  const wanted = move("I", "east", 0, 2);
  assert.equal(ruleOn([wanted], turnOf(gameOn(rows, "IO")), START).move, wanted);
  const fast = ruleOn([wanted], turnOf(gameOn(rows, "IO", 20)), START);
  assert.equal(fast.move, undefined);
  assert.deepEqual(fast.placement.cells, [[2, 16], [2, 17], [2, 18], [2, 19]]);
});

Deno.test("the bag's remainder follows from the pieces seen", () => {
  const cases = {
    TILJSZ: "O",
    TILJSZO: "TJZOSLI",
    TILJSZOOS: "TJZLI",
    TIIO: "TJZSL",
    OOOO: "TJZSLI",
  };
  for (const [dealt, left] of Object.entries(cases)) {
    assert.equal(bagAfter(parsePieces(dealt)).join(""), left, dealt);
  }
});

Deno.test("a first hold deals two pieces, and garbage restarts the bot with its bag", () => {
  const game = gameOn([], "TILJSZOSZ");
  const view = new BotView(modern);
  const answer = (suggestion: BotMove) => {
    const verdict = ruleOn([suggestion], turnOf(game), START);
    view.play(verdict);
    game.place(verdict.placement);
  };
  view.update(turnOf(game));
  answer(move("I", "north", 4, 0));
  assert.deepEqual(view.update({ ...turnOf(game), pending: 1 }), [
    { type: "new_piece", piece: "O" },
    { type: "new_piece", piece: "S" },
    { type: "play", move: move("I", "north", 4, 0) },
  ]);
  answer(move("L", "north", 1, 0));
  const stack = withGarbage(game.board, [rowWithHole(9)]);
  const [stop, start] = JSON.parse(JSON.stringify(view.update({ ...turnOf(game), stack })));
  assert.deepEqual(stop, { type: "stop" });
  assert.deepEqual([start.hold, start.queue.join("")], ["T", "JSZOSZ"]);
  assert.deepEqual(start.board[0], [..."GGGGGGGGG", null]);
  assert.deepEqual(start.board[1], [..."LLLIIII", null, null, null]);
  assert.deepEqual(start.randomizer, { type: "seven_bag", bag_state: [..."TJOLI"] });
});
