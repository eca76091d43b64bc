import assert from "node:assert/strict";
import { fingerprintOf } from "../../../app/plugins/fingerprint.ts";
import { codeFilesOf } from "../../../app/plugins/programs/files.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needsProcesses } from "../../support/needs.ts";
import { stackwell } from "../../support/stackwell.ts";
import { ANSWER, withFiles, writeFiles } from "./support.ts";

const BOT = `#!/bin/sh\nwhile read -r line; do case $line in *'"move"'*) ${ANSWER};; esac; done\n`;

const program = (command: string, folder: string) =>
  ({ kind: "program", text: `exec:${command}`, command, folder, isBot: false }) as const;

Deno.test("a command's code is found however its path is spelt", needsProcesses, () => {
  const files = { "bin/bot": BOT, "my dir/plain": "print()", "pkg/ai.py": "", "log": "" };
  return withFiles(files, (folder) => {
    const spellings = {
      "bin/bot": [
        "bin/bot",
        "./bin/bot --log log 2>>log",
        `${folder}/bin/bot`,
        '"$PWD"/bin/bot | tee log',
        "$(pwd)/bin/bot",
        "cd bin && ./bot",
        "SPEED=2 bin/bot",
        "D=bin; exec ${D}/bot",
        "/usr/bin/env nice -n 5 bin/bot",
        "sh -c 'cd bin; sh bot'",
      ],
      "my dir/plain": ["python3 -u my\\ dir/plain log", "/opt/python3.12 'my dir'/plain"],
      "pkg/ai.py": ["python3 -m pkg.ai", "env --script=pkg/ai.py"],
    };
    for (const [file, commands] of Object.entries(spellings)) {
      for (const command of commands) {
        assert.deepEqual(codeFilesOf(program(command, folder)), [`${folder}/${file}`], command);
      }
    }
    return Promise.resolve();
  });
});

const PROJECT = {
  "agent.py": `import sys, brain as b, json  # import unused
from pkg.deep import (
    one,
    two)
try: from fast import go
except ImportError: pass
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "lib"))
import extra
later = importlib.import_module("plug")`,
  "brain.py": "import agent",
  "pkg/__init__.py": "",
  "pkg/deep/two.py": "from ..near import x\nfrom . import side",
  "pkg/deep/side.py": "",
  "pkg/near.py": "",
  "fast.py": "",
  "lib/extra.py": "",
  "plug.py": "",
  "unused.py": "",
  "run.sh": "# unused.py\n. ./env.sh\nexec node js/main.js",
  "env.sh": "",
  "js/main.js": 'const a = require("./a"); import b from "../b.mjs"; import "node:fs";',
  "js/a.js": 'require("./w.json")',
  "js/w.json": "{}",
  "b.mjs": "",
  "far.py": "import extra",
};

Deno.test(
  "the local files that a script imports are its code too",
  needsProcesses,
  () =>
    withFiles(PROJECT, (folder) => {
      const found = (command: string) =>
        codeFilesOf(program(command, folder)).map((path) => path.slice(folder.length + 1)).sort();
      assert.deepEqual(found("python3 agent.py"), [
        ...["agent.py", "brain.py", "fast.py", "lib/extra.py", "pkg/__init__.py"],
        ...["pkg/deep/side.py", "pkg/deep/two.py", "pkg/near.py", "plug.py"],
      ]);
      assert.deepEqual(
        found("sh run.sh"),
        ["b.mjs", "env.sh", "js/a.js", "js/main.js", "js/w.json", "run.sh"],
      );
      assert.deepEqual(found("PYTHONPATH=lib python3 far.py"), ["far.py", "lib/extra.py"]);
      return Promise.resolve();
    }),
);

Deno.test(
  "any change in an entry changes its fingerprint, but running it does not",
  needsProcesses,
  () =>
    withFiles({ "zoe/agent.py": "", "zoe/data/net.bin": "1" }, async (folder) => {
      const entry = `${folder}/zoe`;
      const print = () => fingerprintOf({ ...program("python3 agent.py", entry), entry });
      const changes = [
        () => writeFiles(entry, { "data/net.bin": "2" }),
        () => writeFiles(entry, { ".config": "" }),
        () => Deno.renameSync(`${entry}/data`, `${entry}/other`),
        () => Deno.removeSync(`${entry}/other/net.bin`),
      ];
      const prints = [await print()];
      for (const change of changes) {
        change();
        prints.push(await print());
      }
      assert.equal(new Set(prints).size, 5);
      writeFiles(entry, { "__pycache__/agent.pyc": "", ".git/index": "" });
      assert.equal(await print(), prints[4]);
    }),
);

Deno.test(
  "a plain program keeps the fingerprint that stored runs have",
  needsProcesses,
  () =>
    withFiles({ "p.py": "print()" }, async (folder) => {
      assert.equal(await fingerprintOf(program("python3 p.py", folder)), "aa2b6c0316ffbdca");
    }),
);

Deno.test(
  "shards of a program that was edited in between do not merge",
  needsProcesses,
  () =>
    withFiles({ "bin/bot": BOT }, async (cwd) => {
      Deno.chmodSync(`${cwd}/bin/bot`, 0o755);
      for (const part of [1, 2]) {
        const shard = ["--shard", `${part}/2`, "--out", `${part}.jsonl`];
        await stackwell(["bench", "--agent", "exec:bin/bot", "--games", "2", ...shard], { cwd });
        writeFiles(cwd, { "bin/bot": `${BOT}# edited` });
      }
      const { stderr, code } = await stackwell(["merge", "1.jsonl", "2.jsonl"], { cwd });
      assert.match(stderr, /another version of the agent/);
      assert.equal(code, 2);
    }),
);

Deno.test(
  "a mutated command or script names only files that exist",
  needsProcesses,
  () =>
    withFiles(PROJECT, async (folder) => {
      const check = (command: string) => {
        for (const path of codeFilesOf(program(command, folder))) {
          assert.ok(Deno.statSync(path).isFile);
        }
      };
      await fuzz(mutationsOf("cd pkg && D=.. python3 -m pkg.deep \"${D}\"/'agent.py'"), check, 200);
      await fuzz(mutationsOf(PROJECT["agent.py"]), (script) => {
        writeFiles(folder, { "agent.py": script });
        check("python3 agent.py");
      }, 200);
    }),
);
