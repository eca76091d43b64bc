import { counted } from "../counted.ts";
import { InputError, quote } from "../errors.ts";
import { hasAttack, hasFrames, type Rules } from "../rules/rules.ts";
import { bType } from "./b_type.ts";
import { dig } from "./dig.ts";
import type { Mode, ModeRules } from "./mode.ts";
import { isDuel, versus } from "./versus.ts";

const LINES_GOAL: ModeRules["goal"] = {
  unit: "lines",
  remaining: (goal, { lines }) => goal - lines,
};
const LINES = { unit: "lines", min: 1, max: 100_000 };

/** The modes that one player can choose, by name. */
export const MODES: Readonly<Record<string, ModeRules>> = {
  endless: { summary: () => "Play until you top out.", ranking: "score", levelRises: true },
  marathon: {
    summary: (lines) => `Score all you can in ${counted(lines, "line")}, as the speed rises.`,
    amount: { ...LINES, default: 150 },
    defaultRules: "modern",
    ranking: "score",
    levelRises: true,
    goal: LINES_GOAL,
  },
  sprint: {
    summary: (lines) => `Clear ${counted(lines, "line")} as fast as you can.`,
    amount: { ...LINES, default: 40 },
    defaultRules: "modern",
    ranking: "time",
    goal: LINES_GOAL,
  },
  ultra: {
    summary: (seconds) => `Score all you can in ${counted(seconds, "second")}.`,
    amount: { unit: "seconds", min: 1, max: 21_600, default: 120 },
    defaultRules: "modern",
    ranking: "score",
    goal: {
      unit: "frames",
      remaining: (seconds, { rules, clock }) => Math.round(seconds * rules.framesPerSecond) - clock,
    },
  },
  dig,
  "b-type": bType,
  zen: {
    summary: () => "Practise with undo and no game over. Nothing is ranked.",
    defaultRules: "modern",
    ranking: "none",
    forgiving: true,
  },
};

/** The mode of a game that names none. */
export const ENDLESS: Mode = { name: "endless" };

/** How a checked mode is played. */
export function modeRulesOf(mode: Mode = ENDLESS): ModeRules {
  return isDuel(mode) ? versus : MODES[mode.name];
}

/** Whether the fastest game wins in this mode, and not the highest score. */
export function isRankedByTime(mode: Mode | undefined): boolean {
  return modeRulesOf(mode).ranking === "time";
}

/** The mode's number, given or by default. A mode that takes none has 0. */
export function amountOf(mode: Mode = ENDLESS): number {
  return mode.amount ?? modeRulesOf(mode).amount?.default ?? 0;
}

/** Reads `sprint` or `sprint:20`, and fills in the default number. */
export function parseMode(text: string): Mode {
  const [word, number] = text.toLowerCase().split(/:(.*)/s).map((part) => part.trim());
  const name = Object.keys(MODES).find((name) => [name, name.replace("-", "")].includes(word));
  if (name === undefined) throw unknownMode(word);
  const amount = number === undefined ? MODES[name].amount?.default : number;
  if (amount === undefined) return { name };
  checkAmount(name, /^\d+$/.test(String(amount)) ? Number(amount) : amount);
  return { name, amount: Number(amount) };
}

/** The mode for a setup, which names none for an endless game. */
export function modeNamed(text: string = ENDLESS.name): Mode | undefined {
  const mode = parseMode(text);
  return mode.name === ENDLESS.name ? undefined : mode;
}

/** A mode as `parseMode` reads it, with its number. */
export function formatMode(mode: Mode = ENDLESS): string {
  return modeRulesOf(mode).amount ? `${mode.name}:${amountOf(mode)}` : mode.name;
}

/** Throws an `InputError` unless this is a mode that the rules can play. */
export function checkMode(mode: Mode, rules: Rules): void {
  if (isDuel(mode)) {
    if (hasAttack(rules)) return;
    throw new InputError(`versus needs rules with garbage, such as modern, not ${rules.name}`);
  }
  if (!Object.hasOwn(MODES, mode?.name)) throw unknownMode(mode?.name ?? mode);
  if (mode.amount !== undefined) checkAmount(mode.name, mode.amount);
  if (mode.name === ENDLESS.name || hasFrames(rules)) return;
  throw new InputError(
    `the mode ${mode.name} needs rules with frames, such as modern; ` +
      `${rules.name} allows only ${ENDLESS.name}`,
  );
}

function checkAmount(name: string, amount: number | string): void {
  const range = MODES[name].amount;
  if (range === undefined) throw new InputError(`${name} takes no number, not ${quote(amount)}`);
  const { unit, min, max } = range;
  if (Number.isInteger(amount) && Number(amount) >= min && Number(amount) <= max) return;
  throw new InputError(
    `${name}'s ${unit} must be a whole number from ${min} to ${max}, not ${quote(amount)}`,
  );
}

function unknownMode(name: unknown): InputError {
  return new InputError(`unknown mode ${quote(name)}; allowed: ${Object.keys(MODES).join(", ")}`);
}
