import { createHash, type Hash } from "node:crypto";
import { relative, sep } from "node:path";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { contentsOf } from "./entry.ts";
import { codeFilesOf } from "./programs/files.ts";
import { type AgentSpec, isFile } from "./spec.ts";

/**
 * A hash of what an agent is made of, to notice when it has changed between two parts of a run.
 * It covers the code that the agent names or imports, and all else in an entry of a class.
 */
export async function fingerprintOf(spec: AgentSpec): Promise<string> {
  const hash = createHash("sha256");
  if (spec.kind === "program") hash.update(spec.isBot ? `tbp:${spec.command}` : spec.command);
  else hash.update(`+${spec.lookahead}`);
  if (spec.kind === "builtIn") {
    const model = await BUILT_IN_AGENTS[spec.name].model();
    const weights = model && ("kind" in model ? model.tables : model.weights);
    hash.update(JSON.stringify([spec.name, weights]));
  }
  const code = await filesOf(spec);
  for (const path of code) await addFile(hash, path);
  if (spec.entry === undefined) return digestOf(hash);
  for (const { path, info } of contentsOf(spec.entry)) {
    if (code.includes(path)) continue;
    hash.update(`\0${relative(spec.entry, path).replaceAll(sep, "/")}\0`);
    if (info?.isFile) await addFile(hash, path);
  }
  return digestOf(hash);
}

/** A hash of a module and its own imports. */
export async function fingerprintOfModule(path: string): Promise<string> {
  const hash = createHash("sha256");
  for (const file of await importsOf(path)) await addFile(hash, file);
  return digestOf(hash);
}

/** The user's files that an agent names or imports. */
export async function filesOf(spec: AgentSpec): Promise<string[]> {
  if (spec.kind === "builtIn") return [];
  if (spec.kind === "program") return codeFilesOf(spec);
  if (spec.kind === "module") return await importsOf(spec.path);
  return [spec.path, ...spec.features ? await importsOf(spec.features.path) : []];
}

async function importsOf(path: string): Promise<string[]> {
  const { filesImportedBy } = await import("./modules/imports.ts");
  return (await filesImportedBy(path))?.filter(isFile) ?? [path];
}

async function addFile(hash: Hash, path: string): Promise<void> {
  for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
}

function digestOf(hash: Hash): string {
  return hash.digest("hex").slice(0, 16);
}
