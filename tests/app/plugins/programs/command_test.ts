import assert from "node:assert/strict";
import { checkCommand } from "../../../../app/plugins/programs/command.ts";
import { InputError } from "../../../../engine/errors.ts";
import { needsProcesses } from "../../../support/needs.ts";
import { homeEnv, inTerminal, needsPty } from "../../../support/pty.ts";
import { inScratch, stackwell } from "../../../support/stackwell.ts";
import { withFiles } from "../support.ts";

/** Runs `body` with a way to check commands in a folder that has a few programs. */
function withPrograms(body: (check: (command: string) => Promise<void>) => Promise<void>) {
  return withFiles({ "bot": "", "bin/my bot": "", "low.py": "", "go.sh": "" }, (folder) => {
    for (const name of ["bot", "bin/my bot"]) Deno.chmodSync(`${folder}/${name}`, 0o755);
    return body((command) => checkCommand(command, folder));
  });
}

Deno.test(
  "a missing program or script is named",
  needsProcesses,
  () =>
    withPrograms(async (check) => {
      const refusals = {
        "./nope": 'agent program "./nope" does not exist',
        "'bin/no bot' --fast 2>log": 'agent program "bin/no bot" does not exist',
        "./bin": 'agent program "./bin" is a folder',
        "./low.py": 'agent program "./low.py" is not marked as executable',
        "pyhton3 low.py": 'agent program "pyhton3" is not on the PATH',
        "bot": 'agent program "bot" is not on the PATH; did you mean "./bot"?',
        "~/no-bot": `agent program "${Deno.env.get("HOME")}/no-bot" does not exist`,
        "sh -u og.sh": 'agent file "og.sh" does not exist',
        [`'${Deno.execPath()}' run -A og.ts`]: 'agent file "og.ts" does not exist',
        "sh og.sh": 'agent file "og.sh" does not exist',
        '/bin/sh "bin/go.sh" --fast': 'agent file "bin/go.sh" does not exist',
      };
      for (const [command, message] of Object.entries(refusals)) {
        await assert.rejects(check(command), new InputError(message));
      }
    }),
);

Deno.test(
  "a command that may run is left to the shell",
  needsProcesses,
  () =>
    withPrograms(async (check) => {
      const commands = [
        ...[
          "./bot new.py",
          'bin/"my bot"',
          "bin/my\\ bot",
          "sh go.sh",
          "sh -c new.sh",
          "sh >new.sh",
          `'${Deno.execPath()}' run npm:bot/main.js`,
        ],
        ...[
          "exec ./bot",
          "N=2 ./bot",
          "2>log ./bot",
          "~ann/bot",
          "$BOT",
          "./b?t",
          "./nope || ./bot",
        ],
      ];
      for (const command of commands) await check(command);
    }),
);

const REFUSAL = 'stackwell: agent program "./nope" does not exist';

Deno.test("each command refuses it in one line", needsProcesses, () =>
  inScratch(async (cwd) => {
    const lines = [
      "bench --agent exec:./nope",
      "bench --versus --agent lee --agent tbp:./nope",
      "agents check tbp:./nope",
      "picture --out game.gif --agent exec:./nope",
    ];
    for (const line of lines) {
      const output = await stackwell(line.split(" "), { cwd, env: homeEnv(cwd) });
      assert.deepEqual(output, { code: 2, stdout: "", stderr: `${REFUSAL}\n` }, line);
    }
  }));

Deno.test("so does a command that would open a screen", needsPty, async () => {
  for (const command of ["watch", "versus", "play"]) {
    await inTerminal([command, "--agent", "exec:./nope"], {}, async (pty) => {
      assert.deepEqual([await pty.exited(), pty.screen().trim()], [2, REFUSAL], command);
    });
  }
});
