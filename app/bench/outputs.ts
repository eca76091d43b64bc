import { join } from "node:path";
import { InputError, printable } from "../../engine/errors.ts";
import { infoOf } from "../formats/read.ts";
import type { Destination } from "../jobs/destinations.ts";
import type { BenchPlan } from "./plan.ts";
import type { ReportValues } from "./report_options.ts";

/** Leaves room for an ending in a file name of 255 bytes. */
const MOST_CHARACTERS = 50;

/** The files that report on a run. Throws an `InputError` if `--pages` cannot be written. */
export function reportDestinations(
  { csv, report, grades, pages, moves, force }: Partial<ReportValues> & { moves?: string },
  plan: BenchPlan,
): Destination[] {
  const ifExists = force ? undefined : "choose another name, or add --force to replace it";
  const files = Object.entries({ csv, report, grades, moves })
    .map(([name, path]) => ({ flag: `--${name}`, path, ifExists }));
  if (pages === undefined) return files;
  const paths = [...pagePaths(pages, plan).values()];
  if (paths.length === 0) throw new InputError("--pages is for a class, which --agents enters");
  const folder = infoOf(pages);
  if (folder?.isDirectory === false) {
    throw new InputError(`--pages ${printable(pages)}: it is a file; name a folder`);
  }
  // A new folder can be made wherever a file can.
  const checked = folder === undefined ? [join(pages, ".").replace(/[/\\]$/, "")] : paths;
  return [...files, ...checked.map((path) => ({ flag: "--pages", path, ifExists }))];
}

/** For each entrant of a class, by name, the path of its page. */
export function pagePaths(folder: string, { agents }: BenchPlan): Map<string, string> {
  const paths = new Map<string, string>();
  const taken = new Set<string>();
  for (const { name } of agents.filter((agent) => agent.folder !== undefined)) {
    // A result file may come from anyone, and so may hold any name.
    const safe = name.normalize().replace(/^\.|[^\p{L}\p{M}\p{N} ._-]/gu, "_");
    const stem = [...safe].slice(0, MOST_CHARACTERS).join("");
    let free = stem;
    for (let n = 2; taken.has(free.toLowerCase()); n++) free = `${stem}-${n}`;
    taken.add(free.toLowerCase());
    paths.set(name, join(folder, `${free}.html`));
  }
  return paths;
}
