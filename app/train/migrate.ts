// Some checkpoints and weights files hold their run's options as they were typed, even those that
// had no effect. These functions recognise such a file as that of the run being resumed.

import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import { defaultCap } from "../../agents/family.ts";
import type { TrainingTask } from "../../agents/learn/learner.ts";
import {
  ALL_ROWS,
  FOUR_WIDE_OUTPUTS,
  OUTPUTS,
  ROWS,
  UNITS,
  WEIGHT_ONE,
} from "../../agents/rival/layout.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import type { TrainingPlan } from "./plan.ts";

const FOR_FRAMES = / --(level|hz|reaction|misdrop) \S+/g;

/** Whether a stored command is that of this run. */
export function isCommandOf(
  { command, task }: Pick<TrainingPlan, "command" | "task">,
  stored: string,
): boolean {
  return stored === command || !hasFrames(task.rules) && stored.replace(FOR_FRAMES, "") === command;
}

/** The task with the limits that such a command spells out, and without its family's line cap. */
export function taskAsTyped(task: TrainingTask, stored: string): TrainingTask {
  const valueOf = (flag: string): number | undefined => {
    const typed = new RegExp(` ${flag} (\\S+)`).exec(stored);
    return typed === null ? undefined : Number(typed[1]);
  };
  const hz = valueOf("--hz");
  const limits = {
    tapGap: hz === undefined ? DEFAULT_LIMITS.tapGap : Math.ceil(60 / hz),
    reaction: valueOf("--reaction") ?? 0,
    misdrop: valueOf("--misdrop") ?? 0,
    maxLines: stored.includes(" --max-lines ") ? task.limits.maxLines : defaultCap(task.rules),
  };
  return { ...task, limits };
}

/**
 * A checkpoint's state. Some of `rival`'s hold a `table` of fractions in place of the `weights`,
 * and end before the rows of the details.
 */
export function currentState(state: Readonly<Record<string, string>>): Record<string, string> {
  if (!Object.hasOwn(state, "table")) return state;
  const padded = (text: string, words: number): Uint8Array<ArrayBuffer> => {
    const bytes = new Uint8Array(4 * words);
    bytes.setFromBase64(text);
    return bytes;
  };
  const table = new Float32Array(padded(state.table, ALL_ROWS * UNITS).buffer);
  // The rest of the run may be too short to learn four-wide, so that style starts out as the others.
  table.copyWithin(FOUR_WIDE_OUTPUTS * UNITS, OUTPUTS * UNITS, ROWS * UNITS);
  return {
    weights: new Uint8Array(table.map((weight) => weight * WEIGHT_ONE).buffer).toBase64(),
    visits: padded(state.visits ?? "", ALL_ROWS).toBase64(),
  };
}
