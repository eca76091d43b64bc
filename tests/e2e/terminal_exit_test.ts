// Every way out of the game, and what it leaves behind in the terminal.
import assert from "node:assert/strict";
import { gameStarted } from "../support/playing.ts";
import { assertRestored, homeEnv, inPty, inTerminal, needsPty, type Pty } from "../support/pty.ts";
import { ROOT, stackwell } from "../support/stackwell.ts";

const PROMPT = "ready>";
const DENO = `'${Deno.execPath()}'`;

/** As over a slow link: a key is sent just before the terminal hears that the game is leaving. */
function typeLate({ terminal, write }: Pty) {
  terminal.parser.registerCsiHandler({ prefix: "<", final: "u" }, () => (write("late"), false));
}

/** An interactive shell with job control, which sets no terminal mode of its own. */
function inShell(body: (pty: Pty) => Promise<void>) {
  const options = { kitty: true, env: { PS1: PROMPT, HISTFILE: "" } };
  return inPty(["bash", "--norc", "--noediting", "-i"], options, async (pty) => {
    await pty.waitFor(PROMPT);
    typeLate(pty);
    await body(pty);
  });
}

Deno.test(
  "the shell gets its screen, its settings and none of the game's keys",
  needsPty,
  () =>
    inShell(async (pty) => {
      pty.write(`echo earlier; was=$(stty -g); ${DENO} task -q play\r`);
      await gameStarted(pty, { kitty: true });
      pty.tap("q");
      await pty.waitFor(`earlier\n${PROMPT}`);
      pty.write(`[ $was = $(stty -g) ] && echo same $((6 * 7))\r`);
      assert.doesNotMatch(await pty.waitFor("same 42"), /late/);
      assertRestored(pty);
    }),
);

Deno.test(
  "under deno task, Ctrl-Z, fg and kill %1 all work",
  needsPty,
  () =>
    inShell(async (pty) => {
      pty.write(`${DENO} task -q play\r`);
      await gameStarted(pty, { kitty: true });
      pty.tap("ctrl-z");
      await pty.waitFor(/Stopped[^]*ready>/);
      assertRestored(pty);
      pty.write("fg\r");
      await pty.waitFor("Paused");
      assert.deepEqual(pty.keyboard.stack, [31]);
      pty.tap("p");
      await pty.until((screen) => !screen.includes("Paused"));
      pty.tap("ctrl-z");
      await pty.waitFor(/fg[^]*Stopped[^]*ready>/);
      pty.write("set -b; kill %1\r");
      await pty.waitFor(/Exit \d+|Killed/);
      assertRestored(pty);
    }),
);

for (const kitty of [false, true]) {
  Deno.test(
    `Ctrl-C quits from a paused game (kitty: ${kitty})`,
    needsPty,
    () =>
      inTerminal(["play"], { kitty }, async (pty) => {
        await gameStarted(pty, { kitty });
        pty.tap("escape");
        await pty.waitFor("Paused");
        pty.tap("ctrl-c");
        assert.equal(await pty.exited(), 130);
        assertRestored(pty);
      }),
  );
}

for (const [signal, code] of Object.entries({ SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 })) {
  Deno.test(
    `${signal}, even twice, restores the terminal and exits with ${code}`,
    needsPty,
    () =>
      inTerminal(["play"], { kitty: true }, async (pty) => {
        await gameStarted(pty, { kitty: true });
        pty.child.kill(signal);
        pty.child.kill(signal);
        assert.equal(await pty.exited(), code);
        assertRestored(pty);
      }),
  );
}

Deno.test(
  "a terminal that hangs up ends the game, and the score is kept",
  needsPty,
  () =>
    inTerminal(["play", "--seed", "1"], {}, async (pty) => {
      await pty.waitFor("Next");
      pty.tap("space");
      const [, score] = /Score +(\d\d)/.exec(await pty.waitFor(/Score +\d\d/))!;
      (pty.child as unknown as { destroy(): void }).destroy();
      assert.equal(await pty.exited(), 129);
      const { stdout } = await stackwell(["scores"], { env: homeEnv(pty.home) });
      assert.match(stdout, new RegExp(` ${score} `));
    }),
);

for (const fault of ["throw new Error('b' + 'oom')", "Promise.reject(new Error('b' + 'oom'))"]) {
  Deno.test(`an uncaught error shows on the shell's screen: ${fault}`, needsPty, () => {
    const program = `import { openTerminal } from "./render/terminal/terminal.ts";
      openTerminal().listen(() => setTimeout(() => { ${fault} }));
      console.log("opened");`;
    const command = [Deno.execPath(), "eval", `--config=${ROOT}deno.json`, program];
    return inPty(command, { kitty: true }, async (pty) => {
      await pty.waitFor("opened");
      pty.write("x");
      assert.equal(await pty.exited(), 1);
      assert.match(pty.screen(), /boom/);
      assertRestored(pty);
    });
  });
}

Deno.test(
  "TERM=dumb is refused in one plain line",
  needsPty,
  () =>
    inTerminal(["play"], { env: { TERM: "dumb" } }, async (pty) => {
      assert.equal(await pty.exited(), 2);
      assert.match(pty.output(), /^stackwell: [ -~]*TERM is dumb[ -~]*\r\n$/);
    }),
);

Deno.test("without a terminal, play says so", needsPty, async () => {
  const { code, stdout, stderr } = await stackwell(["play"], { env: homeEnv(`${ROOT}none`) });
  assert.deepEqual({ code, stdout }, { code: 2, stdout: "" });
  assert.match(stderr, /^stackwell: .*needs a terminal.*\n$/);
});
