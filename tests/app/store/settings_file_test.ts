import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DEFAULT_SETTINGS } from "../../../app/player/settings.ts";
import { InputError } from "../../../engine/errors.ts";
import { mutationsOf } from "../../support/fuzz.ts";
import { fixture, needsDisk, place, withStore } from "./support.ts";

function test(name: string, body: Parameters<typeof withStore>[0]) {
  Deno.test(name, needsDisk, () => withStore(body));
}

const FIXTURE = {
  ...DEFAULT_SETTINGS,
  rules: "modern",
  level: 5,
  name: "Ada",
  layout: "wasd",
  keys: { hold: ["f", "enter"], hardDrop: ["up"] },
  ghost: false,
  shiftDelay: 7,
  colors: "256",
  palette: "colorblind",
};

test("settings of format 1 open", async (store, { settings }) => {
  place(settings, Deno.readFileSync(fixture("config-1.yaml")));
  assert.deepEqual(await store.settings(), FIXTURE);
});

test("levels, touch and a gamepad of format 1 open", async (store, { settings }) => {
  place(settings, Deno.readFileSync(fixture("config-1-page.yaml")));
  const { levels, touch, gamepad: { hold, hardDrop } } = await store.settings();
  assert.deepEqual([levels, touch], [{ "nes": 18, "modern marathon": 5 }, "buttons"]);
  assert.deepEqual([hold, hardDrop], [["button 4", "axis 2+"], ["stick up"]]);
});

test("settings are read as people write them", async (store, { settings }) => {
  place(
    settings,
    '\ufeffRules: NES \r\n\r\nshift_delay: "7"\r\nGHOST: off\r\nlevel:\r\nname: 007\r\nkeys:\r\n  Hard Drop: 1\r\n',
  );
  const expected = {
    rules: "nes",
    shiftDelay: 7,
    ghost: false,
    name: "007",
    keys: { hardDrop: ["1"] },
  };
  assert.deepEqual(await store.settings(), { ...DEFAULT_SETTINGS, ...expected });
});

test("a rule file is looked for beside the settings", async (store, { settings }) => {
  const rules = settings.replace("config.yaml", "mine.yaml");
  place(rules, "extends: nes");
  place(settings, "rules: mine.yaml");
  assert.equal((await store.settings()).rules, rules);
});

test("a wrong setting names the file, the line and the key", async (store, { settings }) => {
  const cases: [string, RegExp][] = [
    ["ghost: true\nlevel: -1", /:2: level is -1; it must be a whole number from 0 to 255/],
    ["\n\ncolours: none", /:3: unknown key "colours"; did you mean "colors"/],
    ["rules: clasic", /:1: rules: unknown rules "clasic"; did you mean "classic"/],
    ["rules: gone.yaml", /:1: rules: there is no file "gone.yaml"/],
    ["agent: exec:rm", /:1: agent is "exec:rm"/],
    [
      "keys:\n  hold: c\n  left: spcae",
      /:3: keys.left: "spcae" is not a key; did you mean "space"/,
    ],
    ["keys:\n  hold: #", /:2: keys.hold: must be a key .* in quotes/],
    ["bell: no\nkeys: { hold: x, pause: x }", /:2: keys: this gives the key "x" two uses/],
    ["keys: { hold: escape }", /:1: keys: this leaves "back, menu" with no key/],
    ['name: "\\e[2J"', /:1: name: must be 1 to 14 characters/],
    ["format: 2\nshiny: true", /:1: format: comes from a newer Stackwell[^\n]*$/],
    ["bell: maybe\nlevel: x", /:1: bell .*\n.*:2: level /],
    ["level: [", /:1: not valid YAML/],
  ];
  for (const [text, message] of cases) {
    place(settings, text);
    await assert.rejects(store.settings(), (error: Error) => {
      assert.match(error.message, message);
      return error instanceof InputError && error.message.startsWith(`${settings}:`);
    });
  }
});

