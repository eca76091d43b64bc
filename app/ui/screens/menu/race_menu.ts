import { InputError } from "../../../../engine/errors.ts";
import { MODES } from "../../../../engine/modes/registry.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import type { GameChoice } from "../../../player/levels.ts";
import { prompt } from "../../dialog.ts";
import type { Context, Screen } from "../../screen.ts";
import { raceAgainst, raceAgainstBest } from "../../versus/replay_race.ts";
import { ListScreen } from "../list_screen.ts";
import { playableRules, setupOfGame } from "../new_game.ts";
import { openRace } from "../race_offer.ts";
import { kindItems, modeGame, rememberedLevel } from "./game_items.ts";
import { Opponents } from "./opponents.ts";

const MAX_PATH_LENGTH = 4096;
const RANKED_MODES = Object.keys(MODES).filter((name) => MODES[name].ranking !== "none");

/** Picks a game, and whom to race in it. */
export function raceMenu(context: Context): Screen {
  const { ruleSets, store, screens } = context;
  const names = Object.keys(ruleSets).filter((name) => hasFrames(ruleSets[name]));
  const opponents = new Opponents(context);
  let game: GameChoice = modeGame("sprint");

  async function raceBest(): Promise<void> {
    const race = await raceAgainstBest(store, {
      ...setupOfGame(context, game),
      seed: context.newSeed(),
    });
    if (context.top === screen) context.open(screens.duel(race.setup, race.plan));
  }

  const screen = new ListScreen(context, () => ({
    title: "Race",
    items: [
      {
        label: "Race your best",
        help: "Your best game plays beside you. Yours has new pieces, and is ranked.",
        open: raceBest,
      },
      ...opponents.startItems({ ...setupOfGame(context, game), race: true }),
      {
        label: "Race a replay file",
        help: "A friend's game plays beside you, and you get its pieces, rules and mode.",
        open: () => raceFile(context),
      },
      ...kindItems(context, names, game, (chosen) => void (game = chosen), RANKED_MODES),
      { choice: rememberedLevel(context, game), help: "On a higher level, pieces fall faster." },
      ...opponents.choiceItems(playableRules(context, game.rules)),
    ],
  }));
  return screen;
}

/** A terminal asks for a path, and a page has the browser pick a file. */
async function raceFile(context: Context): Promise<void> {
  const { readReplay, sharing } = context;
  if (readReplay) return askForPath(context, readReplay);
  const picked = await sharing?.pickFile();
  if (picked === undefined) return;
  if (!("replay" in picked)) throw new InputError("only a Stackwell replay can be raced");
  await openRace(context, picked.replay);
}

function askForPath(context: Context, read: NonNullable<Context["readReplay"]>): void {
  prompt(context, {
    title: "Race a replay file",
    text: "Type its path, or drag the file into this window.",
    field: {
      label: "File",
      value: "",
      tidy: (typed) => typed.replace(/\p{Cc}/gu, "").slice(0, MAX_PATH_LENGTH),
    },
    async submit(text) {
      const box = context.top;
      // A terminal puts quotes around the path of a file that is dragged in.
      const { setup, plan } = raceAgainst(await read(text.trim().replace(/^(['"])(.*)\1$/, "$2")));
      if (context.top === box) context.replace(context.screens.duel(setup, plan));
    },
  });
}
