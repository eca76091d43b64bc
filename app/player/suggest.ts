// The package's main entry is CommonJS, whose loader would add 25 ms to every start.
// @ts-types="fastest-levenshtein"
import { distance } from "fastest-levenshtein/esm/mod.js";

/** Longer words are no slip of the finger, and comparing them would be slow. */
const LONGEST_WORD = 100;
const SWAP_COST = 0.9;

/** A key or a name without what people vary: letter case, spaces, `-` and `_`. */
export function folded(word: unknown): string {
  return String(word).toLowerCase().replace(/[\s_-]/g, "");
}

/** The known word that `word` is most likely a misspelling of, if any is close. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestCost = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const name = candidate.toLowerCase();
    const cost = typed.length > 1 && name.startsWith(typed) ? 1 : slips(typed, name);
    if (cost < bestCost && cost < name.length) [best, bestCost] = [candidate, cost];
  }
  return best;
}

/** The edit distance, but two neighbours typed in the wrong order are the likeliest slip of all. */
function slips(typed: string, name: string): number {
  const at = typed.split("").findIndex((letter, i) => letter !== name[i]);
  if (at < 0 || at === typed.length - 1) return distance(typed, name);
  const swapped = typed.slice(0, at) + typed[at + 1] + typed[at] + typed.slice(at + 2);
  return Math.min(distance(typed, name), distance(swapped, name) + SWAP_COST);
}

/** Ends a message about an unknown word: `did you mean "nes"? Allowed: classic, nes`. */
export function didYouMean(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  const list = known.join(", ");
  return guess === undefined ? `allowed: ${list}` : `did you mean "${guess}"? Allowed: ${list}`;
}
