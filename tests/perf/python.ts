import { inScratch, ROOT } from "../support/stackwell.ts";
import {
  type Figure,
  measureProcess,
  percentile,
  type PerfOptions,
  piecesPerSecond,
} from "./benchmark.ts";

const PYTHON = `env PYTHONPATH="${ROOT}app/python" python3`;
const unit = "steps/CPU-s";

type Kind = "Placements" | "Buttons" | "Duel";
type Case = readonly [Kind, rules: string, size: number, atLeast?: number, placements?: "drops"];

const CASES: readonly Case[] = [
  ["Buttons", "modern", 256, 1_500_000],
  ["Buttons", "modern", 4096, 3_000_000],
  ["Buttons", "nes", 1],
  ["Buttons", "nes", 256, 3_000_000],
  ["Buttons", "nes", 4096, 5_000_000],
  ["Placements", "research", 1, 12_000],
  ["Placements", "research", 256, 700_000],
  ["Placements", "nes", 256, 80_000],
  ["Placements", "modern", 256, 40_000],
  ["Placements", "modern", 256, 300_000, "drops"],
  ["Duel", "modern", 256, undefined, "drops"],
];
const SERVED = [
  { call: "serve(policy)", games: 30 },
  { call: "serve(policy, batch=256)", games: 600, atLeast: 25_000 },
];
const PEER_STEPS = { features: 500, keys: 20_000 };
const BUTTONS_PEER_STEPS = 10_000_000;

/** The Gymnasium environments, with both processes counted, beside the peers that are given. */
export default async function* python(
  { envPeer, buttonsPeer }: PerfOptions,
): AsyncIterable<Figure> {
  if (!(await new Deno.Command("python3", { args: ["-c", "import gymnasium"] }).output()).success) {
    console.log("  skipped: python3 has no gymnasium");
    return;
  }
  const speeds = new Map<string, number>();
  const speed = async (...[kind, rules, size, , placements]: Case): Promise<number> => {
    const key = [kind, rules, size, placements].join();
    const options = { rules, placements, num_envs: size > 1 ? size : undefined };
    if (!speeds.has(key)) speeds.set(key, (await play(kind, options, 2)).speed);
    return speeds.get(key)!;
  };
  for (const each of CASES) {
    const [kind, rules, size, atLeast, placements] = each;
    const name = `${kind}, ${rules}${placements ? ", drops" : ""}, ${size} at once`;
    yield { name, value: () => speed(...each), unit, atLeast };
  }
  for (const rules of ["modern", "nes"]) {
    const value = async () =>
      await speed("Buttons", rules, 256) / await speed("Buttons", rules, 4096);
    const name = `Buttons, ${rules}: a step's cost among 4096 against 256`;
    yield { name, value, unit: "×", atMost: 1 };
  }
  for (const size of buttonsPeer === undefined ? [] : [256, 4096]) {
    const value = () => peerSpeed(`${buttonsPeer} ${size}`, BUTTONS_PEER_STEPS);
    yield { name: `Buttons, the peer, ${size} at once`, value, unit };
  }
  for (const [kind, steps] of envPeer === undefined ? [] : Object.entries(PEER_STEPS)) {
    yield { name: `${kind}, the peer`, value: () => peerSpeed(`${envPeer} ${kind}`, steps), unit };
  }

  for (const { call, games, atLeast } of SERVED) {
    const value = () => guidesPolicy(call, games);
    yield { name: `the guide's policy in bench, ${call}`, value, unit: "pieces/CPU-s", atLeast };
  }
  yield {
    name: "from make to the first observation, median",
    value: medianStart,
    unit: "s",
    atMost: 0.5,
  };
  const megabytes = async (seconds: number) =>
    (await play("Placements", { num_envs: 256 }, seconds)).megabytes;
  yield {
    name: "memory, after 10 seconds against 2",
    value: async () => await megabytes(5) / await megabytes(1),
    unit: "×",
    atMost: 1.1,
  };
}

interface Report {
  readonly speed: number;
  readonly startSeconds: number;
  readonly megabytes: number;
}

/** Takes random steps for so many CPU-seconds to warm up, and then measures as many. */
async function play(kind: Kind, options: object, seconds: number): Promise<Report> {
  const words = [`${ROOT}tests/perf/python_steps.py`, kind, JSON.stringify(options), `${seconds}`];
  return JSON.parse((await measureProcess(["sh", "-c", `${PYTHON} "$@"`, "sh", ...words])).stdout);
}

async function medianStart(): Promise<number> {
  const starts = [];
  for (let run = 0; run < 5; run++) starts.push((await play("Placements", {}, 0)).startSeconds);
  return percentile(starts, 0.5);
}

function guidesPolicy(call: string, games: number): Promise<number> {
  const [, code] = Deno.readTextFileSync(`${ROOT}docs/python.md`).match(/```python\n(.*?)```/s)!;
  return inScratch((folder) => {
    Deno.writeTextFileSync(`${folder}/mine.py`, code.replace("serve(policy)", call));
    const agent = `--agent=exec:${PYTHON} "${folder}/mine.py"`;
    return piecesPerSecond("bench", agent, `--games=${games}`, "--move-timeout=60000");
  });
}

/** A run of no steps measures the start-up, which is left out. */
async function peerSpeed(command: string, steps: number): Promise<number> {
  const cost = async (steps: number) =>
    (await measureProcess(["sh", "-c", `${command} ${steps}`])).cpuSeconds;
  return steps / (await cost(steps) - await cost(0));
}
