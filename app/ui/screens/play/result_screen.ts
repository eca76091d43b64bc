import { replayOf } from "../../../../engine/replay/replay.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { GameScene, Hint, Overlay } from "../../../../render/scene.ts";
import { commonHints, doCommonAction, pressedKey } from "../../input/common_keys.ts";
import { actionOf } from "../../../player/keys.ts";
import { cleanName } from "../../../player/scores/player_name.ts";
import { gapText } from "../../../player/scores/result.ts";
import { listTitle } from "../../../player/scores/score_list.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { type SavedGame, TOP_PLACES } from "../../../player/store.ts";
import { messageOf, sentence } from "../../../player/errors.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import { NameField } from "../../input/name_field.ts";
import { playAgain } from "../new_game.ts";
import { endingOf } from "../../scene/ending.ts";
import type { GameSession } from "../../session.ts";

const CHOICES: readonly Hint[] = [
  { keys: ["enter"], label: "play again" },
  { keys: ["t"], label: "top ten" },
  { keys: ["v"], label: "review" },
];

const NAME_HINTS: readonly Hint[] = [
  { keys: ["enter"], label: "use this name" },
  { keys: ["escape"], label: "no name" },
];

/** The end of a game: saves the game at once, then asks for a name if it made the list. */
export class ResultScreen implements Screen {
  readonly #guard: KeyGuard;
  /** The store's work so far, whose failures end up in `#warning`. */
  #storing: Promise<void>;
  #isSaving = true;
  #saved: SavedGame | undefined;
  #warning: string | undefined;
  #field: NameField | undefined;

  constructor(private readonly context: Context, private readonly session: GameSession) {
    this.#guard = new KeyGuard(context);
    this.#storing = this.#track(this.#save());
  }

  get pace(): number {
    return this.#guard.pace;
  }

  tick(): Tick {
    return this.#guard.tick();
  }

  handle(event: InputEvent): void {
    if (!this.#guard.admits(event)) return;
    const key = pressedKey(event);
    if (this.#field === undefined) return key ? this.#choose(key) : undefined;
    if (key === "enter") this.#giveName();
    else if (key === "escape") this.#giveName("");
    else this.#field.handle(event);
  }

  scene(): GameScene {
    const scene = this.session.scene();
    return {
      ...scene,
      callout: endingOf(this.session.game).callout,
      overlay: this.#overlay(scene),
    };
  }

  async close(): Promise<void> {
    this.#giveName();
    await this.#storing;
    if (this.#warning) this.context.report(this.#warning);
  }

  async #save(): Promise<void> {
    if (!this.session.isNew) return;
    const saved = this.#saved = await this.session.save();
    this.#warning = saved.warning;
    const isNameWanted = this.#isOnList && this.context.settings.name === null &&
      !this.session.isByAgent;
    if (isNameWanted) this.#field = new NameField(await this.context.store.lastName());
  }

  get #isOnList(): boolean {
    return (this.#saved?.rank ?? Infinity) <= TOP_PLACES;
  }

  #giveName(name = this.#field && cleanName(this.#field.text)): void {
    this.#field = undefined;
    if (this.#saved === undefined || name === undefined || name === this.#saved.name) return;
    this.#storing = this.#track(this.context.store.nameScore(this.#saved.id, name));
  }

  async #track(work: Promise<void>): Promise<void> {
    await work.catch((error) => void (this.#warning = messageOf(error)));
    this.#isSaving = false;
    this.context.wake();
  }

  #choose(key: string): void {
    const { context, session } = this;
    const action = actionOf(context.bindings, key);
    if (action === "menu" || action === "quit") doCommonAction(context, action);
    else if (key === "enter" || action === "restart") {
      if (!this.#isSaving) context.replace(playAgain(context, session));
    } else if (key === "t") context.open(context.screens.scores(this.#saved, this.#storing));
    else if (key === "v") context.open(context.screens.review(replayOf(session.match)));
    else doCommonAction(context, action);
  }

  #overlay({ figures }: GameScene): Overlay {
    const { title, reason } = endingOf(this.session.game);
    const lines = [reason, this.#placing(), this.#gap(), this.#warning && sentence(this.#warning)];
    const text = lines.filter((line) => line !== undefined);
    const overlay = { title, text, figures, aside: true };
    if (this.#guard.isUp || this.#isSaving) return overlay;
    if (this.#field === undefined) {
      return { ...overlay, hints: [...CHOICES, ...commonHints(this.context)] };
    }
    const field = { label: "Name", value: this.#field.shown };
    return { ...overlay, field, hints: NAME_HINTS };
  }

  #gap(): string | undefined {
    const { best, match } = this.session;
    return best && this.#saved?.rank && !match.aided ? gapText(this.#saved, best) : undefined;
  }

  #placing(): string | undefined {
    if (this.#saved === undefined || !this.#isOnList) return undefined;
    return `Number ${this.#saved.rank} in ${listTitle(this.#saved.list)}!`;
  }
}
