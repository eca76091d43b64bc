import { extname } from "node:path";
import type { Scope } from "../../agents/agent.ts";
import { familyOf } from "../../agents/built_in.ts";
import type { WeightsFile } from "../../agents/learn/weights_file.ts";
import { checkLookahead, parseLookahead } from "../../agents/linear/name.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { InputError, quote } from "../../engine/errors.ts";
import type { AgentFacts } from "../cli/where.ts";
import { infoOf, userPath } from "../formats/read.ts";
import { didYouMean } from "../player/suggest.ts";
import type { FeatureModule } from "./modules/features/option.ts";
import { checkCommand } from "./programs/command.ts";

/** What is known of an agent of any kind. */
interface Spec {
  /** As the user typed it. */
  readonly text: string;
  readonly label?: string;
  /** For an agent of a class: the absolute path of the file or folder that was handed in. */
  readonly entry?: string;
}

/** One of our own agents. */
export interface BuiltInSpec extends Spec {
  readonly kind: "builtIn";
  readonly name: string;
  readonly lookahead: number;
}

/** A weights file or a module. */
export interface FileSpec extends Spec {
  readonly kind: "weights" | "module";
  /** Absolute. */
  readonly path: string;
  readonly lookahead: number;
  /** For a weights file that weighs a user's features: their module. */
  readonly features?: FeatureModule;
}

/** A command line, and the folder to run it in. */
export interface ProgramSpec extends Spec {
  readonly kind: "program";
  readonly command: string;
  readonly folder: string;
  /** Whether it speaks the Tetris Bot Protocol, in place of ours. */
  readonly isBot: boolean;
}

/** What one value of `--agent` means. Plain data. */
export type AgentSpec = BuiltInSpec | FileSpec | ProgramSpec;

/** The rules that the Tetris Bot Protocol takes for granted. */
export const BOT_SCOPE: Scope = {
  needs: "rules with hold and SRS, such as modern",
  has: (rules) => rules.step === "standard" && rules.hold && rules.rotation === "srs",
};

const PROGRAM_PREFIX = /^\s*(exec|tbp):/i;
/** A label has no colon or slash, so `exec:SPEED=2 bot` and `runs/lr=1/w.json` have none. */
const LABELLED = /^([^=:,/\\]*)=(.*)$/s;
const FILE_KINDS: Readonly<Record<string, FileSpec["kind"]>> = {
  ".json": "weights",
  ".yaml": "weights",
  ".yml": "weights",
  ".ts": "module",
  ".mts": "module",
  ".js": "module",
  ".mjs": "module",
  ".cjs": "module",
};

/** Splits `--agent` values at commas, but for the commas in a command or a path. */
export function splitAgents(values: readonly string[]): string[] {
  return values.flatMap((value) => {
    if (PROGRAM_PREFIX.test(value) || isFile(parseLookahead(value).base)) return [value];
    const names = value.split(",").map((name) => name.trim()).filter((name) => name !== "");
    return names.length > 0 ? names : [value];
  });
}

/** Splits `LABEL=AGENT`, which gives an agent a name in place of its own. */
export function parseLabel(text: string): { label?: string; source: string } {
  const match = LABELLED.exec(text);
  if (match === null || isFile(parseLookahead(text).base)) return { source: text };
  const [label, source] = [match[1].trim(), match[2].trim()];
  if (label !== "" && source !== "") return { label, source };
  throw new InputError(`--agent ${quote(text)}: write LABEL=AGENT, as in old=dt10`);
}

/** Finds what a value of `--agent` means, loading nothing. Throws an `InputError` if it is none. */
export function resolveAgent(text: string): AgentSpec {
  const { label, source } = parseLabel(text);
  return { ...specOf(source), ...label && { label } };
}

function specOf(text: string): AgentSpec {
  if (PROGRAM_PREFIX.test(text)) return programSpec(text);
  const { base, lookahead } = parseLookahead(text.trim());
  const spec = /[./\\]/.test(base)
    ? fileSpec(text, base, lookahead)
    : builtInSpec(text, base, lookahead);
  const isLinear = spec.kind === "builtIn"
    ? BUILT_IN_AGENTS[spec.name].weights !== undefined
    : spec.kind === "weights";
  checkLookahead(base, lookahead, isLinear);
  return spec;
}

/** As `resolveAgent` and `withFeatures`, but a program must also be there to run. */
export async function findAgent(text: string, features?: FeatureModule): Promise<AgentSpec> {
  const spec = resolveAgent(text);
  if (spec.kind === "program") await checkCommand(spec.command, spec.folder);
  return await withFeatures(spec, features);
}

