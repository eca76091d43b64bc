import type { Values } from "../cli/command.ts";
import { text, toggle } from "../cli/options.ts";
import { only, onlyWith } from "../cli/where.ts";

/** The options that `bench` and `merge` share: how to report a run. */
export const REPORT_OPTIONS = {
  json: toggle("--json", "print the summary as JSON"),
  csv: text("--csv <file>", "write one row a game"),
  report: text("--report <file.html>", "write a page with tables and plots"),
  grades: text("--grades <file.csv>", "write one row an entrant, even one that could not play"),
  pages: text("--pages <folder>", "write a page for each entrant of --agents, to hand back"),
  force: only(
    toggle("--force", "replace output files that exist"),
    onlyWith(
      ["--out", "--csv", "--report", "--moves", "--grades", "--pages"],
      "a command that writes a file",
    ),
  ),
};

/** The checked values of those options. */
export type ReportValues = Values<typeof REPORT_OPTIONS>;
