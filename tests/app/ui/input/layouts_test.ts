import assert from "node:assert/strict";
import { asBound } from "../../../../app/ui/input/key_map.ts";
import { bindKeys, type KeyChanges, useOf } from "../../../../app/player/keys.ts";
import { Decoder } from "../../../../render/terminal/decoder.ts";
import { KeyReader } from "../../../../render/web/input/keys.ts";
import type { KeyEvent } from "../../../../render/frontend.ts";

/** A key: what it types, what it types without Shift, and the US key in its place. */
type Key = [typed: string, plain: string, place: string];

const decoded = (text: string) =>
  new Decoder().feed(new TextEncoder().encode(text)).filter((event) => event.type === "key");
const code = (text: string) => text.codePointAt(0);

/** The key's press and, where there is one, its release, from each kind of keyboard. */
const KEYBOARDS: Record<string, (key: Key) => KeyEvent[]> = {
  plain: ([typed]) => decoded(typed),
  kitty([typed, plain, place]) {
    const key = `\x1b[${code(plain)}:${typed === plain ? "" : code(typed)}:${code(place)}`;
    return decoded(`\x1b[?31u${key};${typed === plain ? 1 : 2};${code(typed)}u${key};1:3u`);
  },
  win32([typed, , place]) {
    const key = `\x1b[${/[a-z]/.test(place) ? code(place.toUpperCase()) : 190};1;${code(typed)}`;
    return decoded(`${key};1;0;1_${key};0;0;1_`);
  },
  page([typed, plain, place]) {
    const reader = new KeyReader();
    const code = /[a-z]/.test(place) ? `Key${place.toUpperCase()}` : "Other";
    return ["keydown", "keyup"].map((type) =>
      reader.read({ type, key: typed, code, shiftKey: typed !== plain })!
    );
  },
};

const CASES: [KeyChanges, Key, string | undefined][] = [
  [{ counterClockwise: ["ф"] }, ["ф", "ф", "a"], "counterClockwise"],
  [{ hold: ["ф"] }, ["Ф", "ф", "a"], "hold"],
  [{ hold: ["ö"] }, ["Ö", "ö", ";"], "hold"],
  [{ hold: ["i"] }, ["İ", "i", "'"], "hold"],
  [{ hold: ["."] }, [">", ".", "."], "hold"],
  [{ hold: ["/"] }, ["?", "/", "/"], "coach"],
  [{ hardDrop: ["/"], hold: ["shift"] }, ["?", "/", "/"], "hardDrop"],
  [{ pause: ["ф"], hold: ["shift"] }, ["ф", "ф", "a"], "pause"],
  [{}, ["ф", "ф", "a"], "counterClockwise"],
  [{}, ["І", "і", "s"], "clockwise"],
  [{}, ["б", "б", ","], "stepBack"],
  [{}, ["Π", "π", "p"], "pause"],
  [{}, ["ב", "ב", "c"], "hold"],
  [{}, ["ض", "ض", "q"], "quit"],
  [{}, ["ห", "ห", "s"], "clockwise"],
  [{}, ["a", "a", "q"], "counterClockwise"],
  [{}, ["'", "'", "q"], undefined],
];

for (const [name, eventsOf] of Object.entries(KEYBOARDS)) {
  Deno.test(`${name} keys: a binding works under any layout, with Shift or without`, () => {
    for (const [changes, key, action] of CASES) {
      const bindings = bindKeys("arrows", changes);
      const actions = eventsOf(key).map((event) => useOf(bindings, asBound(bindings, event)!.key));
      assert.deepEqual(actions, name === "plain" ? [action] : [action, action], key[0]);
    }
  });
}

Deno.test("a press of Shift reaches no screen unless Shift is bound", () => {
  const press = { type: "key", key: "shift", motion: "press" } as const;
  assert.equal(asBound(bindKeys("arrows"), press), undefined);
  assert.equal(asBound(bindKeys("arrows", { hold: ["shift"] }), press), press);
});
