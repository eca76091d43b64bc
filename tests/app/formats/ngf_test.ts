import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { MAX_RECORDING_BYTES } from "../../../app/formats/ngf/frames.ts";
import { recordOfNgf } from "../../../app/formats/ngf/record.ts";
import { type MoveRecord, recordOfReplay } from "../../../app/player/move_record.ts";
import { Random } from "../../../engine/random.ts";
import { replayOf } from "../../../engine/replay/replay.ts";
import { nes } from "../../../engine/rules/builtin.ts";
import { needs } from "../../support/needs.ts";
import { ngfFile, ngfFrames, shotsOf } from "../../support/ngf.ts";
import { person, playedBy } from "../../support/people.ts";
import { vectors } from "../../support/vectors.ts";

const match = playedBy({ rules: nes, level: 13, seed: 4 }, [await person(1, 20)], 40);
const shots = shotsOf(match);
const gist = ({ moves }: MoveRecord) =>
  moves.map(({ position: { board, queue }, played }) =>
    [board.rows, queue, played.cells].join("|")
  );
const original = recordOfReplay(replayOf(match));
/** No later piece proves the last one's place. */
const truth = gist(original).slice(0, -1);

Deno.test("a recording of any version gives the game's moves, times and figures", async () => {
  for (const file of [1, 2, 3].map((version) => ngfFile(shots, version)).concat(ngfFrames(shots))) {
    const record = await recordOfNgf(file);
    assert.deepEqual(gist(record), truth);
    const { lines, score } = shots.at(-2)!;
    assert.deepEqual([record.lines, record.score, record.gaps], [lines, score, []]);
    assert.ok(lines! > 5);
    // The first piece hangs for long, partly above the well.
    for (const { placed: index, frame, position } of record.moves.slice(1)) {
      assert.ok(Math.abs(frame - original.moves[index].frame) < 10, `move ${index}`);
      assert.equal(position.level, 13);
    }
  }
});

Deno.test("the fixture reads as it did", needs("read"), async () => {
  const file = await Deno.readFile(new URL("../../fixtures/game_v3.ngf", import.meta.url));
  const { moves, lines, gaps } = await recordOfNgf(file);
  assert.deepEqual([moves.length, lines, gaps], [39, 13, []]);
});

Deno.test("where frames are missing, that is said, and the game goes on after them", async () => {
  const record = await recordOfNgf(ngfFile(shots.toSpliced(500, 120)));
  assert.equal(record.gaps!.length, 1);
  assert.ok(Math.abs(record.gaps![0] - 1000) < 40);
  assert.deepEqual(gist(record).filter((move) => !truth.includes(move)), []);
  assert.ok(record.moves.length >= truth.length - 6 && record.moves.length < truth.length);
});

Deno.test("a pause is no gap", async () => {
  const blank = Array(100).fill({ ...shots[500], rows: [] });
  const record = await recordOfNgf(ngfFile(shots.toSpliced(500, 0, ...blank)));
  assert.deepEqual([gist(record), record.gaps], [truth, []]);
});

Deno.test("misread squares never make a move that was not played", async () => {
  const random = new Random(3);
  for (const oneIn of [2, 3, 5, 10]) {
    const noisy = shots.map((shot) => {
      const rows = Array.from({ length: 20 }, (_, row) => shot.rows[row] ?? 0);
      if (random.uint32() % oneIn === 0) rows[random.uint32() % 20] ^= 1 << random.uint32() % 10;
      return { ...shot, rows };
    });
    const found = gist(await recordOfNgf(ngfFile(noisy)));
    assert.deepEqual(found.filter((move) => !truth.includes(move)), []);
    assert.ok(found.length >= 0.9 * truth.length);
  }
});

Deno.test("a score that wraps goes on counting, and a misread one is passed over", async () => {
  const high = shots.map((shot) => ({ ...shot, score: (shot.score! + 1_599_000) % 1_600_000 }));
  high[900].score = 1_500_000;
  high.at(-1)!.score = 8;
  const { score } = await recordOfNgf(ngfFile(high));
  assert.equal(score, shots.at(-2)!.score! + 1_599_000);
  assert.ok(score > 1_600_000);
});

Deno.test("a cut, foreign or oversized file is refused by its cause", async () => {
  const [frames, file] = [ngfFrames(shots), ngfFile(shots)];
  const text = (words: string) => new TextEncoder().encode(words);
  const cases: [Uint8Array, RegExp][] = [
    [new Uint8Array(), /is empty/],
    [file.subarray(0, file.length / 2), /cut short or damaged/],
    [gzipSync(frames.subarray(0, 1000)), /cut short in frame 14$/],
    [gzipSync(frames.with(73 * 9, 0)), /damaged at frame 10$/],
    [gzipSync(text("a letter, and no game at all. ".repeat(20))), /no NESTrisChamps recording/],
    [text('{"version":2}'), /no NESTrisChamps recording/],
    [gzipSync(new Uint8Array(MAX_RECORDING_BYTES + 1)), /over the limit of 16 MB/],
    [ngfFile([...shots.slice(0, 5), { ...shots[0], game: 8 }]), /another game starts at frame 6/],
    [ngfFile(shots.slice(0, 9)), /no move/],
    [ngfFile(shots.map((shot) => ({ ...shot, level: null }))), /never shows the game's level/],
  ];
  for (const [bytes, message] of cases) {
    await assert.rejects(recordOfNgf(bytes), { name: "InputError", message });
  }
});

Deno.test("a mutated recording is read or refused in one line", async () => {
  const [random, frames] = [new Random(5), ngfFrames(shots.slice(0, 300))];
  for (let run = 0; run < 80; run++) {
    const bytes = run % 4 === 0 ? gzipSync(frames) : frames.slice();
    for (let edits = 1 + run % 9; edits > 0; edits--) {
      bytes[random.uint32() % bytes.length] = random.uint32();
    }
    await recordOfNgf(bytes).catch((error) => assert.equal(error.name, "InputError", error.stack));
  }
});

const human = vectors("nes/human.jsonl");

Deno.test("games from a real console have the placements that are known", human, async () => {
  const games = [["yobi_777k", 224, 777_520], ["jounce_1.6M", 351, 1_627_720]] as const;
  for (const [name, lines, score] of games) {
    const record = await recordOfNgf(await Deno.readFile(new URL(`${name}.ngf`, human.url)));
    assert.deepEqual([record.lines, record.score], [lines, score]);
    const found = record.moves.map(({ position, played }) =>
      [position.queue[0], played.cells, position.lines + played.cleared].join()
    ).join(" ");
    for (const { id, placements } of human.read()) {
      if (!name.startsWith(id.split("-")[0])) continue;
      const part = placements.map(({ piece, cells, lines }: never) => [piece, cells, lines].join());
      assert.ok(found.includes(part.join(" ")), id);
    }
  }
});
