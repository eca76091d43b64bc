import assert from "node:assert/strict";
import { noCycles } from "../.ci/lint/cycles.ts";
import { layers, siblings } from "../.ci/lint/layers.ts";

const faults = (file: string, source: string, rule = layers) =>
  Deno.lint.runPlugin({ name: "test", rules: { rule } }, file, source).map(({ message }) =>
    message
  );

Deno.test("a layer may import only the layers under it", () => {
  assert.deepEqual(faults("agents/a.ts", 'import "../engine/board.ts"; import "./b.ts";'), []);
  assert.deepEqual(faults("app/ui/a.ts", 'import "../../render/scene.ts";'), []);
  const wrong = [
    ["engine/nes/a.ts", 'import "../../agents/agent.ts";'],
    ["engine/a.ts", 'import "yaml";'],
    ["agents/a.ts", 'await import("node:fs");'],
    ["render/a.ts", 'export * from "../app/a.ts";'],
    ["app/ui/a.ts", 'export { a } from "../../render/terminal/a.ts";'],
    ["app/ui/a.ts", 'import "../store/a.ts";'],
    ["app/ui/a.ts", 'await import("../formats/boards/fumen.ts");'],
    ["app/formats/a.ts", 'import "../cli/output.ts";'],
    ["app/formats/pack/a.ts", 'import "../../ui/host.ts";'],
    ["app/formats/a.ts", 'import "../../render/scene.ts";'],
    ["main.ts", 'import "./engine/a.ts";'],
  ];
  for (const [file, source] of wrong) assert.match(faults(file, source).join(), /may not import/);
});

Deno.test("the pure layers may not reach the outside world", () => {
  const source = "Deno.exit(Date.now() + Math.random() + a.console);";
  assert.equal(faults("app/ui/a.ts", source).length, 3);
  assert.deepEqual(faults("app/a.ts", source), []);
});

Deno.test("code that is bundled may not ask where its file is", () => {
  const source = 'new URL("./worker.ts", import.meta.url); class A { a = new.target; }';
  assert.equal(faults("app/bench/a.ts", source).length, 1);
  assert.deepEqual(faults("app/program_files.ts", source), []);
  assert.deepEqual(faults("app/package/a.ts", source), []);
});

Deno.test("sibling folders may not import each other", () => {
  const of = (file: string, specifier: string) => faults(file, `import "${specifier}";`, siblings);
  assert.deepEqual(of("app/train/a.ts", "../bench/b.ts"), ["app/train/ may not import app/bench/"]);
  assert.equal(of("app/web/page/a.ts", "../../store/b.ts").length, 1);
  assert.equal(of("app/ui/screens/menu/a.ts", "../play/b.ts").length, 1);
  assert.deepEqual(of("app/bench/result_file/a.ts", "../b.ts"), []);
  assert.deepEqual(of("app/train/a.ts", "../jobs/b.ts"), []);
  assert.deepEqual(of("app/commands/a.ts", "../bench/b.ts"), []);
  assert.deepEqual(of("app/ui/screens/menu/a.ts", "../list_screen.ts"), []);
});

const cycles = (files: Record<string, string>) =>
  faults("a.ts", files["a.ts"], noCycles((file) => files[file] ?? ""));

Deno.test("every kind of import closes a cycle", () => {
  const forms = [
    'import "@";',
    'import type { T } from "@";',
    'import {\n  x,\n  y,\n} from "@";',
    'export * from "@";',
    'export { x } from "@";',
    'await import(\n  "@"\n);',
    'type T = typeof import("@");',
  ];
  for (const form of forms) {
    const files = {
      "a.ts": form.replace("@", "./in/b.ts"),
      "in/b.ts": form.replace("@", "./c.ts"),
      "in/c.ts": form.replace("@", "../a.ts"),
    };
    assert.deepEqual(cycles(files), ["import cycle: a.ts → in/b.ts → in/c.ts → a.ts"], form);
  }
});

Deno.test("a shared import, a comment, a worker or others' cycle is not a file's cycle", () => {
  const files = {
    "a.ts": 'import "./b.ts"; import "./c.ts"; import "./missing.ts"; import "a.ts";',
    "b.ts": 'import "./c.ts";\n// import("./a.ts")\n/**\n * import x from "./a.ts";\n */',
    "c.ts": 'import "./b.ts";\nnew Worker(new URL("./a.ts", import.meta.url));',
  };
  assert.deepEqual(cycles(files), []);
});
