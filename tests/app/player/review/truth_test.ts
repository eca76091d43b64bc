import assert from "node:assert/strict";
import type { Agent } from "../../../../agents/agent.ts";
import { turnAtPosition } from "../../../../agents/turn.ts";
import { drawbackOf, faultsOf, meritsOf } from "../../../../app/player/review/faults.ts";
import { prosAndCons, rankPlacements } from "../../../../app/player/review/ranking.ts";
import { emptyBoardFor } from "../../../../engine/create.ts";
import { formatBoard, parseBoard, parsePieces } from "../../../../engine/notation.ts";
import { PIECE_KINDS } from "../../../../engine/piece.ts";
import type { Placement } from "../../../../engine/placement.ts";
import {
  afterLock,
  placementsOf,
  type Position,
  startingPosition,
} from "../../../../engine/position.ts";
import { Random } from "../../../../engine/random.ts";
import { classic, modern, research } from "../../../../engine/rules/builtin.ts";

const COUNTS = "no a two three four five six seven eight nine".split(" ");
const SPINS = ["", "single", "double", "triple"];
const count = (word: string) => COUNTS.includes(word) ? COUNTS.indexOf(word) : Number(word);
const columns = (text: string) => text.match(/\d+/g)!.map((number) => Number(number) - 1);
const distinct = (holes: string[]) => [...new Set(holes.map((hole) => parseInt(hole)))];

/** A move measured on a plain grid of characters, with none of the review's own code. */
function measure(position: Position, move?: Placement) {
  const drawn = formatBoard(position.board);
  const rows = [...Array(24 - drawn.length).fill(".........."), ...drawn]
    .map((row, index) => ({ y: index - 4, squares: [...row] as string[] }));
  for (const [x, y] of move?.cells ?? []) rows[y + 4].squares[x] = "#";
  const left = rows.filter(({ squares }) => squares.includes("."));
  const stacks = [...Array(10).keys()].map((x) =>
    left.filter((_, index) => left.slice(0, index + 1).some(({ squares }) => squares[x] !== "."))
  );
  const heights = stacks.map(({ length }) => length);
  const holes = stacks.flatMap((stack, x) =>
    stack.filter(({ squares }) => squares[x] === ".").map(({ y }) => `${x},${y}`)
  );
  const surface = heights.toSpliced(heights.lastIndexOf(Math.min(...heights)), 1);
  const after = move ? afterLock({ ...position, pending: 0 }, move) : position;
  const spins = placementsOf({ ...after, queue: ["T"], hold: null })
    .map(({ spin, cleared }) => spin === "full" ? cleared : 0);
  return {
    after,
    heights,
    holes,
    cleared: rows.length - left.length,
    slot: Math.max(0, ...spins),
    roughness: surface.reduce((all, each, x) => all + Math.abs(each - (surface[x - 1] ?? each)), 0),
    isWell: (x: number) => Math.min(heights[x - 1] ?? 99, heights[x + 1] ?? 99) - heights[x] >= 3,
  };
}

