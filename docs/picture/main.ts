// Makes the pictures in docs/images/ from the real program: all, or those that are named.
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { inScratch, ROOT, stackwell } from "../../tests/support/stackwell.ts";
import { PAGE_PICTURES, run } from "./page.ts";
import { TERMINAL_PICTURES } from "./terminal.ts";

/** By file name. Each is made in a folder of its own, which holds the examples and a class. */
const PICTURES: Readonly<Record<string, (home: string) => Promise<string | Uint8Array>>> = {
  ...TERMINAL_PICTURES,
  ...PAGE_PICTURES,
  async "game.gif"(home) {
    await run("picture --agent flat.ts --game 17 --moves 40 --out game.gif", home);
    return Deno.readFile(`${home}/game.gif`);
  },
  async "policy.gif"(home) {
    const guide = readFileSync(`${ROOT}docs/python.md`, "utf8");
    writeFileSync(`${home}/mine.py`, /```python\n(.*?)```/s.exec(guide)![1]);
    const words = ["picture", "--agent=exec:python3 mine.py", "--moves=40", "--out=policy.gif"];
    const env = { PYTHONPATH: `${ROOT}app/python` };
    const { code, stderr } = await stackwell(words, { cwd: home, env });
    if (code !== 0) throw new Error(`policy.gif needs a python3 with gymnasium: ${stderr}`);
    return Deno.readFile(`${home}/policy.gif`);
  },
  async "duel.png"(home) {
    await run("picture --agent dt10 --agent rival --from 1 --moves 45 --out duel.png", home);
    return Deno.readFile(`${home}/duel.png`);
  },
};

const CLASS = { "ada.ts": "ahead.ts", "ben.py": "low.py", "cy.yaml": "tidy.yaml" };

function furnish(home: string): void {
  cpSync(`${ROOT}docs/examples`, home, { recursive: true });
  mkdirSync(`${home}/submissions`);
  for (const [entry, example] of Object.entries(CLASS)) {
    copyFileSync(`${home}/${example}`, `${home}/submissions/${entry}`);
  }
  writeFileSync(`${home}/submissions/dana.zip`, "");
}

for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PICTURES)) {
  if (!Object.hasOwn(PICTURES, name)) {
    throw new Error(`${name} is not one of ${Object.keys(PICTURES).join(", ")}`);
  }
  const picture = await inScratch((home) => (furnish(home), PICTURES[name](home)));
  writeFileSync(`${ROOT}docs/images/${name}`, picture);
}
