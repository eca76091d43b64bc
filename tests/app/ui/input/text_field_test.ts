import assert from "node:assert/strict";
import { nameField, TextField } from "../../../../app/ui/input/text_field.ts";

/** Types each character; `<` is Backspace. */
function typed(offer: string, keys: string): string {
  const field = new TextField(nameField(offer));
  for (const text of keys) {
    const key = { "<": "backspace", " ": "space" }[text] ?? text.toLowerCase();
    field.type({ type: "key", key, motion: "press", text });
  }
  return field.text;
}

Deno.test("the offered name goes for a letter, and stays for Backspace or a space", () => {
  assert.equal(typed("Ada", "Bo"), "Bo");
  assert.equal(typed("Ada", "<e"), "Ade");
  assert.equal(typed("Ada", "  "), "Ada");
});

Deno.test("a name is fourteen characters as a reader counts them", () => {
  assert.equal(typed("", "名".repeat(20)), "名".repeat(14));
  assert.equal(typed("", `${"a".repeat(14)} b<`), "a".repeat(13));
  assert.equal(typed("", "कि👩‍🚀"), "कि👩‍🚀");
  assert.equal(typed("", "aकि👩‍🚀<<"), "a");
  assert.equal(typed("", " A  B"), "A B");
});

Deno.test("a paste gives its printable part", () => {
  const field = new TextField(nameField("Ada"));
  field.paste("B\x1b\x07o\r\n");
  assert.equal(field.text, "Bo");
});
