import dt10 from "../../agents/weights/dt10.json" with { type: "json" };
import { inScratch, ROOT } from "../support/stackwell.ts";
import { type Figure, piecesPerSecond } from "./benchmark.ts";

const EXAMPLES = `${ROOT}docs/examples`;
const FEATURES = `--features=dt,${EXAMPLES}/mine.ts`;
const AS_A_LOOP = `export default { deepest({ heights }) {
  let high = 0, low = 99;
  for (let x = 0; x < 10; x++) {
    high = Math.max(high, heights[x]);
    low = Math.min(low, heights[x]);
  }
  return high - low;
} };`;

const SHORT_TRAINING = ["--generations=10", "--population=30", "--games=2", "--test-games=0"];

/** The examples of a user's code, in whole commands. The CPU time includes their sandboxes'. */
export default function* users(): Iterable<Figure> {
  const unit = "pieces/CPU-s";
  const flat = (...options: string[]) => () => bench(`${EXAMPLES}/flat.ts`, ...options);
  yield { name: "flat.ts", value: flat("--games=2000"), unit, atLeast: 60_000 };
  yield { name: "flat.ts under nes", value: flat("--rules=nes", "--games=300"), unit };
  yield { name: "flat.ts under modern", value: flat("--rules=modern", "--games=150"), unit };

  const withFeature: Record<string, (start: string, folder: string) => Promise<number>> = {
    "mine.ts, in bench": (start) => bench(start, FEATURES, "--games=150"),
    "mine.ts, in train": (start, folder) => {
      const files = [`--from=${start}`, `--out=${folder}/out.json`];
      return piecesPerSecond("train", FEATURES, ...files, ...SHORT_TRAINING);
    },
    "the same as a loop, in bench": (start, folder) => {
      Deno.writeTextFileSync(`${folder}/loop.ts`, AS_A_LOOP);
      return bench(start, `--features=${folder}/loop.ts`, "--games=300");
    },
  };
  for (const [name, measure] of Object.entries(withFeature)) {
    const value = () =>
      inScratch((folder) => {
        const start = `${folder}/start.json`;
        Deno.writeTextFileSync(start, JSON.stringify({ ...dt10.weights, deepest: -0.1 }));
        return measure(start, folder);
      });
    yield { name: `dt and one feature: ${name}`, value, unit, atLeast: 300_000 };
  }

  const ahead = () => bench(`${EXAMPLES}/ahead.ts`, "--games=40", "--max-lines=300");
  yield { name: "ahead.ts, two plies over all seven pieces", value: ahead, unit, atLeast: 1500 };
}

function bench(agent: string, ...options: string[]): Promise<number> {
  return piecesPerSecond("bench", `--agent=${agent}`, ...options);
}
