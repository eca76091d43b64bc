import assert from "node:assert/strict";
import { faultsOf, gravestFault, meritsOf } from "../../../../app/player/review/faults.ts";
import { prosAndCons } from "../../../../app/player/review/ranking.ts";
import { verdictOn } from "../../../../app/player/review/verdict.ts";
import { healthOf, stackOf } from "../../../../app/player/stack.ts";
import { fullRows, withCells } from "../../../../engine/board.ts";
import { emptyBoardFor } from "../../../../engine/create.ts";
import { parseBoard, parsePieces } from "../../../../engine/notation.ts";
import type { Cell } from "../../../../engine/piece.ts";
import { startingPosition } from "../../../../engine/position.ts";
import { classic, modern } from "../../../../engine/rules/builtin.ts";

const boardOf = (rows: string[], rules = classic) => parseBoard(rows, emptyBoardFor(rules));

/** In a drawing, `p` is the move played, `a` the one advised, and `b` is both. */
function drawn(pieces: string, drawing: string, rules = classic) {
  const rows = drawing.split("/");
  const board = boardOf(rows.map((row) => row.replace(/[pab]/g, ".")), rules);
  const move = (marks: string) => {
    const cells = rows.flatMap((row, y) =>
      [...row].flatMap((mark, x): Cell[] => marks.includes(mark) ? [[x, 20 - rows.length + y]] : [])
    );
    return { cells, cleared: fullRows(withCells(board, cells)).length };
  };
  const position = startingPosition({ rules, board, pieces: parsePieces(pieces) });
  return [position, move("pb"), move("ab")] as const;
}

Deno.test("the gravest fault of a move is named in a player's words", () => {
  const wall = "#########./".repeat(2) + "#########.";
  const cases = [
    ["O", ".pp....aa./.pp....aa./##.######.", "makes a hole in column 3"],
    ["I", "pppp....../#.#.##aaaa", "makes two holes in columns 2 and 4"],
    ["O", `aa......pp/aa......pp/${wall}`, "blocks the well"],
    ["I", "pppp....../" + "#########a/".repeat(4) + "#.########", "misses a tetris"],
    ["O", "aa......../aa......../########pp/########pp/#########.", "burns two lines"],
    ["O", "pp..aa..../pp..aa..../######..../.########.", "piles on the hole in column 1"],
    [
      "I",
      ".p......../.p......../.paaaa..../.p#######./.########./#########.",
      "leaves column 1 waiting for an I",
    ],
    ["O", "pp......../pp......aa/########aa", "could have cleared a line"],
    [
      "OO",
      `....pp..../aa..pp..../aa..##..../${"##..##..../".repeat(16)}##..##....`,
      "tops out",
    ],
    ["O", "aa......pp/aa......pp", "leaves a harder stack to build on"],
  ];
  for (const [pieces, drawing, fault] of cases) {
    assert.equal(faultsOf(...drawn(pieces, drawing))[0], fault, drawing);
  }
});

Deno.test("under modern, a T-spin's slot and the held piece are spoken of", () => {
  const slot = "#...######/##.#######";
  const first = (pieces: string, drawing: string) => faultsOf(...drawn(pieces, drawing, modern))[0];
  assert.equal(first("O", `..pp....aa/##pp....aa/${slot}`), "spoils the T-spin slot");
  const roofing = `aa......pp/aa......pp/${slot}`;
  assert.equal(first("O", roofing), "could have set up a T-spin double");
  const [position, flat, roof] = drawn("O", roofing, modern);
  assert.equal(meritsOf(position, roof)[0], "sets up a T-spin double");
  assert.doesNotMatch(faultsOf(position, roof, flat).join(), /hole/);

  const held = (pieces: string, drawing: string) => {
    const [position, played, advised] = drawn(pieces, drawing, modern);
    return faultsOf(position, played, { ...advised, useHold: true });
  };
  assert.deepEqual(held("TO", "aa......p./aa.....ppp"), ["spends the T, better held for a spin"]);
  assert.deepEqual(held("JO", "aa.....p../aa.....ppp"), ["plays the J where the O fits better"]);
});

Deno.test("the advice answers the fault, and owns up to holes of its own", () => {
  const advice = (pieces: string, drawing: string) => {
    const [position, played, advised] = drawn(pieces, drawing);
    const fault = gravestFault(position, played, advised);
    return verdictOn({ position, played, advised, fault, cost: 1 }).sentences[1];
  };
  assert.equal(
    advice("O", `......aapp/......aapp/#######.#.${"/#########.".repeat(3)}`),
    "The advised move keeps the well open, though it makes a hole in column 8.",
  );
  assert.equal(
    advice("OO", `....pp..../....pp..../${"....##..../".repeat(16)}aa..##..../aa####....`),
    "The advised move stays alive.",
  );
});

Deno.test("holes that stay covered are counted, and named once", () => {
  const faults = faultsOf(...drawn("O", "pp......../pp......aa/########aa/.#########/.#########"));
  assert.deepEqual(faults.filter((words) => /hole/.test(words)), [
    "leaves two holes in column 1 covered",
  ]);
});

Deno.test("a stack no higher than a tetris is never too high", () => {
  const faults = (floor: string) => faultsOf(...drawn("I", `${"p........./".repeat(3)}${floor}`));
  assert.doesNotMatch(faults("p.....aaaa").join(), /too high/);
  assert.match(faults("p........./#.....aaaa").join(), /builds too high in column 1/);
});

Deno.test("in a race, no clear is a burn", () => {
  const move = drawn("O", "aa......../aa......../########pp/########pp/#########.");
  assert.doesNotMatch(faultsOf(...move, { name: "sprint" }).join(), /burn/);
});

Deno.test("a good move's merits are named too", () => {
  const merits = (pieces: string, drawing: string) => {
    const [position, , advised] = drawn(pieces, drawing);
    return meritsOf(position, advised);
  };
  const well = "/#########.".repeat(3);
  assert.deepEqual(merits("O", `aa#######./aa#######.${well}`), [
    "makes no hole",
    "keeps the well open",
    "smooths the surface",
  ]);
  assert.equal(merits("I", "#########a/".repeat(4) + "#.########")[0], "scores a tetris");
  assert.deepEqual(merits("I", "######aaaa/#.########").slice(0, 2), [
    "clears a line",
    "mends a hole in column 2",
  ]);
});

Deno.test("a stack is measured by column, and its health falls with height and holes", () => {
  const board = boardOf(["##........", "#.#######.", "#########.", "#########."]);
  assert.deepEqual(stackOf(board), {
    heights: [4, 4, 3, 3, 3, 3, 3, 3, 3, 0],
    holes: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0],
    covers: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0],
    wells: [9],
    roughness: 1,
  });
  const tower = boardOf(Array(16).fill("#########."));
  assert.deepEqual([boardOf([]), board, tower].map(healthOf), [1, 1 - 1 / 24, 0.5]);
});

Deno.test("a burn is not also praised as a clear", () => {
  const [position, burn, wait] = drawn("J", "a........./aaa...ppp./########p#");
  const best = { placement: wait, grade: "best" } as const;
  const words = prosAndCons(position, { placement: burn, grade: "good" }, best);
  assert.match(words, /burns a line$/);
  assert.doesNotMatch(words, /clears/);
});
