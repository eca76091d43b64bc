import { wrap } from "../../render/layout/text.ts";
import type { CommandEntry } from "../commands/registry.ts";
import type { Command } from "./command.ts";

const COLUMNS = 80;

type Row = readonly [term: string, meaning: string];

/** The text of `stackwell --help`. */
export function overviewOf(commands: Readonly<Record<string, CommandEntry>>): string {
  const rows = Object.entries(commands).map(([name, [summary]]): Row => [name, summary]);
  return [
    "Stackwell: Tetris for the terminal, with pluggable agents.",
    "Usage: stackwell <command> [options]\n   or: deno task <command> [options]",
    section("Commands", rows),
    section("Options", [["--help", "this text, or a command's own"], ["--version", "the version"]]),
    examples(["play --level 5", "bench --agent bcts,dt10 --games 200"]),
  ].join("\n\n");
}

/** The text of a command's `--help`. */
export function helpFor(name: string, summary: string, command: Command): string {
  const operands = Object.entries(command.operands ?? {});
  const options = Object.values(command.options).map(({ flag, help }): Row => [flag, help]);
  return [
    `${summary}.`,
    ["Usage: stackwell", name, "[options]", ...operands.map(([word]) => word)].join(" "),
    ...operands.length > 0 ? [section("Arguments", operands)] : [],
    section("Options", [...options, ["--help", "this text"]]),
    examples(command.examples),
  ].join("\n\n");
}

function section(title: string, rows: readonly Row[]): string {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 4;
  const lines = rows.map(([term, meaning]) =>
    `  ${term}`.padEnd(indent) + wrap(meaning, COLUMNS - indent).join("\n".padEnd(indent + 1))
  );
  return [`${title}:`, ...lines].join("\n");
}

function examples(lines: readonly string[]): string {
  const title = lines.length === 1 ? "Example:" : "Examples:";
  return [title, ...lines.map((line) => `  stackwell ${line}`)].join("\n");
}