test("saving keeps comments, spelling and the other settings", async (store, { settings }) => {
  place(
    settings,
    "# Mine\n\nShift-Delay: 9 # fast\n# Keys\nkeys:\n  # little finger\n  hold: z # was c\n  pause: o\nbell: yes\n# End\n",
  );
  await store.saveSettings({ shiftDelay: 8, keys: { hold: ["x"], faster: ["#"] }, colors: "16" });
  assert.equal(
    Deno.readTextFileSync(settings),
    "# Mine\n\nShift-Delay: 8 # fast\n# Keys\nkeys:\n  # little finger\n  hold: [x] # was c\n" +
      '  faster: ["#"]\nbell: yes\ncolors: "16"\n\n# End\n',
  );
});

test("a file of nothing but comments keeps them", async (store, { settings }) => {
  for (const text of ["# one\n# two\n", "---\n# one\n# two\n"]) {
    place(settings, text);
    await store.saveSettings({ level: 3 });
    assert.match(Deno.readTextFileSync(settings), /# one\n# two/);
    assert.equal((await store.settings()).level, 3);
  }
});

test("saves in quick succession all arrive, and every setting comes back", async (store) => {
  await Promise.all(
    Object.entries(FIXTURE).map(([name, value]) => store.saveSettings({ [name]: value })),
  );
  assert.deepEqual(await store.settings(), FIXTURE);
  await store.saveSettings(DEFAULT_SETTINGS);
  assert.deepEqual(await store.settings(), DEFAULT_SETTINGS);
});

test("a file with a mistake, or a newer one, is not saved over", async (store, { settings }) => {
  for (const text of ["level: [", "levle: 3", "format: 2"]) {
    place(settings, text);
    await assert.rejects(store.saveSettings({ level: 1 }), { name: "StoreError", message: /:1: / });
    assert.equal(Deno.readTextFileSync(settings), text);
  }
});

test("what was kept of a reading gives way to an edit, and to damage", async (store, paths) => {
  place(paths.settings, "level: 3");
  await store.settings();
  const kept = Deno.readTextFileSync(paths.settingsCache);
  for (const cache of [kept, kept.replace(":3", ":4"), kept.slice(0, 9), "null"]) {
    place(paths.settingsCache, cache);
    assert.equal((await store.settings()).level, 3);
  }
  place(paths.settings, "level: 5");
  assert.equal((await store.settings()).level, 5);
});

Deno.test("a page may name no file and no program", needsDisk, async () => {
  const { checkSettings } = await import("../../../app/formats/settings_schema.ts");
  assert.deepEqual(checkSettings({ level: null, keys: { hold: ["X"] } }), {
    level: null,
    keys: { hold: ["x"] },
  });
  assert.throws(() => checkSettings({ rules: "./mine.yaml" }), InputError);
  assert.throws(() => checkSettings({ agent: "exec:true" }), InputError);
});

Deno.test("mutated settings are read or refused, in harmless words", needsDisk, async () => {
  const { parseSettings } = await import("../../../app/store/settings_file.ts");
  const samples = ["config-1.yaml", "config-1-page.yaml"].map((name) =>
    Deno.readTextFileSync(fixture(name))
  );
  await fc.assert(
    fc.property(mutationsOf(...samples), (text) => {
      try {
        parseSettings(text, "config.yaml");
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        assert.match(error.message, /^(config\.yaml:\d+: \P{Cc}+\n?)+$/u);
      }
    }),
    { seed: 4, numRuns: 400 },
  );
});

test("a setting that may be null says so once", async (store, { settings }) => {
  place(settings, "level: 300");
  await assert.rejects(store.settings(), /from 0 to 255, or null$/);
});

test("handling is saved under the name that the file has for it", async (store, { settings }) => {
  place(settings, "DAS: 133ms # mine\nshiftRepeat:\narr: 1\n");
  await store.saveSettings({ shiftDelay: 7, shiftRepeat: 0, softDropFactor: "instant" });
  const saved = "DAS: 7 # mine\nshiftRepeat:\narr: 0\nsoftDropFactor: instant\n";
  assert.equal(Deno.readTextFileSync(settings), saved);
});
