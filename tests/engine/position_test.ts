import assert from "node:assert/strict";
import { createGame, emptyBoardFor } from "../../engine/create.ts";
import { formatBoard, parseBoard, parsePieces } from "../../engine/notation.ts";
import { advance, placementsOf, startingPosition } from "../../engine/position.ts";
import { classic, modern, nes } from "../../engine/rules/builtin.ts";

Deno.test("a search finds a T-spin double behind hold, and leaves its position as it was", () => {
  const board = parseBoard(["##........", "#...######", "##.#######"], emptyBoardFor(modern));
  const position = startingPosition({ rules: modern, board, pieces: parsePieces("OTI") });
  const copy = structuredClone(position);
  const spin = placementsOf(position).find((p) => p.spin === "full" && p.cleared === 2)!;
  const { score, hold, queue, combo, backToBack, board: left } = advance(position, spin);
  assert.deepEqual(
    [score, hold, queue, combo, backToBack, formatBoard(left)],
    [1200, "O", ["I"], 1, true, ["##........"]],
  );
  assert.deepEqual(position, copy);
});

Deno.test("the cartridge's faulty clear of the top row is in a position too", () => {
  const rows = ["###....###", ...Array(19).fill(".#########")];
  const setup = {
    rules: nes,
    board: parseBoard(rows, emptyBoardFor(nes)),
    pieces: parsePieces("IO"),
  };
  const game = createGame(setup);
  const flat = game.placements(3).find(({ cleared }) => cleared === 1)!;
  for (const buttons of game.inputsFor(flat, 3)) game.step(buttons);
  while (game.phase.kind === "entering") game.step(0);
  const after = advance(startingPosition(setup), flat);
  assert.deepEqual([after.board, after.lines, after.score], [game.board, game.lines, game.score]);
  assert.ok(after.lines > 1);
});

Deno.test("advance refuses filled squares, and a position without a piece", () => {
  const position = startingPosition({ rules: classic, pieces: parsePieces("OO") });
  const [first] = placementsOf(position);
  assert.throws(() => advance(advance(position, first), first), /not free/);
  assert.throws(() => advance({ ...position, queue: [] }, first), /no piece is left/);
});

Deno.test("a copy of a placement advances as the placement does, at each tap gap", () => {
  const position = startingPosition({ rules: nes, level: 19, pieces: ["J", "T"] });
  for (const tapGap of [2, 5, 2]) {
    for (const placement of placementsOf(position, tapGap)) {
      const { cells, cleared } = placement;
      assert.deepEqual(
        advance(position, { cells, cleared }, tapGap),
        advance(position, placement, tapGap),
      );
    }
  }
});
