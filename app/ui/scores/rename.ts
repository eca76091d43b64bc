import { cleanName } from "../../player/scores/player_name.ts";
import type { Score } from "../../player/store.ts";
import { prompt } from "../dialog.ts";
import { nameField } from "../input/text_field.ts";
import type { Context } from "../screen.ts";

/** Asks for the name on a score, and stores it. Later games carry it too. */
export function askForName(context: Context, score: Score, named?: (name: string) => void): void {
  prompt(context, {
    title: "The name on this score",
    field: nameField(score.name),
    async submit(text) {
      const name = cleanName(text);
      await context.store.nameScore(score.id, name);
      named?.(name);
    },
  });
}
