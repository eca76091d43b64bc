import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { readBoard } from "../../../../app/formats/boards/read_board.ts";
import { formatReplay } from "../../../../app/formats/format_replay.ts";
import { readFile } from "../../../../app/web/page/shared_file.ts";
import { readFragment, replayFragment } from "../../../../app/web/page/shared_link.ts";
import { formatBoard } from "../../../../engine/notation.ts";
import { Random } from "../../../../engine/random.ts";
import { nes } from "../../../../engine/rules/builtin.ts";
import version1 from "../../../fixtures/web/links-1.json" with { type: "json" };
import { fuzz, mutationsOf } from "../../../support/fuzz.ts";
import { scoring } from "../../../support/replays.ts";

const replay = scoring(3);
const text = formatReplay(replay);
const linkTo = (text: string) => `v=1&replay=${deflateSync(text).toString("base64url")}`;

Deno.test("a replay comes out of its link as it went in, even before a full stop", async () => {
  assert.deepEqual(await readFragment(`${await replayFragment(replay)}.`), { replay });
});

Deno.test("links of version 1 open", async () => {
  const [game, board] = await Promise.all([version1.replay, version1.position].map(readFragment));
  assert.ok("replay" in game && "position" in board);
  assert.equal(game.replay.result.score, 3);
  assert.deepEqual([board.position.rules, board.position.level], ["nes", 18]);
  const diagram = await readBoard(board.position.board, nes);
  assert.deepEqual([formatBoard(diagram.board), diagram.pieces], [["####..####"], ["O", "T"]]);
});

Deno.test("a link is checked like a file, and has limits", async () => {
  const faults: [string, RegExp][] = [
    [version1.replay.slice(0, -9), /cut short/],
    [linkTo(text.replace('"score":3', '"score":9')), /gives? score 3, but it claims 9/],
    [linkTo(" ".repeat(5_000_000)), /limit of 4 MB/],
    [`v=1&board=${"x".repeat(16_000)}`, /limit of 16000 characters/],
    ["v=2&replay=x", /newer Stackwell/],
    ["v=1&board=x&rules=./mine.yaml", /rules/],
    ["v=1&board=x&level=999", /level/],
  ];
  for (const [link, fault] of faults) await assert.rejects(readFragment(link), fault);
});

Deno.test("a long game gets no link", async () => {
  const random = new Random(1);
  const inputs = Array.from({ length: 5000 }, () => random.fraction()).join();
  await assert.rejects(replayFragment({ ...replay, inputs }), /save it as a file/);
});

Deno.test("a mutated link opens or is refused in one line", () =>
  fuzz(mutationsOf(version1.replay, version1.position), readFragment, 200));

Deno.test("a file reads however Windows has saved it, and a bad one is named", async () => {
  const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const bytes of [Buffer.from(saved), Buffer.from(saved, "utf16le")]) {
    assert.deepEqual(await readFile(new File([bytes], "a.json")), { replay });
  }
  await assert.rejects(readFile(new File(["GIF89a"], "a.gif")), /a.gif: it is no JSON object/);
  await assert.rejects(readFile(new File([new Uint8Array(5e6)], "big")), /limit of 4 MB/);
});
