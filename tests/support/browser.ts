import fs from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { needs } from "./needs.ts";
import { homeEnv } from "./pty.ts";
import { inScratch, startStackwell } from "./stackwell.ts";

const PATIENCE_MS = 60_000;
const denied = needs("read", "write", "env", "run", "sys", "net", "ffi").ignore;

/** Chromium on the PATH, or the browser that `CHROMIUM` names. The shell takes a third of the CPU. */
function findChromium(): string | undefined {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = Deno.env.get("PATH")?.split(delimiter) ?? [];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return Deno.env.get("CHROMIUM") || paths.find((path) => {
    try {
      return Deno.statSync(path).isFile;
    } catch {
      return false;
    }
  });
}

/** For a test that drives a browser. It is skipped where there is none. */
export const needsBrowser = {
  ignore: denied || findChromium() === undefined,
  sanitizeOps: false,
  sanitizeResources: false,
};

/**
 * As it loads, Playwright asks whether a file under /proc exists, to detect WSL. Where the tests'
 * permissions do not cover a path, Deno throws and Node would say no; so it is told no.
 */
async function importPlaywright() {
  const { existsSync } = fs;
  fs.existsSync = (path) => !String(path).startsWith("/proc/") && existsSync(path);
  try {
    return await import("playwright-core");
  } finally {
    fs.existsSync = existsSync;
  }
}

/** Runs `body` with a headless Chromium. */
export async function withBrowser<T>(body: (browser: Browser) => Promise<T>): Promise<T> {
  const { chromium } = await importPlaywright();
  const browser = await chromium.launch({
    executablePath: findChromium(),
    // Under a name, a server on this computer is as little trusted as one on the local network.
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP friend.test 127.0.0.1"],
  });
  try {
    return await body(browser);
  } finally {
    await browser.close();
  }
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Starts `stackwell web ...args` with its files under `home`, on a free port unless one is given. */
export async function startServer(home: string, args: readonly string[] = [], port = 0) {
  const env = homeEnv(home);
  const child = startStackwell(["web", "--no-open", "--port", `${port}`, ...args], {
    env,
    cwd: home,
  });
  const errors = new Response(child.stderr).text();
  let printed = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if ((printed += text).includes("\n")) break;
  }
  const address = /http:\S+/.exec(printed)?.[0];
  if (address === undefined) throw new Error(`The server did not start: ${await errors}`);
  let stopping: Promise<unknown> | undefined;
  const stop = () =>
    stopping ??= (child.kill(), Promise.all([child.status, errors, child.stdin.close()]));
  return { address, port: Number(new URL(address).port), home, env, stop };
}

/** Runs `body` with a server whose files lie in a scratch folder. */
export function withServer<T>(args: readonly string[], body: (server: Server) => Promise<T>) {
  return inScratch(async (home) => {
    const server = await startServer(home, args);
    return await body(server).finally(server.stop);
  });
}

/** Runs in the page: the game's text, as soon as it matches or time has run out. */
function textOnce([pattern, patienceMs]: readonly [RegExp, number]): Promise<string> {
  const root = document.getElementById("game")!;
  // A well's text is its stack, a row a line.
  const textOf = (node: Node): string => {
    if (node instanceof Text) return node.data;
    if (node instanceof HTMLSelectElement || (node as Element).matches("kbd, .name b")) return "";
    const parts = Array.from(node.childNodes, textOf).filter(Boolean);
    const isLine = (node as Element).matches("li, tr, p, h1, h2, canvas, dl > div");
    return isLine ? `\n${parts.join(" ")}\n` : parts.join(" ");
  };
  const text = () => textOf(root).replace(/\s*\n\s*/g, "\n").replace(/ +/g, " ");
  return new Promise((resolve) => {
    const finish = () => (observer.disconnect(), clearTimeout(timer), resolve(text()));
    const check = () => pattern.test(text()) && finish();
    const observer = new MutationObserver(check);
    const timer = setTimeout(finish, patienceMs);
    observer.observe(root, { childList: true, characterData: true, subtree: true });
    check();
  });
}

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** A tab with helpers, not yet at any address. `problems` collects the page's uncaught errors. */
export async function openTab(browser: Browser, options: BrowserContextOptions = {}) {
  // Without a graphics card, animations are much of the browser's work.
  const usual = { viewport: { width: 960, height: 600 }, reducedMotion: "reduce" } as const;
  const page: Page = await browser.newPage({ ...usual, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(String(error.stack)));

  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  /** All the words on show, with a line for each row, paragraph and figure. */
  const screen = () => page.evaluate(textOnce, [/^/, 0] as const);
  /** Resolves to those words once they hold these, however they are broken into lines. */
  const waitFor = async (text: string | RegExp) => {
    const pattern = typeof text === "string"
      ? new RegExp(text.split(" ").map(RegExp.escape).join("\\s+"))
      : text;
    const shown = await page.evaluate(textOnce, [pattern, PATIENCE_MS] as const);
    if (pattern.test(shown)) return shown;
    throw new Error(`No ${text} on the page:\n${shown}\n${problems.join("\n")}`);
  };
  /** What has this role and name, and is not under a box. A row's name may go on after a colon. */
  const find = (role: Parameters<Page["getByRole"]>[0], name: string | RegExp) =>
    page.getByRole(role, {
      name: typeof name === "string" ? new RegExp(`^${RegExp.escape(name)}($|[:,] )`) : name,
    }).and(page.locator(":not([inert] *)")).first();
  const button = (name: string | RegExp) => find("button", name);
  const tap = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    await frame();
  };
  /** Puts the focus on each button in turn, and presses Enter. */
  const choose = async (...names: (string | RegExp)[]) => {
    for (const name of names) await button(name).press("Enter").then(frame);
  };
  return { page, problems, frame, screen, waitFor, find, button, tap, choose };
}

/** Where `serveFolder` puts its files: not at the host's root. */
const SUB_PATH = "/games/stack well/";
const MEDIA_TYPES: Record<string, string> = {
  html: "text/html",
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
};

/** A plain static server. Like most hosts it compresses, and like several it redirects index.html to its folder. */
export function serveFolder(folder: string, port = 0) {
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async ({ url }) => {
    const path = decodeURI(new URL(url).pathname);
    if (path === `${SUB_PATH}index.html`) return Response.redirect(new URL(SUB_PATH, url));
    const name = path.slice(SUB_PATH.length) || "index.html";
    const body = path.startsWith(SUB_PATH) &&
      await Deno.readFile(join(folder, name)).catch(() => {});
    const headers = { "content-type": MEDIA_TYPES[name.split(".").at(-1)!] ?? "text/plain" };
    if (!body) return new Response(null, { status: 404 });
    return new Response(new Uint8Array(gzipSync(body, { level: 1 })), {
      headers: { ...headers, "content-encoding": "gzip" },
    });
  });
  const address = new URL(SUB_PATH, `http://127.0.0.1:${server.addr.port}`).href;
  return { address, stop: () => server.shutdown() };
}
