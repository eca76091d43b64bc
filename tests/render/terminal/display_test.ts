import assert from "node:assert/strict";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import type { Looks } from "../../../render/frontend.ts";
import type { Scene } from "../../../render/scene.ts";
import { needs } from "../../support/needs.ts";
import { CLASSIC, CROWDED, DUEL, icon, LOOKS, MODERN, SCORES } from "../scenes.ts";

const options = needs("env");

async function displayWith(looks: Partial<Looks> = {}) {
  const { Display } = await import("../../../render/terminal/display.ts");
  return new Display({ columns: 80, rows: 24 }, { ...LOOKS, ...looks }, () => undefined);
}

/** Every cell of an emulated terminal that has been shown these scenes in turn. */
async function cellsAfter(scenes: Scene[], looks: Partial<Looks> = {}) {
  const { default: xterm } = await import("@xterm/headless");
  const terminal = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  const display = await displayWith(looks);
  const output = scenes.map((scene) => display.show(scene).output).join("");
  await new Promise<void>((resolve) => terminal.write(output, resolve));
  const cells = Array.from({ length: 80 * 24 }, (_, at) => {
    const cell = terminal.buffer.active.getLine(Math.floor(at / 80))!.getCell(at % 80)!;
    const [ink, ground] = [cell.getFgColor(), cell.getBgColor()];
    return { glyph: cell.getChars() || " ", ink, ground, inverse: cell.isInverse() };
  });
  terminal.dispose();
  return cells;
}

Deno.test(
  "no change writes nothing, and a fall writes little and clears nothing",
  options,
  async () => {
    const display = await displayWith();
    assert.ok(display.show(CLASSIC).output.includes("\x1b[2J"));
    assert.equal(display.show({ ...CLASSIC }).output, "");
    const { output } = display.show({
      ...CLASSIC,
      well: { ...CLASSIC.well, piece: icon("T", 4, 3) },
    });
    assert.ok(output.startsWith("\x1b[?2026h") && output.endsWith("\x1b[?2026l"));
    assert.ok(output.length < 400 && !output.includes("\x1b[2J"));
  },
);

Deno.test("changes alone leave the screen as a fresh drawing would", options, async () => {
  const wide = { ...SCORES, overlay: { title: "日本語".repeat(9) } };
  const scenes = [
    CLASSIC,
    SCORES,
    wide,
    { ...wide, selected: 1, overlay: { title: "x日本" } },
    MODERN,
  ];
  for (let last = 1; last < scenes.length; last++) {
    assert.deepEqual(await cellsAfter(scenes.slice(0, last + 1)), await cellsAfter([scenes[last]]));
  }
});

Deno.test("each piece has its own colour on our own ground, at every depth", options, async () => {
  for (const colors of ["truecolor", "256", "16"] as const) {
    for (const palette of ["standard", "colorblind"] as const) {
      const cells = await cellsAfter([{ ...CLASSIC, well: { board: CLASSIC.well.board } }], {
        colors,
        palette,
      });
      const pieces = cells.filter(({ glyph }, at) => "█▀".includes(glyph) && at % 80 < 28);
      const inks = new Set(pieces.map(({ ink }) => ink));
      assert.equal(inks.size, PIECE_KINDS.length);
      assert.ok(pieces.every(({ ground }) => ground !== -1 && !inks.has(ground)));
      assert.ok(!inks.has(cells.find(({ glyph }) => glyph === "▌")!.ink), "the border");
      assert.equal(cells.find(({ glyph }) => glyph === "v")!.ink, -1, "text keeps the theme's ink");
    }
  }
});

Deno.test("a terminal gets only the colour codes that it knows", options, async () => {
  const kinds = async (colors: Looks["colors"]) => {
    const { output } = (await displayWith({ colors })).show(CLASSIC);
    return [/\[38;2;/, /\[38;5;/, /\[(3[0-7]|9\d|4[0-7]|10\d)m/].map((code) => code.test(output));
  };
  assert.deepEqual(await kinds("truecolor"), [true, false, false]);
  assert.deepEqual(await kinds("256"), [false, true, false]);
  assert.deepEqual(await kinds("16"), [false, false, true]);
  assert.deepEqual(await kinds("none"), [false, false, false]);
});

Deno.test("in ASCII without colour, piece, ghost and marks all differ", options, async () => {
  const marks = [
    { role: "advice", ...icon("I", 0, 10) },
  ] as const;
  const scene = { ...MODERN, title: "a · b…", well: { ...MODERN.well, marks } };
  const cells = await cellsAfter([scene], { colors: "none", glyphs: "ascii" });
  const text = cells.map(({ glyph }) => glyph).join("");
  assert.match(text, /^[ -~]+$/);
  for (const row of ["[][][]", "::::::", "{}{}{}{}"]) assert.ok(text.includes(row));
});

Deno.test("under the cartridge's rules, colours follow the level", options, async () => {
  const at = async (level: number) => {
    const cells = await cellsAfter([{ ...CLASSIC, levelColors: true, level }]);
    return cells.filter(({ glyph }) => glyph === "━")[9].ink;
  };
  assert.deepEqual([await at(0), await at(1), await at(10)], [0x0058f8, 0x00a800, 0x0058f8]);
});

Deno.test("each well of a cartridge race has the colours of its own level", options, async () => {
  const { well } = CLASSIC;
  const sides = DUEL.sides.map((side, level) => ({ ...side, well, level, levelColors: true }));
  const inks = (await cellsAfter([{ ...DUEL, sides }])).map(({ ink }) => ink);
  assert.ok(inks.includes(0x0058f8) && inks.includes(0x00a800));
});

Deno.test("escape sequences in a scene's text never reach the terminal", options, async () => {
  const { output } = (await displayWith()).show(CROWDED);
  // deno-lint-ignore no-control-regex
  assert.doesNotMatch(output.replace("\x1b[2J", "").replace(/\x1b\[[?\d;]*[Hhlm]/g, ""), /\p{Cc}/u);
});
