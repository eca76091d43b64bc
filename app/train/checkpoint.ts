import * as v from "valibot";
import type { GenerationResult, Learner } from "../../agents/learn/learner.ts";
import { digest } from "../../engine/digest.ts";
import { InputError, orUndefined } from "../../engine/errors.ts";
import { currentState, isCommandOf, taskAsTyped } from "./migrate.ts";
import type { TrainingPlan } from "./plan.ts";

const FORMAT = 1;

/** The part of a plan that a checkpoint belongs to. */
type RunIdentity = Pick<TrainingPlan, "command" | "task">;

const VERSIONED = v.object({ format: v.number() });

const CHECKPOINT = v.object({
  command: v.string(),
  /** A digest of the task, since a rule file may change under the same command. */
  lesson: v.string(),
  curve: v.array(v.object({ score: v.number(), pieces: v.number() })),
  state: v.record(v.string(), v.string()),
  checksum: v.string(),
});

/** The text of a checkpoint, after the generations whose progress is in `curve`. */
export function formatCheckpoint(
  run: RunIdentity,
  learner: Learner,
  curve: readonly GenerationResult[],
): string {
  const parts = Object.entries(learner.state).map(([key, view]) => [key, bytesOf(view).toBase64()]);
  const state = Object.fromEntries(parts);
  const content = { command: run.command, lesson: digest(run.task), curve, state };
  return `${JSON.stringify({ format: FORMAT, ...content, checksum: digest(content) })}\n`;
}

/**
 * Puts a checkpoint's state into a new learner, and gives the curve so far.
 * Throws an `InputError` whose message is meant to follow the file's name.
 */
export function restoreCheckpoint(
  text: string,
  run: RunIdentity,
  learner: Learner,
): GenerationResult[] {
  const { command, lesson: taskDigest, curve, state } = parse(text);
  if (!isCommandOf(run, command)) throw new InputError(`belongs to another run: ${command}`);
  if (![run.task, taskAsTyped(run.task, command)].some((task) => digest(task) === taskDigest)) {
    const others = run.task.inputs === undefined ? "" : ", features or first weights";
    throw new InputError(`was made under other rules${others}`);
  }
  const parts = currentState(state);
  for (const [key, view] of Object.entries(learner.state)) {
    const saved = Uint8Array.fromBase64(parts[key] ?? "");
    if (saved.length !== view.byteLength) throw new InputError("was made by another release");
    bytesOf(view).set(saved);
  }
  return curve;
}

function parse(text: string): Omit<v.InferOutput<typeof CHECKPOINT>, "checksum"> {
  const data: unknown = orUndefined(() => JSON.parse(text));
  if (v.is(VERSIONED, data) && data.format > FORMAT) {
    throw new InputError(`has format ${data.format}, which needs a newer Stackwell`);
  }
  const { success, output } = v.safeParse(CHECKPOINT, data);
  if (success) {
    const { checksum, ...content } = output;
    if (checksum === digest(content)) return content;
  }
  throw new InputError("is damaged, or is no checkpoint");
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
