import { type Figure, measureCommand, measureProcess, type PerfOptions } from "./benchmark.ts";

/** The mean lines of each on 10x10, which says how many games make a run. */
const AGENTS = { dellacherie: 2400, bcts: 3900, dt10: 5100 };
const LINES = { kernel: 6_000_000, plain: 300_000 };
const PEER_PIECES = 300_000;

/** Whole `bench` processes beside a peer, or else beside our own plain code. */
export default function* simulator({ peer }: PerfOptions): Iterable<Figure> {
  const plain = () => speedOf("dellacherie", 20, 3 * LINES.plain, "--no-simd");
  yield {
    name: "dellacherie in plain TypeScript",
    value: plain,
    unit: "pieces/CPU-s",
    atLeast: 400_000,
  };

  for (const agent of Object.keys(AGENTS) as (keyof typeof AGENTS)[]) {
    for (const height of [10, 20]) {
      const name = `${agent} on 10x${height}`;
      let speed: Promise<number> | undefined;
      const ours = () => speed ??= speedOf(agent, height, LINES.kernel);
      const other = () =>
        peer === undefined
          ? speedOf(agent, height, LINES.plain, "--no-simd")
          : peerSpeed(peer, agent, height);
      yield { name, value: ours, unit: "pieces/CPU-s" };
      yield {
        name: `${name} against ${peer === undefined ? "plain code" : "the peer"}`,
        value: async () => await ours() / await other(),
        unit: "×",
        atLeast: peer !== undefined && height === 10 ? 22 : 6,
      };
    }
  }

  const ahead = () => bench("dellacherie+1", "--previews=1", "--games=1", "--max-lines=300000");
  yield {
    name: "dellacherie+1 with a preview",
    value: async () => (await ahead()).speed,
    unit: "pieces/CPU-s",
    atLeast: 250_000,
  };

  const megabytesAt = async (lines: number) =>
    (await bench("dt20", "--height=20", "--games=1", `--max-lines=${lines}`)).megabytes;
  const growth = async () => await megabytesAt(10_000_000) / await megabytesAt(2_000_000);
  yield {
    name: "memory, a game of 10 million lines against 2 million",
    value: growth,
    unit: "×",
    atMost: 1.1,
  };
}

async function speedOf(
  agent: keyof typeof AGENTS,
  height: number,
  lines: number,
  ...options: string[]
) {
  const size = height === 10
    ? [`--games=${Math.round(lines / AGENTS[agent])}`]
    : ["--games=10", `--max-lines=${lines / 10}`];
  return (await bench(agent, `--height=${height}`, ...size, ...options)).speed;
}

async function bench(agent: string, ...options: string[]) {
  const args = [`--agent=${agent}`, "--workers=1", "--json", ...options];
  const { stdout, cpuSeconds, megabytes } = await measureCommand("bench", ...args);
  return { speed: JSON.parse(stdout).agents[0].pieces / cpuSeconds, megabytes };
}

/** The peer is given an agent, a height and the number of pieces to place. */
async function peerSpeed(peer: string, agent: string, height: number) {
  const { cpuSeconds } = await measureProcess([
    "sh",
    "-c",
    `${peer} ${agent} ${height} ${PEER_PIECES}`,
  ]);
  return PEER_PIECES / cpuSeconds;
}
