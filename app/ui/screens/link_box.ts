import type { Position } from "../../../engine/position.ts";
import { causeOf } from "../../player/errors.ts";
import { openBox } from "../dialog.ts";
import { backOffer, keyed, type Offer } from "../offer.ts";
import type { Context } from "../screen.ts";

/** The offer to copy a position as a fumen link, which is then shown in a box. */
export function copyOffer(context: Context, position: () => Position): Offer {
  return keyed("copy", "copy link", "c", () => copy(context, position()));
}

async function copy(context: Context, { board, queue, hold }: Position): Promise<string | void> {
  const { frontend, top } = context;
  let link: string;
  try {
    link = await context.boards.link([{ board, pieces: queue, hold }]);
  } catch (error) {
    return `No link could be made: ${causeOf(error)}`;
  }
  frontend.copy(link);
  // A terminal may ignore the request, and never says so.
  context.report(link);
  if (context.top !== top) return;
  const text = frontend.canQuit ? [link, "It is also printed when you quit."] : [link];
  openBox(context, () => ({ title: "Copied as a fumen link", text }), {
    offers: () => [{ ...backOffer("close", () => context.back()), isPrimary: true }],
  });
}
