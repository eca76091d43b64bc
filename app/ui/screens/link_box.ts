import type { Replay } from "../../../engine/replay/replay.ts";
import { causeOf, messageOf, sentence } from "../../player/errors.ts";
import { openBox } from "../dialog.ts";
import { backOffer, type Feedback, keyed, type Offer, when } from "../offer.ts";
import type { Context } from "../screen.ts";
import type { Shared, SharedPosition, Sharing } from "../sharing.ts";

/** What a screen has to share. */
interface Shareable {
  readonly position?: SharedPosition;
  readonly replay?: Replay;
}

const LOCAL_LINK = "It opens only on this computer. For other people, put the address of an " +
  "exported page before the #.";

/** The offer to copy a position as a fumen link. A page has more ways to share it, and its game. */
export function copyOffer(
  context: Context,
  position: () => SharedPosition,
  replay?: Replay,
): Offer {
  return shareOffers(context, () => ({ position: position(), replay })).at(0) ??
    keyed("copy", "copy link", "c", () => copyFumen(context, position()));
}

/** On a page, the offer to choose among the ways of sharing. */
export function shareOffers(context: Context, shareable: () => Shareable): Offer[] {
  const { sharing } = context;
  return when(sharing, keyed("copy", "share", "c", () => askHow(context, sharing!, shareable())));
}

/** Opens what has come in a link or a file, or says in a box what is wrong with it. */
export async function openShared(
  context: Context,
  arriving: Promise<Shared | undefined>,
): Promise<void> {
  try {
    const shared = await arriving;
    if (shared === undefined) return;
    const { screens } = context;
    if ("replay" in shared) context.open(screens.replay(shared.replay));
    else if ("recording" in shared) context.open(screens.review(shared.recording));
    else context.open(screens.position(shared.position));
  } catch (error) {
    const text = [sentence(messageOf(error))];
    openBox(context, () => ({ title: "Not opened", mood: "bad", text }), {
      offers: () => [closeOffer(context)],
    });
  }
}

function askHow(context: Context, sharing: Sharing, { position, replay }: Shareable): void {
  const way = (id: string, label: string, share: () => Feedback): Offer =>
    keyed(id, label, id[0], () => (context.back(), share()));
  const link = (make: () => Promise<string>) => (): Feedback =>
    copy(context, "Link copied", make(), sharing.isLocal ? [LOCAL_LINK] : []);
  const [first, ...others] = [
    ...when(
      replay,
      way("replay", "link to the replay", link(() => sharing.replayLink(replay!))),
      way("save", "save as a file", () => sharing.saveFile(replay!)),
    ),
    ...when(
      position,
      way("position", "link to this position", link(() => sharing.positionLink(position!))),
      way("fumen", "fumen link", () => copyFumen(context, position!)),
    ),
  ];
  openBox(context, () => ({ title: "Share" }), {
    offers: () => [
      { ...first, isPrimary: true },
      ...others,
      backOffer("cancel", () => context.back()),
    ],
  });
}

function copyFumen(context: Context, { board, queue, hold }: SharedPosition): Feedback {
  const link = context.boards.link([{ board, pieces: queue, hold }]);
  const notes = context.frontend.canQuit ? ["It is also printed when you quit."] : [];
  return copy(context, "Copied as a fumen link", link, notes);
}

async function copy(
  context: Context,
  title: string,
  making: Promise<string>,
  notes: readonly string[],
): Promise<string | void> {
  const { frontend, top } = context;
  let link: string;
  try {
    link = await making;
  } catch (error) {
    return `No link could be made: ${causeOf(error)}`;
  }
  frontend.copy(link);
  // A terminal may ignore the request, and never says so.
  context.report(link);
  if (context.top !== top) return;
  // Safari lets a page copy only at the very moment of a tap.
  const again = keyed("copy", "copy again", "c", () => frontend.copy(link));
  openBox(context, () => ({ title, text: [link, ...notes] }), {
    offers: () => [closeOffer(context), ...when(context.sharing, again)],
  });
}

function closeOffer(context: Context): Offer {
  return { ...backOffer("close", () => context.back()), isPrimary: true };
}
