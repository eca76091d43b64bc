import { inScratch } from "../support/stackwell.ts";
import { type Figure, piecesPerSecond } from "./benchmark.ts";

const BUDGETS = { classic: 60_000, nes: 50_000, modern: 35_000 };
const unit = "pieces/CPU-s";

/** Whole commands under rules with frames. */
export default function* frames(): Iterable<Figure> {
  for (const [rules, atLeast] of Object.entries(BUDGETS)) {
    yield { name: `bench, dt10 under ${rules}`, value: bench(`--rules=${rules}`), unit, atLeast };
  }
  const handicap = ["--level=18", "--hz=12", "--reaction=20", "--misdrop=0.01", "--games=300"];
  yield { name: "bench, dt10 with a handicap", value: bench("--rules=nes", ...handicap), unit };
  const duels = bench("--versus", "--agent=bcts", "--games=200");
  yield { name: "bench --versus, dt10 against bcts", value: duels, unit, atLeast: BUDGETS.modern };
  for (const [rules, atLeast] of Object.entries(BUDGETS)) {
    yield { name: `train under ${rules}`, value: () => train(rules), unit, atLeast };
  }
}

function bench(...options: string[]) {
  return () => piecesPerSecond("bench", "--agent=dt10", ...options);
}

function train(rules: string): Promise<number> {
  const run = [`--rules=${rules}`, "--method=cma", "--generations=10", "--test-games=0"];
  return inScratch((folder) => piecesPerSecond("train", ...run, `--out=${folder}/out.json`));
}
