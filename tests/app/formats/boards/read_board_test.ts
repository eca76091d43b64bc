import assert from "node:assert/strict";
import { fumenLink } from "../../../../app/formats/boards/fumen.ts";
import { readBoard } from "../../../../app/formats/boards/read_board.ts";
import { formatBoard } from "../../../../engine/notation.ts";
import { modern, research } from "../../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../../support/fuzz.ts";

const rowsOf = async (text: string, rules = modern) =>
  formatBoard((await readBoard(text, rules)).board);

Deno.test("every way of writing rows gives the same board", async () => {
  const digits = "20000000001111003333".padStart(200, "0");
  for (
    const text of [
      "#.........\n####..####",
      "\ufeff  t.........\r\n\r\nxxxx__GGGG \r\n",
      "#........./####..####",
      "#.........####..####",
      '["#.........", "####..####"]',
      "|#.........|\n|####..####|",
      "2\n#.........\n####..####",
      "2 #......... ####..####",
      "Height: 20\r\n#.........\r\n####..####",
      "10 20\n1000000000\n1111001111",
      "#.........\n##########\n####..####\nIIIIOOSSZZ",
      digits,
    ]
  ) assert.deepEqual(await rowsOf(text), ["#.........", "####..####"], text);
  const low = await readBoard(digits, { ...research, height: 6 });
  assert.equal(low.board.rows.length, 2);
});

Deno.test("a fumen reads alike however it is pasted", async () => {
  const data = "HhB8HeA8CeH8AeG8JeFKYDAUNSBAvhAAAA";
  for (
    const text of [
      ...["v", "V", "m", "d", "D", ""].map((letter) => `${letter}115@${data}`),
      `https://fumen.zui.jp/?D115@${data}`,
      `http://fumen.zui.jp/?v115@${data}#english.js`,
      `harddrop.com/fumen/?m115%40${data}`,
      `https://knewjade.github.io/fumen-for-mobile/#?lng=en&d=v115@${data}&screen=list`,
      `https://example.org/out?to=https%3A%2F%2Ffumen.zui.jp%2F%3Fv115%2540${data}`,
      `<https://fumen.zui.jp/?v115@${data}>`,
      `[my board](https://fumen.zui.jp/?v115@${data}).`,
      `[fumen]v115@${data}[/fumen]`,
      `"v115@${data.slice(0, 9)}?\n  ${data.slice(9)}"`,
      `v115@${data.slice(0, 9)}%3F${data.slice(9)}`,
      `try v115@${data} and see`,
    ]
  ) assert.deepEqual(await rowsOf(text), ["##........", "#...######", "##.#######"], text);
});

Deno.test("a first page with no squares is said", async () => {
  const warnings: string[] = [];
  const empty = await readBoard("v115@vhAAgH", modern, { warn: (text) => warnings.push(text) });
  assert.deepEqual([empty.board.rows, warnings], [[], ["the fumen's first page has no squares"]]);
  const link = await fumenLink([empty, empty, await readBoard("####..####", modern)]);
  await assert.rejects(readBoard(link, modern), /first page has no squares.*page 3 has some/);
});

Deno.test("a link keeps the squares' colours, the pieces and the hold", async () => {
  const { board } = await readBoard("LL......../L...SSZZOO/LL.SSJ###O", modern);
  const diagram = { board, pieces: ["T", "I", "O"], hold: "S" } as const;
  const link = await fumenLink([diagram]);
  assert.match(link, /^https:\/\/fumen\.zui\.jp\/\?v115@[\w+/]+$/);
  assert.deepEqual(await readBoard(link, modern), diagram);
});

Deno.test("a bad board is refused with its cause", async () => {
  const cases: [string, RegExp][] = [
    ["####..####/###", /^row 2, "###", has 3 squares; it needs 10$/],
    ["####??####", /^row 1, .* holds "\?"; allowed: /],
    ["0".repeat(199), /has 199 digits; it needs 200/],
    ["1\n#.........\n#.........", /has 2 rows, but its first line says 1/],
    ["#.........\n".repeat(50), /has 50 rows; at most \d+ fit/],
    ["v115@bhD8Be", /is cut short/],
    ["v105@7eAA4G", /no fumen of version 115 or 110/],
    ["https://example.org/abc", /holds no fumen/],
    [".".repeat(20_000), /over the limit of 16384 characters/],
  ];
  for (const [text, message] of cases) {
    await assert.rejects(readBoard(text, modern), { name: "InputError", message });
  }
});

Deno.test("only our own errors come out of damaged boards", () =>
  fuzz(
    mutationsOf("2\n#.........\n####..####", "v115@bhD8BeD8JeAgWYAFLDmClcJSAVjrSAVG88AYe88A5t?aFD"),
    (text) => readBoard(text, modern),
  ));

Deno.test("a narrow board is read in rows of its width, and a wider one is never cut up to fit", async () => {
  const read = (text: string) => readBoard(text, { ...research, width: 5 });
  for (
    const text of [
      "#....\r\n##.##",
      "5x10\n#..../##.##",
      "1,0,0,0,0\r\n1,1,0,1,1\r\n",
      "[[1, 0, 0, 0, 0], [1, 1, 0, 1, 1]]",
    ]
  ) assert.deepEqual(formatBoard((await read(text)).board), ["#....", "##.##"], text);
  for (const text of ["#....##.##", "1,0,0,0,0,1,1,0,1,1"]) {
    await assert.rejects(read(text), /has 10 squares; it needs 5/);
  }
  await assert.rejects(read("v115@vhAAgH"), /a fumen has 10 columns, but these rules have 5/);
});
