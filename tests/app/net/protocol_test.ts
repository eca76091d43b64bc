import assert from "node:assert/strict";
import { hostsFor, parseAddress, parseCode, randomCode } from "../../../app/net/address.ts";
import { parsePacket } from "../../../app/net/protocol.ts";
import { classic, modern, nes, pal, research } from "../../../engine/rules/builtin.ts";
import SAMPLE from "../../fixtures/friend-1.jsonl" with { type: "text" };
import { fuzz, mutationsOf } from "../../support/fuzz.ts";

const LINES = SAMPLE.trim().split(/\r?\n/);
const termsOf = (setup: object) => JSON.stringify({ type: "terms", setup, firstTo: 1 });

Deno.test("every message of protocol 1 is read", () => {
  for (const line of LINES) assert.deepEqual(parsePacket(line), JSON.parse(line));
  for (const rules of [classic, modern, nes, pal]) parsePacket(termsOf({ rules, race: true }));
});

Deno.test("a mutated message is read, or refused in one harmless line", async () => {
  await fuzz(mutationsOf(...LINES), parsePacket, 2000);
});

Deno.test("rules that arrive are checked like a rule file, and must make a game for two", () => {
  const mode = { name: "versus" };
  const refused: [object, RegExp][] = [
    [{ rules: { ...modern, framesPerSecond: 1e6 }, mode }, /framesPerSecond is 1000000/],
    [{ rules: { ...modern, name: "\x1b[2J" }, mode }, /control characters/],
    [{ rules: { ...modern, rotation: "nintendo" }, mode }, /srs/],
    [{ rules: research, race: true }, /step/],
    [{ rules: nes, mode }, /needs rules with garbage/],
    [{ rules: modern }, /no duel and no race/],
    [{ rules: modern, race: true, mode: { name: "dig", amount: 1e9 } }, /from 1 to/],
    [{ rules: modern, mode, level: 0 }, /level/],
  ];
  for (const [setup, cause] of refused) assert.throws(() => parsePacket(termsOf(setup)), cause);
  assert.throws(() => parsePacket(" ".repeat(40_000)), /too long/);
  assert.throws(
    () => parsePacket(`{"type":"terms","setup":${"[".repeat(9000)}${"]".repeat(9000)}}`),
    /nest/,
  );
});

Deno.test("an address is read in every form that a friend may be given it", async () => {
  const forms = {
    "192.0.2.1:4711/abcd2345": "http://192.0.2.1:4711/abcd2345",
    " HTTP://192.0.2.1:4711/ABCD2345/\r\n": "http://192.0.2.1:4711/abcd2345",
    "stackwell versus --join ada.example/abcd2345": "http://ada.example:4711/abcd2345",
    "ws.example:80/abcd2345": "http://ws.example/abcd2345",
    "wss://ada.example/abcd2345": "https://ada.example/abcd2345",
    "https://ada.example/abcd2345/?from=chat": "https://ada.example/abcd2345",
    "[::1]:9/abcd2345": "http://[::1]:9/abcd2345",
  };
  for (const [text, link] of Object.entries(forms)) assert.equal(parseAddress(text).href, link);
  for (
    const text of [
      "",
      "ada.example:4711",
      "ada.example/short",
      "file:///abcd2345",
      "a:99999/abcd2345",
    ]
  ) {
    assert.throws(() => parseAddress(text), /HOST:PORT\/CODE/);
  }
  await fuzz(mutationsOf(...Object.keys(forms)), parseAddress);
});

Deno.test("a code has at least eight characters, and random ones differ", () => {
  assert.equal(parseCode("Open-Sesame"), "open-sesame");
  for (const text of ["seven77", "with a space", "x".repeat(65)]) {
    assert.throws(() => parseCode(text));
  }
  assert.equal(new Set(Array.from({ length: 100 }, () => parseCode(randomCode()))).size, 100);
});

Deno.test("the link names the address that a friend is likeliest to reach", () => {
  const own =
    () => ["127.0.0.1", "172.17.0.1", "fe80::1", "10.8.0.2", "169.254.1.1", "192.168.1.20"];
  assert.deepEqual(hostsFor("0.0.0.0", own), ["192.168.1.20", "10.8.0.2", "172.17.0.1"]);
  assert.deepEqual(hostsFor("0.0.0.0", () => []), ["127.0.0.1"]);
  assert.deepEqual(hostsFor("::1", own), ["[::1]"]);
});
