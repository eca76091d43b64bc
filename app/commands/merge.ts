import { checkDestinations } from "../jobs/destinations.ts";
import { mergeFiles } from "../bench/merge.ts";
import { reportDestinations } from "../bench/outputs.ts";
import { publish } from "../bench/publish.ts";
import { REPORT_OPTIONS } from "../bench/report_options.ts";
import { defineCommand } from "../cli/command.ts";
import { toggle } from "../cli/options.ts";

export default defineCommand({
  operands: { "<file...>": "result files from bench --out: one for each shard" },
  options: {
    ...REPORT_OPTIONS,
    partial: toggle("--partial", "report a run although games or shards are missing"),
  },
  examples: ["merge part-*.jsonl --report report.html", "merge run.jsonl --partial"],
  async run(options, files): Promise<number> {
    const run = await mergeFiles(files, options.partial);
    checkDestinations(reportDestinations(options, run.plan), files);
    return await publish(run, options);
  },
});
