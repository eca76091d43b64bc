import { quote } from "../../../engine/errors.ts";
import type { DataMistake } from "../tidy.ts";
import type { Pack } from "../../player/puzzles/pack.ts";
import { nearest } from "../../player/suggest.ts";
import type { PuzzleDraft } from "./pack_schema.ts";

/** After this many mistakes, unknown ids get no suggestion, which is slow to find. */
const MOST_SUGGESTIONS = 50;

/** The doubled ids, the exits that lead nowhere, and the puzzles that no exit leads to. */
export function linkMistakes(drafts: readonly PuzzleDraft[], order: Pack["order"]): DataMistake[] {
  const ids = drafts.map(({ id }) => id);
  const known = ids.filter((id) => id !== undefined);
  const reached = order === "any" ? new Set(drafts.keys()) : reachedFromFirst(drafts);
  const mistakes: DataMistake[] = [];
  for (const [index, { id, exits }] of drafts.entries()) {
    const report = (key: string[], message: string): void => {
      mistakes.push({ path: ["puzzles", index, ...key], message });
    };
    if (id !== undefined && ids.indexOf(id) < index) {
      report(["id"], `the id ${quote(id)} is used twice`);
    } else if (id !== undefined && !reached.has(index)) {
      report(["id"], `${quote(id)} is unreachable: no exits lead to it from the first puzzle`);
    }
    for (const [name, to] of Object.entries(exits ?? {})) {
      if (ids.includes(to)) continue;
      const guess = mistakes.length < MOST_SUGGESTIONS ? nearest(to, known) : undefined;
      const advice = guess === undefined ? "" : `; did you mean "${guess}"?`;
      report(
        ["exits", name],
        `the exit ${quote(name)} leads to the unknown id ${quote(to)}${advice}`,
      );
    }
  }
  return mistakes;
}

function reachedFromFirst(drafts: readonly PuzzleDraft[]): Set<number> {
  const reached = new Set([0]);
  for (const index of reached) {
    for (const to of Object.values(drafts[index]?.exits ?? {})) {
      reached.add(drafts.findIndex(({ id }) => id === to));
    }
  }
  return reached;
}