/** Each sentence that the review can say, with the test of its truth. */
function claimsOn(position: Position, move: Placement, better: Placement) {
  const [was, now, alt] = [undefined, move, better].map((each) => measure(position, each));
  const made = now.holes.filter((hole) => !was.holes.includes(hole));
  const mended = was.holes.filter((hole) => !now.holes.includes(hole));
  const kind = ({ useHold }: Placement) =>
    useHold ? position.hold ?? position.queue[1] : position.queue[0];
  const isFeat = (feat: string, { cleared, heights }: typeof now, { spin }: Placement) =>
    feat === "perfect clear"
      ? Math.max(...heights) === 0
      : feat === "tetris"
      ? cleared === 4
      : spin === "full" && feat === `T-spin ${SPINS[cleared]}`;
  const cancelledBy = ({ after }: typeof now) => Math.min(after.attack, position.pending);
  const touches = (x: number) => move.cells.some(([column]) => column === x);
  const wells = [...was.heights.keys()].filter(was.isWell);
  const areHoles = (holes: string[]) => (number: string, where: string) =>
    holes.length === count(number) && `${distinct(holes)}` === `${columns(where)}`;
  const claims: Record<string, (...words: string[]) => boolean> = {
    "tops out": () => placementsOf({ ...now.after, hold: null }).length === 0,
    "misses a (.*)": (feat) => isFeat(feat, alt, better) && !isFeat(feat, now, move),
    "scores a (.*)": (feat) => isFeat(feat, now, move),
    "spoils the T-spin slot": () => now.slot < was.slot,
    "sets up a T-spin (.*)": (size) => size === SPINS[now.slot] && now.slot > was.slot,
    "could have set up a T-spin (.*)": (size) => size === SPINS[alt.slot] && alt.slot > was.slot,
    "blocks the well": () => distinct(made).some(was.isWell),
    "fills in the well": () => touches(wells[0]) && !now.isWell(wells[0]),
    "keeps the well open": () => !touches(wells[0]) && now.isWell(wells[0]),
    "makes no hole": () => made.length === 0,
    "makes (\\w+) holes? in (.*)": areHoles(made),
    "mends (\\w+) holes? in (.*)": areHoles(mended),
    "leaves (\\w+) holes? in (.*) covered": areHoles(
      was.holes.filter((hole) => now.holes.includes(hole) && !alt.holes.includes(hole)),
    ),
    "piles on the holes? in (.*)": (where) =>
      columns(where).every((x) => touches(x) && distinct(was.holes).includes(x)),
    "cancels (\\w+) rows? of garbage": (number) => count(number) === cancelledBy(now),
    "could have cancelled (\\w+) rows? of garbage": (number) =>
      count(number) === cancelledBy(alt) && cancelledBy(alt) > cancelledBy(now),
    "breaks back-to-back": () => position.backToBack && !now.after.backToBack,
    "(?:burns|clears) (\\w+) lines?": (number) => now.cleared === count(number),
    "could have cleared (\\w+) lines?": (number) =>
      alt.cleared === count(number) && alt.cleared > now.cleared,
    "spends the (.), better held for .*": (piece) =>
      kind(move) === piece && alt.after.hold === piece,
    "plays the (.) where the (.) fits better": (mine, other) =>
      kind(move) === mine && kind(better) === other,
    "leaves (.*) waiting for an I": (where) => now.isWell(columns(where)[0]),
    "leaves no clean place for the next (.)": (piece) => {
      const next = { ...now.after, queue: now.after.queue.slice(0, 1), hold: null };
      const old = measure(next).holes;
      return next.queue[0] === piece && placementsOf(next)
        .every((each) => measure(next, each).holes.some((hole) => !old.includes(hole)));
    },
    "builds too high in (.*)": (where) =>
      touches(columns(where)[0]) && now.heights[columns(where)[0]] > Math.max(...alt.heights),
    "makes the surface rougher": () => now.roughness > was.roughness,
    "smooths the surface": () => now.roughness < was.roughness,
    "could have left a flatter surface": () => alt.roughness < now.roughness,
    "suits the coming pieces less well": () => position.queue.length > 1,
    "leaves a harder stack to build on": () => position.queue.length === 1,
  };
  return claims;
}

/** A T-spin slot with and without its roof, a well that clears nothing, and a tower. */
const RARE_STACKS = [
  ["##........", "#...######", "##.#######"],
  ["#...######", "##.#######"],
  ["..#######.", "..#######.", "..#######."],
  Array(18).fill("...####..."),
];

