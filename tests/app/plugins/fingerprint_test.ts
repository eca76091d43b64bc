import assert from "node:assert/strict";
import { fingerprintOf, isSameAgent } from "../../../app/plugins/fingerprint.ts";
import { codeFilesOf } from "../../../app/plugins/programs/files.ts";
import { simpleCommands } from "../../../app/plugins/programs/shell_words.ts";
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

Deno.test("words are read as sh and as cmd read them", () => {
  const words = (line: string, isCmd: boolean) =>
    simpleCommands(line, { folder: "/", env: { HOME: "/a b", Bots: "C:\\b" }, isCmd })
      .map(({ words }) => words);
  assert.deepEqual(words(`~/x '$HOME' "$HOME/\\"" <in 2>&1`, false), [[
    "/a b/x",
    "$HOME",
    '/a b/"',
  ]]);
  assert.deepEqual(words('"%BOTS%\\my bot" a;b >log & c', true), [["C:\\b\\my bot", "a;b"], ["c"]]);
});

Deno.test(
  "a program's fingerprint from the first release still fits it",
  needsProcesses,
  () =>
    withFiles({ "bin/bot": BOT, "p.py": "print()" }, async (folder) => {
      const stored = { "bin/bot": "45363459b3fa75d5", "python3 p.py": "aa2b6c0316ffbdca" };
      for (const [command, old] of Object.entries(stored)) {
        assert.ok(isSameAgent(old, await fingerprintOf(program(command, folder))), command);
      }
      writeFiles(folder, { "p.py": "print(1)" });
      const edited = await fingerprintOf(program("python3 p.py", folder));
      assert.ok(!isSameAgent(stored["python3 p.py"], edited));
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
