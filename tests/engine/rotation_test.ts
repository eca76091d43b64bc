import assert from "node:assert/strict";
import { withCells } from "../../engine/board.ts";
import { emptyBoardFor } from "../../engine/create.ts";
import { type Cell, cellsOf, moved, type PieceKind } from "../../engine/piece.ts";
import { rotationOf, turned } from "../../engine/rotation.ts";
import { modern } from "../../engine/rules/builtin.ts";

// The guideline's offsets after (0,0), as usually published: with y up.
const PUBLISHED: Record<string, [others: string, I: string]> = {
  "0R": ["-1,0 -1,1 0,-2 -1,-2", "-2,0 1,0 -2,-1 1,2"],
  "R0": ["1,0 1,-1 0,2 1,2", "2,0 -1,0 2,1 -1,-2"],
  "R2": ["1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,2 2,-1"],
  "2R": ["-1,0 -1,1 0,-2 -1,-2", "1,0 -2,0 1,-2 -2,1"],
  "2L": ["1,0 1,1 0,-2 1,-2", "2,0 -1,0 2,1 -1,-2"],
  "L2": ["-1,0 -1,-1 0,2 -1,2", "-2,0 1,0 -2,-1 1,2"],
  "L0": ["-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,-2 -2,1"],
  "0L": ["1,0 1,1 0,-2 1,-2", "-1,0 2,0 -1,2 2,-1"],
};

const system = rotationOf(modern);

/** A board that is solid but for these squares. */
function carved(open: Cell[]) {
  const all = Array.from({ length: 200 }, (_, i): Cell => [i % 10, Math.floor(i / 10)]);
  const solid = all.filter(([x, y]) => !open.some(([ox, oy]) => ox === x && oy === y));
  return withCells(emptyBoardFor(modern), solid);
}

Deno.test("every kick offset that can occur is taken where only it fits", () => {
  const impossible: string[] = [];
  for (const kind of [..."JLSTZI"] as PieceKind[]) {
    for (const [name, tables] of Object.entries(PUBLISHED)) {
      const [from, to] = [...name].map((state) => "0R2L".indexOf(state));
      const way = (from + 1) % 4 === to ? "clockwise" : "counterClockwise";
      const piece = { shape: system.shapes[kind][from], x: 3, y: 8 };
      const targets = `0,0 ${tables[kind === "I" ? 1 : 0]}`.split(" ").map((offset) => {
        const [dx, up] = offset.split(",").map(Number);
        return moved({ ...piece, shape: system.shapes[kind][to] }, dx, -up);
      });
      for (const [kick, target] of targets.entries()) {
        const open = [...cellsOf(piece), ...cellsOf(target)];
        const isOpen = (cell: Cell) => open.some((each) => each.join() === cell.join());
        const first = targets.findIndex((each) => cellsOf(each).every(isOpen));
        if (first < kick) impossible.push(`${kind} ${name} ${kick}`);
        const result = turned(carved(open), piece, system[way][piece.shape.id]);
        assert.deepEqual(result, { piece: targets[first], kick: first }, `${kind} ${name} ${kick}`);
      }
      assert.equal(turned(carved(cellsOf(piece)), piece, system[way][piece.shape.id]), undefined);
    }
  }
  assert.deepEqual(impossible, ["T 0R 3", "T 2R 2", "T 2L 2", "T 0L 3"]);
});