/** Ragged stacks with holes, wells and T-spin slots, from low ones to those near the top. */
function* positions(total: number): Generator<Position> {
  const random = new Random(24);
  const below = (limit: number) => random.uint32() % limit;
  for (let index = 0; index < total; index++) {
    const rules = [classic, modern, research][index % 3];
    const base = [0, 2, 4, 5, 17, 18][below(6)];
    const heights = Array.from({ length: 10 }, () => base + below(3) * below(2));
    const well = below(10);
    heights[well] = Math.max(base - below(6), 0);
    const rows = Array.from(
      { length: base + 2 },
      (_, row) => heights.map((height) => row < height && below(30) > 0 ? "#" : ".").join(""),
    ).filter((row) => row.includes(".") && row.includes("#")).reverse();
    const drawn = below(3) === 0 ? RARE_STACKS[below(RARE_STACKS.length)] : rows;
    const board = parseBoard(drawn, emptyBoardFor(rules));
    const pieces = Array.from({ length: 1 + rules.previews }, () => PIECE_KINDS[below(7)]);
    const backToBack = rules === modern && below(2) === 0;
    const pending = rules === modern ? index % 4 : 0;
    yield { ...startingPosition({ rules, board, pieces, backToBack }), pending };
  }
}

Deno.test("every sentence on a move is true of its boards", () => {
  const random = new Random(1);
  const forms = new Set<string>();
  const said = new Set<string>();
  for (const position of positions(450)) {
    const moves = placementsOf(position);
    if (moves.length === 0) continue;
    const feats = moves.toSorted((a, b) => b.cleared - a.cleared);
    const any = () => moves[random.uint32() % moves.length];
    const atWall = moves.find(({ cells }) => cells.every(([x]) => x === 9)) ?? any();
    const [highest] = moves.toSorted((a, b) => a.cells[3][1] - b.cells[3][1]);
    const pairs = [[any(), feats[0]], [feats[0], any()], [atWall, any()], [highest, any()]];
    for (const [move, better] of pairs) {
      const claims = Object.entries(claimsOn(position, move, better));
      const sentences = [
        ...faultsOf(position, move, better),
        ...meritsOf(position, move),
        drawbackOf(position, move) ?? [],
      ].flat();
      for (const sentence of sentences) {
        const [form, holds] = claims.find(([form]) => RegExp(`^${form}$`).test(sentence))!;
        const where = `${formatBoard(position.board).join("\n")}\n${move.cells.join(" ")}`;
        assert.ok(holds(...RegExp(form).exec(sentence)!.slice(1)), `${sentence}\n${where}`);
        said.add(form);
      }
      for (const [form] of claims) forms.add(form);
    }
  }
  assert.deepEqual([...forms.difference(said)], [], "every sentence was put to the test");
});

/** Rates its first placement a hair above all others, but for one that sets the scale. */
const lenient: Agent = {
  name: "lenient",
  choose: ({ placements }) => placements[0],
  rate: ({ placements }) => placements.map((_, index) => index % 3 === 0 ? -index : -1000),
};

Deno.test("the words fit the grade, however leniently a move is rated", async () => {
  let good = 0;
  for (const position of positions(45)) {
    const turn = turnAtPosition(position, 3);
    const ranked = turn ? await rankPlacements(lenient, turn, position) : [];
    for (const move of ranked.slice(1)) {
      const words = prosAndCons(position, move, ranked[0]);
      if (move.grade === "good") {
        good++;
        assert.doesNotMatch(words, /makes \w+ holes? in|blocks|misses|spoils/);
      }
      if (/tops out/.test(words)) assert.equal(move.grade, "blunder");
      if (move.grade === "mistake") assert.doesNotMatch(words, /makes no hole|smooths|, but/);
    }
  }
  assert.ok(good > 20, `${good}`);
});

Deno.test("a move that mends one hole and makes another is said to do both", () => {
  const board = parseBoard(["##........", "#...######"], emptyBoardFor(classic));
  const position = startingPosition({ rules: classic, board, pieces: parsePieces("S") });
  const cells = [[2, 18], [3, 18], [1, 19], [2, 19]] as const;
  const tuck = { placement: { cells, cleared: 0 }, grade: "best" } as const;
  assert.equal(
    prosAndCons(position, tuck, tuck),
    "mends a hole in column 2, smooths the surface, but makes a hole in column 4",
  );
});
