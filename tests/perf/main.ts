import { parseArgs } from "node:util";
import type { Benchmark, Figure } from "./benchmark.ts";

/** Each is a file in this folder. */
const AREAS = [
  "terminal",
  "web",
  "friend",
  "replay",
  "store",
  "review",
  "drills",
  "engine",
  "simulator",
  "frames",
  "requests",
  "ace",
  "maxout",
  "bench",
  "plugins",
  "users",
  "python",
];

const { values, positionals } = parseArgs({
  args: Deno.args,
  options: {
    only: { type: "string" },
    peer: { type: "string" },
    "env-peer": { type: "string" },
    "buttons-peer": { type: "string" },
    help: { type: "boolean" },
  },
  allowPositionals: true,
});
const { peer, "env-peer": envPeer, "buttons-peer": buttonsPeer, only = "", help } = values;
if (help || positionals.some((area) => !AREAS.includes(area))) {
  console.error(
    "Usage: deno task perf [--only TEXT] [--peer COMMAND] [--env-peer COMMAND]\n" +
      "                      [--buttons-peer COMMAND] [AREA]...\n" +
      `Areas: ${AREAS.join(", ")}`,
  );
  Deno.exit(help ? 0 : 2);
}

let [rows, misses] = [0, 0];
for (const area of positionals.length > 0 ? positionals : AREAS) {
  console.log(`\n${area}`);
  const benchmark: Benchmark = (await import(`./${area}.ts`)).default;
  for await (const figure of benchmark({ peer, envPeer, buttonsPeer })) {
    if (!figure.name.toLowerCase().includes(only.toLowerCase())) continue;
    const value = typeof figure.value === "function" ? await figure.value() : figure.value;
    const met = value >= (figure.atLeast ?? -Infinity) && value <= (figure.atMost ?? Infinity);
    rows++;
    if (!met) misses++;
    console.log(`  ${formatFigure(figure, value)}${met ? "" : "  MISSED"}`);
  }
}
if (rows === 0 && only !== "") {
  console.error(`No row has "${only}" in its name.`);
  Deno.exit(2);
}
console.log(misses === 0 ? "\nEvery budget is met." : `\nBudgets missed: ${misses}.`);
Deno.exit(misses === 0 ? 0 : 1);

function formatFigure({ name, unit, atLeast, atMost }: Figure, value: number): string {
  const number = (n: number) => n.toLocaleString("en", { maximumSignificantDigits: 3 });
  const bounds = [
    ...atLeast === undefined ? [] : [`at least ${number(atLeast)}`],
    ...atMost === undefined ? [] : [`at most ${number(atMost)}`],
  ];
  const budget = bounds.length === 0 ? "" : ` (${bounds.join(", ")})`;
  return `${name.padEnd(58)} ${number(value).padStart(11)} ${unit}${budget}`;
}
