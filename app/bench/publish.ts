import { Failure, orUndefined } from "../../engine/errors.ts";
import { type Summary, summaryJson } from "../../render/report/summary.ts";
import { ExitCode, print, printError } from "../cli/output.ts";
import { infoOf, userPath } from "../formats/read.ts";
import { writeAtomically, writingTo } from "../formats/write.ts";
import { writeAll } from "../formats/write_all.ts";
import { pagePaths } from "./outputs.ts";
import type { BenchPlan } from "./plan.ts";
import type { ReportValues } from "./report_options.ts";
import type { BenchRun } from "./results.ts";
import { summarize } from "./summary/summarize.ts";

/** Reports a run in every format asked for. It is a failure if an agent or a file has failed. */
export async function publish(
  run: BenchRun,
  { json, csv, report, grades, pages, force = false }: Partial<ReportValues>,
): Promise<number> {
  const summary = summarize(run);
  // The files come first, since a closed pipe ends the program.
  const saved = [
    csv === undefined ||
    trySaving(csv, (await import("./csv.ts")).csvParts(run.plan, run.results), force),
    grades === undefined ||
    trySaving(grades, [(await import("./csv.ts")).gradesCsv(run.plan, summary)], force),
    report === undefined || trySaving(report, [await pageOf(summary)], force),
    pages === undefined || await savePages(pages, run.plan, summary, force),
  ];
  print(json ? summaryJson(summary) : await textOf(summary));
  const allWell = [...summary.agents, ...summary.absent].every(({ status }) => status === "ok");
  return allWell && !saved.includes(false) ? ExitCode.success : ExitCode.failure;
}

async function pageOf(summary: Summary): Promise<string> {
  return (await import("../../render/report/html.ts")).summaryHtml(summary);
}

async function savePages(
  folder: string,
  plan: BenchPlan,
  summary: Summary,
  force: boolean,
): Promise<boolean> {
  const { entrantHtml } = await import("../../render/report/entrant_page.ts");
  const paths = pagePaths(folder, plan);
  const entrants = new Set(paths.keys());
  // If this fails, each page says so.
  orUndefined(() => Deno.mkdirSync(userPath(folder)));
  return [...paths]
    .map(([name, path]) => trySaving(path, [entrantHtml(summary, name, entrants)], force))
    .every(Boolean);
}

async function textOf(summary: Summary): Promise<string> {
  return (await import("../../render/report/text.ts")).summaryText(summary);
}

/** One file that cannot be written must not cost the run its other outputs. */
function trySaving(path: string, parts: Iterable<string>, force: boolean): boolean {
  try {
    save(path, parts, force);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    printError(`stackwell: ${error.message}`);
    return false;
  }
}

function save(path: string, parts: Iterable<string>, force: boolean): void {
  if (infoOf(path)?.isFile !== false) return writeAtomically(path, parts, { replace: force });
  writingTo(path, () => {
    // A pipe or a device is written to, not replaced.
    using file = Deno.openSync(userPath(path), { write: true });
    for (const part of parts) writeAll(file, part);
  });
}
