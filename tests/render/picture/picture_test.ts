import assert from "node:assert/strict";
import { decode } from "fast-png";
import omggif from "omggif";
import { modern, research, type Rules, TurnGame } from "../../../engine/mod.ts";
import { drawPicture, type Side } from "../../../render/picture/draw.ts";
import { gifOf, pngOf } from "../../../render/picture/encode.ts";
import { Raster } from "../../../render/picture/raster.ts";

function positionsOf(rules: Rules, moves: number) {
  const game = new TurnGame({ rules, seed: 3 });
  const positions = [game.position];
  while (!game.end && positions.length <= moves) {
    game.place(game.placements()[positions.length * 5 % game.placements().length]);
    positions.push(game.position);
  }
  return positions;
}

Deno.test("a picture keeps its size all game, and follows the well's and the scale", () => {
  const sizeOf = ({ width, height }: Raster) => [width, height];
  for (const rules of [modern, research, { ...research, width: 4, height: 4 }]) {
    const sizes = positionsOf(rules, 100).map((position) => sizeOf(drawPicture([{ position }])));
    assert.equal(new Set(sizes.map(String)).size, 1);
  }
  const [wide] = positionsOf(research, 0), [narrow] = positionsOf({ ...research, width: 6 }, 0);
  const [width, height] = sizeOf(drawPicture([{ position: wide }]));
  assert.deepEqual(sizeOf(drawPicture([{ position: narrow }])), [width - 4 * 16, height]);
  assert.deepEqual(sizeOf(drawPicture([{ position: wide }]).enlarged(3)), [3 * width, 3 * height]);
});

Deno.test("an enlarged raster has a square for each pixel", () => {
  const raster = new Raster(2, 2, ["#000000", "#ffffff"]);
  raster.fill(1, 0, 1, 1, "#ffffff");
  assert.equal(raster.enlarged(2).pixels.join(""), "0011" + "0011" + "0000" + "0000");
});

Deno.test("a picture shows the score, and a long caption stays on its own side", () => {
  const [position] = positionsOf(modern, 0);
  const pixels = (...sides: Side[]) => drawPicture(sides).pixels;
  assert.notDeepEqual(pixels({ position }), pixels({ position: { ...position, score: 1 } }));
  const duel = (caption: string) => drawPicture([{ position, caption }, { position, caption: "" }]);
  const [plain, long] = [duel(""), duel("Zoë 名".repeat(50))];
  const columns = [...long.pixels.keys()].filter((at) => long.pixels[at] !== plain.pixels[at])
    .map((at) => at % long.width);
  assert.ok(columns.length > 0 && Math.max(...columns) < long.width / 2);
});

Deno.test("a PNG and each frame of a GIF decode to what was drawn", () => {
  const rasters = positionsOf(modern, 6).map((position) => drawPicture([{ position }]));
  rasters.push(rasters.at(-1)!);
  assert.deepEqual(decode(pngOf(rasters[3])).data, rasters[3].rgb());

  const gif = new omggif.GifReader(gifOf(rasters.length, (index) => rasters[index], 3, 2));
  const shown = new Uint8Array(4 * gif.width * gif.height);
  rasters.forEach((raster, index) => {
    gif.decodeAndBlitFrameRGBA(index, shown);
    assert.deepEqual(shown.filter((_, at) => at % 4 < 3), raster.enlarged(2).rgb());
  });
  const delays = rasters.map((_, index) => gif.frameInfo(index).delay);
  assert.deepEqual(delays, [33, 34, 33, 33, 34, 33, 33, 300]);
});

Deno.test("a held piece lies as it will appear under the rules", () => {
  const rowsOfHeldT = (rotation: "srs" | "nintendo") => {
    const [position] = positionsOf({ ...modern, rotation, kicks: null }, 0);
    const [held, empty] = (["T", null] as const).map((hold) =>
      drawPicture([{ position: { ...position, hold } }])
    );
    const rows = [...held.pixels.keys()].filter((at) => held.pixels[at] !== empty.pixels[at])
      .map((at) => Math.floor(at / held.width));
    return [rows[0], rows.at(-1)].map((y) =>
      Math.round(rows.filter((row) => row === y).length / 15)
    );
  };
  assert.deepEqual(rowsOfHeldT("srs"), [1, 3]);
  assert.deepEqual(rowsOfHeldT("nintendo"), [3, 1]);
});
