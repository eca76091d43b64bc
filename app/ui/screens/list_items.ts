import type { Choice, Mood, Row } from "../../../render/scene.ts";
import type { FieldRules } from "../input/text_field.ts";
import type { Feedback, Offer } from "../offer.ts";

/** A choice, and what picking one of its values does. */
export interface Chooser extends Choice {
  pick(index: number): Feedback;
}

/** A row of a list, and what can be done with it. */
export type ListItem =
  & {
    /** Default: the label or, in a table, the row's place. */
    readonly id?: string;
    readonly help?: string;
    readonly mood?: Mood;
    readonly isMarked?: boolean;
    /** What else can be done with it. Their keys work while the cursor is on it. */
    readonly offers?: readonly Offer[];
  }
  & (
    | {
      readonly label: string;
      readonly detail?: string;
      readonly choice?: Chooser;
      open(): Feedback;
    }
    | { readonly choice: Chooser }
    | { readonly field: FieldRules; submit(text: string): Feedback }
    | { readonly cells: readonly string[]; readonly open?: () => Feedback }
  );

interface Choosing<T> {
  /** Default: the value itself, or "on" and "off". */
  show?(value: T): string;
  set(value: T): Feedback;
}

/** A choice among these values. A current value that is not among them is added at the end. */
export function chooser<T>(
  label: string,
  offered: readonly T[],
  current: T,
  { show = plainly, set }: Choosing<T>,
): Chooser {
  const values = offered.includes(current) ? offered : [...offered, current];
  const pick = (index: number): Feedback => index in values ? set(values[index]) : undefined;
  return {
    label,
    values: values.map((value) => show(value)),
    index: values.indexOf(current),
    pick,
  };
}

/** Picks the value one step on, going round at the ends. */
export function stepped({ values, index, pick }: Chooser, step: -1 | 1): Feedback {
  return pick((index + step + values.length) % values.length);
}

/** The choice in a row, if it has one. */
export function chooserOf(item: ListItem | undefined): Chooser | undefined {
  return item && "choice" in item ? item.choice : undefined;
}

/** The id by which events name the row at this place. */
export function idOf(item: ListItem, place: number): string {
  if (item.id !== undefined) return item.id;
  if ("label" in item) return item.label;
  return "field" in item ? item.field.label : chooserOf(item)?.label ?? `row ${place}`;
}

/** The row as a scene shows it. */
export function sceneRow(item: ListItem, place: number): Row {
  const { help, mood, isMarked, offers } = item;
  const id = idOf(item, place);
  const actions = offers?.map((offer) => ({ id: `${id}/${offer.id}`, label: offer.label }));
  const row = { id, help, mood, isMarked, actions };
  if ("cells" in item) {
    return { ...row, kind: "cells", cells: item.cells, canOpen: item.open !== undefined };
  }
  if ("field" in item) {
    return { ...row, kind: "field", label: item.field.label, value: item.field.value };
  }
  if (!("label" in item)) return { ...row, kind: "choice", choice: choiceOf(item.choice) };
  const { label, detail, choice } = item;
  return { ...row, kind: "button", label, detail, choice: choice && choiceOf(choice) };
}

/** The choice as a scene shows it. */
export function choiceOf({ label, values, index }: Chooser): Choice {
  return { label, values, index };
}

function plainly(value: unknown): string {
  return typeof value === "boolean" ? value ? "on" : "off" : String(value);
}