/** Gives a weights file the module of `--features`, if it needs that. */
export async function withFeatures(spec: AgentSpec, features?: FeatureModule): Promise<AgentSpec> {
  if (spec.kind !== "weights" || features === undefined) return spec;
  const file = await weightsOf(spec, features);
  const needs = "weights" in file && features.names.some((name) => name in file.weights);
  return needs ? { ...spec, features } : spec;
}

function programSpec(text: string): ProgramSpec {
  const command = text.replace(PROGRAM_PREFIX, "").trim();
  const prefix = PROGRAM_PREFIX.exec(text)![1].toLowerCase();
  if (command === "") {
    throw new InputError(`${prefix}: needs a command, as in "${prefix}:python3 agent.py"`);
  }
  return { kind: "program", text, command, folder: userPath("."), isBot: prefix === "tbp" };
}

/** How the list of agents in a message ends. */
export const USERS_CODE = ", a module, exec:COMMAND or tbp:COMMAND";

function builtInSpec(text: string, base: string, lookahead: number): BuiltInSpec {
  const name = base.toLowerCase();
  if (Object.hasOwn(BUILT_IN_AGENTS, name)) return { kind: "builtIn", text, name, lookahead };
  const file = Object.keys(FILE_KINDS).map((extension) => base + extension).find(isFile);
  if (file) throw new InputError(`unknown agent ${quote(text)}; did you mean ${quote(file)}?`);
  const advice = didYouMean(base, Object.keys(BUILT_IN_AGENTS));
  throw new InputError(
    `unknown agent ${quote(text)}; ${advice}, a weights file${USERS_CODE}`,
  );
}

function fileSpec(text: string, base: string, lookahead: number): FileSpec {
  const kind = FILE_KINDS[extname(base).toLowerCase()];
  if (kind === undefined) {
    throw new InputError(
      `agent ${quote(text)} is no weights file (.json, .yaml) or module (.ts, .js); ` +
        adviceOn(base),
    );
  }
  if (!isFile(base)) throw new InputError(`agent file ${quote(base)} does not exist`);
  return { kind, text, path: userPath(base), lookahead };
}

/** What to do with a file of an unknown kind, which is either a program or someone else's data. */
function adviceOn(base: string): string {
  const isProgram = /\s|\.(py|sh|rb|pl|exe|bat|cmd)$/i.test(base) || extname(base) === "";
  if (!isProgram) return `write its weights by name into a .yaml file, as in "holes: -4"`;
  const command = /^\S+\.py$/i.test(base) ? `python3 ${base}` : base;
  return `to run a program, write ${quote(`exec:${command}`)}, or tbp: in place of exec: for a bot`;
}

/** What a game's options depend on in an agent. It reads a weights file to learn its family. */
export async function agentFactsOf(spec: AgentSpec): Promise<AgentFacts> {
  if (spec.kind === "builtIn") {
    const { family, lookahead = spec.lookahead } = BUILT_IN_AGENTS[spec.name];
    return { name: spec.name, family, lookahead };
  }
  if (spec.kind === "program" && spec.isBot) {
    return { name: spec.text, lookahead: 0, botScope: BOT_SCOPE };
  }
  if (spec.kind !== "weights") return { name: spec.text, lookahead: 0 };
  const { lookahead, features } = spec;
  const file = await weightsOf(spec, features);
  return {
    name: file.name,
    family: familyOf(file),
    model: file,
    lookahead,
    ...features && { hasOwnFeatures: true },
  };
}

/** Reads the file by the path that the user typed, so that a mistake is reported under that. */
async function weightsOf({ text }: FileSpec, features?: FeatureModule): Promise<WeightsFile> {
  const { readWeights } = await import("../formats/weights.ts");
  return await readWeights(parseLookahead(text.trim()).base, features?.names);
}

/** Whether an agent runs a user's code, which it does in a process of its own. */
export function runsCode(spec: AgentSpec): boolean {
  return spec.kind === "module" || spec.kind === "program" || "features" in spec;
}

/** Whether a file has the ending of a module or of a weights file. */
export function isAgentFile(path: string): boolean {
  return Object.hasOwn(FILE_KINDS, extname(path).toLowerCase());
}

/** Whether a path, as the user would type it, leads to a file. */
export function isFile(path: string): boolean {
  return infoOf(path)?.isFile ?? false;
}
