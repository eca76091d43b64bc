import { parseArgs } from "node:util";
import type { Benchmark, Figure } from "./benchmark.ts";

/** Each is a file in this folder. */
const AREAS = [
  "terminal",
  "web",
  "replay",
  "review",
  "engine",
  "simulator",
  "ace",
  "maxout",
  "bench",
  "plugins",
  "users",
  "python",
];

const { values: { peer, "env-peer": envPeer, help }, positionals } = parseArgs({
  args: Deno.args,
  options: { peer: { type: "string" }, "env-peer": { type: "string" }, help: { type: "boolean" } },
  allowPositionals: true,
});
if (help || positionals.some((area) => !AREAS.includes(area))) {
  console.error(
    `Usage: deno task perf [--peer COMMAND] [--env-peer COMMAND] [${AREAS.join("|")}]...`,
  );
  Deno.exit(help ? 0 : 2);
}

let misses = 0;
for (const area of positionals.length > 0 ? positionals : AREAS) {
  console.log(`\n${area}`);
  const benchmark: Benchmark = (await import(`./${area}.ts`)).default;
  for await (const figure of benchmark({ peer, envPeer })) {
    const met = figure.value >= (figure.atLeast ?? -Infinity) &&
      figure.value <= (figure.atMost ?? Infinity);
    if (!met) misses++;
    console.log(`  ${formatFigure(figure)}${met ? "" : "  MISSED"}`);
  }
}
console.log(misses === 0 ? "\nEvery budget is met." : `\nBudgets missed: ${misses}.`);
Deno.exit(misses === 0 ? 0 : 1);

function formatFigure({ name, value, unit, atLeast, atMost }: Figure): string {
  const number = (n: number) => n.toLocaleString("en", { maximumSignificantDigits: 3 });
  const bounds = [
    ...atLeast === undefined ? [] : [`at least ${number(atLeast)}`],
    ...atMost === undefined ? [] : [`at most ${number(atMost)}`],
  ];
  const budget = bounds.length === 0 ? "" : ` (${bounds.join(", ")})`;
  return `${name.padEnd(58)} ${number(value).padStart(11)} ${unit}${budget}`;
}
