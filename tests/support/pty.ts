import assert from "node:assert/strict";
import { type KeyName, KittyKeyboard, legacyBytes } from "./keyboard.ts";
import { needs } from "./needs.ts";
import { denoArguments, inScratch, ROOT } from "./stackwell.ts";

export type { IBufferCell, Terminal } from "@xterm/headless";

/** For a test that runs a program in a pseudo-terminal. */
export const needsPty = {
  ...needs("read", "write", "env", "run", "ffi", "sys"),
  sanitizeOps: false,
  sanitizeResources: false,
};

const PATIENCE_MS = 60_000;

export interface PtyOptions {
  columns?: number;
  rows?: number;
  /** Whether the terminal speaks the kitty keyboard protocol. */
  kitty?: boolean;
  env?: Record<string, string>;
  /** Holds the `data` and `config` folders. Default: a scratch folder, removed afterwards. */
  home?: string;
}

/** The environment that keeps the program's files inside `home`. */
export function homeEnv(home: string): Record<string, string> {
  return { XDG_DATA_HOME: `${home}/data`, XDG_CONFIG_HOME: `${home}/config` };
}

/** A program running in an emulated terminal. */
export type Pty = Awaited<ReturnType<typeof openPty>>;

/** Runs `stackwell ...args` in a terminal for as long as `body` takes. */
export function inTerminal<T>(
  args: readonly string[],
  options: PtyOptions,
  body: (pty: Pty) => Promise<T>,
): Promise<T> {
  return inPty([Deno.execPath(), ...denoArguments(args)], options, body);
}

/** Runs any program in a terminal for as long as `body` takes. */
export async function inPty<T>(
  command: readonly string[],
  options: PtyOptions,
  body: (pty: Pty) => Promise<T>,
): Promise<T> {
  const { home } = options;
  if (home === undefined) return inScratch((home) => inPty(command, { ...options, home }, body));
  const pty = await openPty(command, { ...options, home });
  try {
    return await body(pty);
  } finally {
    await pty.close();
  }
}

/** Fails unless a program that ran with `kitty` has left the terminal as it found it. */
export function assertRestored({ terminal, keyboard, output }: Pty) {
  const { bracketedPasteMode, sendFocusMode, wraparoundMode } = terminal.modes;
  assert.deepEqual(
    { bracketedPasteMode, sendFocusMode, wraparoundMode, kitty: keyboard.stack },
    { bracketedPasteMode: false, sendFocusMode: false, wraparoundMode: true, kitty: [] },
  );
  assert.equal(terminal.buffer.active.type, "normal");
  const last = (codes: string) => output().lastIndexOf(`\x1b[${codes}`);
  assert.ok(last("?25h") > last("?25l"), "the cursor shows");
  assert.ok(last("0m") > last("48;"), "no colour is left on");
  assert.ok(last("<u") < last("?1049l"), "the keyboard mode is popped on its own screen");
}

async function openPty([file, ...args]: readonly string[], options: PtyOptions & { home: string }) {
  const { columns = 80, rows = 24, home } = options;
  const { default: nodePty } = await import("@lydell/node-pty");
  const { default: xterm } = await import("@xterm/headless");
  const terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  const { NO_COLOR: _, LC_ALL: __, LC_CTYPE: ___, ...inherited } = Deno.env.toObject();
  const env = {
    ...inherited,
    ...homeEnv(home),
    TERM: "xterm-256color",
    COLORTERM: "truecolor",
    LANG: "C.UTF-8",
    INIT_CWD: home,
    DENO_NO_UPDATE_CHECK: "1",
    ...options.env,
  };
  const startedAt = performance.now();
  const child = nodePty.spawn(file, args, { name: env.TERM, cols: columns, rows, cwd: ROOT, env });
  const keyboard = new KittyKeyboard();
  if (options.kitty) keyboard.listenTo(terminal.parser, (reply) => child.write(reply));
  terminal.onData((reply) => child.write(reply));

  let output = "";
  let midFrame = false;
  let exitCode: number | undefined;
  const watchers = new Set<() => void>();
  const notify = () => watchers.forEach((watcher) => watcher());
  child.onData((data) =>
    terminal.write(data, () => {
      output += data;
      midFrame = output.lastIndexOf("\x1b[?2026h") > output.lastIndexOf("\x1b[?2026l");
      if (!midFrame) notify();
    })
  );
  child.onExit((exit) =>
    terminal.write("", () => {
      exitCode = exit.signal ? 128 + exit.signal : exit.exitCode;
      notify();
    })
  );

  const lines = () => {
    const buffer = terminal.buffer.active;
    const line = (y: number) => buffer.getLine(buffer.baseY + y)?.translateToString(true) ?? "";
    return Array.from({ length: terminal.rows }, (_, y) => line(y).trimEnd());
  };
  const screen = () => lines().join("\n");

  /** Resolves to the first truthy answer of `probe`, which is asked after every whole frame. */
  function until<T>(probe: (screen: string) => T | false | null, what = String(probe)): Promise<T> {
    return new Promise((resolve, reject) => {
      const stop = () => (clearTimeout(timer), watchers.delete(check));
      const fail = (why: string) => {
        stop();
        reject(new Error(`${why} while waiting for ${what}. The screen:\n${screen()}`));
      };
      const check = () => {
        const answer = probe(screen());
        if (answer) stop(), resolve(answer);
        else if (exitCode !== undefined) fail(`The program exited with ${exitCode}`);
      };
      const timer = setTimeout(() => fail("Time ran out"), PATIENCE_MS);
      watchers.add(check);
      if (!midFrame || exitCode !== undefined) check();
    });
  }

  const exited = () => until(() => exitCode !== undefined, "the exit").then(() => exitCode!);
  const send = (keys: readonly KeyName[], encode: (key: KeyName) => string) =>
    child.write(keys.map(encode).join(""));

  return {
    /** The emulator, for colours and modes, and the process. */
    terminal,
    child,
    keyboard,
    home,
    startedAt,
    lines,
    screen,
    until,
    /** Resolves to the exit code. */
    exited,
    /** Every byte that the program has written. */
    output: () => output,
    /** Resolves to the screen once it shows `text`. */
    waitFor: (text: string | RegExp) =>
      until(
        (now) => (typeof text === "string" ? now.includes(text) : text.test(now)) && now,
        String(text),
      ),
    /** Sends bytes as they are. */
    write: (bytes: string) => child.write(bytes),
    /** Presses and releases each key, in the encoding that the program has asked for. */
    tap: (...keys: KeyName[]) =>
      send(keys, (key) => keyboard.active ? keyboard.tap(key) : legacyBytes(key)),
    /** Kitty terminals only. */
    press: (...keys: KeyName[]) => send(keys, (key) => keyboard.press(key)),
    release: (...keys: KeyName[]) => send(keys, (key) => keyboard.release(key)),
    resize(columns: number, rows: number) {
      terminal.resize(columns, rows);
      child.resize(columns, rows);
    },
    async close() {
      if (exitCode === undefined) child.kill("SIGKILL");
      await exited();
      terminal.dispose();
    },
  };
}
