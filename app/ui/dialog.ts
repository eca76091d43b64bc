import type { ButtonEvent } from "../../render/frontend.ts";
import type { Overlay } from "../../render/scene.ts";
import { messageOf, sentence } from "../player/errors.ts";
import { type FieldRules, TextField } from "./input/text_field.ts";
import { backOffer, type Feedback, primary } from "./offer.ts";
import type { Context, Screen } from "./screen.ts";

/** Opens a box over the top screen, which stays in view behind it. */
export function openBox(
  context: Context,
  overlay: () => Overlay,
  parts: Omit<Screen, "view"> = {},
): Screen {
  const under = context.top!;
  const pads = under.pads?.map((pad) => ({ ...pad, isActive: parts.press !== undefined }));
  const box = Object.assign(parts, {
    view: () => ({ ...under.view(), overlay: overlay() }),
    pads,
  });
  context.open(box);
  return box;
}

/** What is asked before something that cannot be taken back. */
export interface Question {
  readonly title: string;
  /** What a yes costs. */
  readonly text: string;
  /** The label of each answer. The default no is "cancel". */
  readonly yes: string;
  readonly no?: string;
  /** Set where Enter led to the question, and so must not answer it. */
  readonly yesKey?: string;
}

/** Asks in a box, and does the work after a yes. Over a running game, the next move is a no. */
export function ask(context: Context, question: Question, work: () => Feedback): void {
  const { title, text, yes, no = "cancel", yesKey } = question;
  const agree = primary("yes", yes, () => {
    context.back();
    return work();
  });
  const under = context.top!;
  const playOn = (event: ButtonEvent): void => {
    if (event.motion === "release") return;
    context.back();
    under.press?.(event);
  };
  openBox(context, () => ({ title, text: [text] }), {
    press: under.pads?.some(({ isActive }) => isActive) ? playOn : undefined,
    offers: () => [
      yesKey ? { ...agree, isPrimary: false, keys: [yesKey] } : agree,
      backOffer(no, () => context.back()),
    ],
  });
}

/** A box that asks for a text. */
export interface Prompt {
  readonly title: string;
  readonly text?: string;
  readonly field: FieldRules;
  /** Takes the text. If it throws a player's error, the box stays with the text, to be mended. */
  submit(text: string): Feedback;
}

/** Asks for a text in a box. With `isGiven`, the field's text is tried at once. */
export function prompt(context: Context, { title, text, ...asked }: Prompt, isGiven = false): void {
  const field = new TextField(asked.field);
  let refusal: string | undefined;
  let isSubmitting = false;

  async function submit(): Promise<void> {
    isSubmitting = true;
    try {
      const feedback = await asked.submit(field.text);
      if (context.top === box) context.back();
      context.notify(feedback);
    } catch (error) {
      refusal = sentence(messageOf(error));
      // A refused link is too long to erase by hand, so the next paste takes its place.
      field.isStale = true;
    }
    isSubmitting = false;
  }

  const overlay = (): Overlay => ({
    title,
    text: refusal ? [{ text: refusal, mood: "bad" }] : text ? [text] : [],
    field: field.shown,
  });
  const box = openBox(context, overlay, {
    field,
    // Keys that follow Enter are for the screen that follows the box.
    get isLoading() {
      return isSubmitting;
    },
    offers: () => [primary("done", "done", submit), backOffer("cancel", () => context.back())],
  });
  if (isGiven) context.notify(submit());
}
