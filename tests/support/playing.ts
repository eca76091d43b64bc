import assert from "node:assert/strict";
import { homeEnv, type Pty } from "./pty.ts";
import { stackwell } from "./stackwell.ts";

/** The two kinds of keyboard, by name. */
export const KEYBOARDS = [["kitty keys", { kitty: true }], ["plain keys", {
  kitty: false,
}]] as const;

/** A figure on the screen, such as the score. */
export function figureOn(screen: string, label: string): number {
  return Number(new RegExp(`${label} +(\\d+)`).exec(screen)?.[1]);
}

/** Waits until a game is running and knows its kind of keyboard: only taps get a floor key. */
export function gameStarted(pty: Pty, { kitty }: { kitty: boolean }): Promise<string> {
  return pty.until((screen) =>
    /\bmove\b/.test(screen) && /\blocking\b/.test(screen) !== kitty && screen
  );
}

/** Moves a menu's cursor to the row with this label, and taps keys there. */
export async function pick(pty: Pty, label: string, ...keys: string[]): Promise<void> {
  const rows = (await pty.waitFor(new RegExp(`^ *>? ${label}\\b`, "m"))).split("\n");
  const rowOf = (pattern: RegExp): number => rows.findIndex((row) => pattern.test(row));
  const [from, to] = [rowOf(/^ *> /), rowOf(new RegExp(`^ *>? ${label}\\b`))];
  pty.tap(...Array(Math.abs(to - from)).fill(to > from ? "down" : "up"), ...keys);
  if (keys[0] !== "enter") await pty.waitFor(new RegExp(`> ${label}\\b`));
}

/** Drops one piece, and resolves to the score. */
export async function dropOne(pty: Pty): Promise<number> {
  const before = figureOn(pty.screen(), "Score");
  pty.tap("space");
  return figureOn(
    await pty.until((now) => figureOn(now, "Score") > before && now),
    "Score",
  );
}

/** Drops pieces until the game is over, and resolves to the screen once it takes keys again. */
export async function loseGame(pty: Pty): Promise<string> {
  pty.tap(...Array(30).fill("space"));
  await pty.waitFor("Game over");
  return pty.waitFor(/play again/);
}

/** What `replay --json` says of the last game that was played in this home. */
export async function lastGame(home: string) {
  const { stdout, stderr } = await stackwell(["replay", "--json"], { env: homeEnv(home) });
  return JSON.parse(stdout || JSON.stringify({ error: stderr }));
}

/** The guest quits, then the host. Both must end well and keep the same game, which is returned. */
export async function partWithSameGame(host: Pty, guest: Pty, guestName: string) {
  guest.tap("q");
  await host.waitFor(new RegExp(`${guestName} has left.*quit`, "s"));
  host.tap("q");
  assert.deepEqual([await host.exited(), await guest.exited()], [0, 0]);
  const kept = await lastGame(host.home);
  assert.deepEqual(await lastGame(guest.home), kept);
  return kept;
}
