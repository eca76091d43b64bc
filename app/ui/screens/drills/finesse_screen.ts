import { counted } from "../../../../engine/counted.ts";
import { wastedKeys } from "../../../../engine/figures/finesse.ts";
import { sameCells } from "../../../../engine/piece.ts";
import { startingPosition } from "../../../../engine/position.ts";
import { Random } from "../../../../engine/random.ts";
import type { GameScene, Panel } from "../../../../render/scene.ts";
import {
  allTargets,
  FINESSE_RULES,
  nextTarget,
  type Owed,
  OWED_TRIES,
  owedAfter,
  type Target,
} from "../../../player/drills/finesse.ts";
import { type Streak, streakAfter, streakNote } from "../../../player/drills/streak.ts";
import type { RecordedMove } from "../../../player/move_record.ts";
import { OpenNote } from "../../../player/notebook.ts";
import { keysText } from "../../../player/review/keys.ts";
import { commonOffers } from "../../common_offers.ts";
import { bound, type Offer, primary, when } from "../../offer.ts";
import type { Context } from "../../screen.ts";
import { OnePiece } from "../../seats/one_piece.ts";
import { OnePieceScreen } from "../one_piece_screen.ts";
import { streakFigures } from "./drill.ts";

/** Targets on an empty floor, each dealt again until it is reached with the fewest keys. */
export class FinesseScreen extends OnePieceScreen {
  isLoading = true;
  readonly #targets = allTargets();
  readonly #random: Random;
  readonly #streak: OpenNote<Streak>;
  readonly #owed: OpenNote<Owed>;
  /** The targets of this sitting, and those of them that were clean at the first try. */
  readonly #sitting = { targets: 0, clean: 0 };
  #target!: Target;
  protected piece!: OnePiece;
  /** Set while a target is being repeated: what went wrong, and the right keys. */
  #fault: Panel | undefined;
  #praise: Panel | undefined;
  #storing: Promise<unknown> | undefined;

  constructor(private readonly context: Context) {
    super();
    this.#random = new Random(context.newSeed());
    this.#streak = streakNote(context.store, "finesse");
    this.#owed = new OpenNote(context.store, OWED_TRIES, "modern", {});
    this.#deal();
    const loading = Promise.all([this.#streak.load(), this.#owed.load()]);
    context.notify(loading.then(() => {}).finally(() => this.isLoading = false));
  }

  offers(): Offer[] {
    const giveUp = (): void => this.#miss({ title: "The right keys", text: [] });
    return [
      ...when(!this.#fault, bound("coach", "show the keys", giveUp)),
      ...when(this.#fault, primary("next", "skip", () => this.#skip())),
      ...commonOffers(this.context),
    ];
  }

  view(): GameScene {
    const scene = this.piece.scene();
    const { kind, cells } = this.#target;
    const { targets, clean } = this.#sitting;
    const share = { label: "Clean", value: `${clean} of ${targets}` };
    const task = {
      title: "Target",
      text: ["Drop the piece on the outline, with the fewest keys."],
    };
    return {
      ...scene,
      title: "Finesse",
      level: undefined,
      well: { ...scene.well, marks: [{ role: "advice", kind, cells }] },
      figures: [...streakFigures(this.#streak.value), share],
      panels: [this.#fault ?? this.#praise ?? task],
      status: this.context.frontend.reportsReleases
        ? "DAS is one key: hold it until the piece is at the wall."
        : "Keys cannot be held here, so DAS is the key that goes to the wall.",
    };
  }

  async close(): Promise<void> {
    await this.#storing;
  }

  #deal(): void {
    this.#target = nextTarget(this.#targets, this.#owed.value, this.#random, this.#target);
    const rules = FINESSE_RULES;
    const position = { ...startingPosition({ rules, pieces: [this.#target.kind] }), rules };
    this.piece = new OnePiece(this.context, position, "untimed");
    this.#fault = undefined;
  }

  #skip(): void {
    this.#praise = undefined;
    this.#deal();
  }

  protected judge({ position, played, keys = [] }: RecordedMove): void {
    const pressed = `You pressed: ${keysText(keys)}.`;
    if (!sameCells(played.cells, this.#target.cells)) {
      return this.#miss({ title: "Off the target", mood: "bad", text: [pressed] });
    }
    const wasted = wastedKeys(FINESSE_RULES, position.board, played.cells, keys);
    if (wasted > 0) {
      const title = `${counted(wasted, "key")} too many`;
      return this.#miss({ title, mood: "bad", text: [pressed] });
    }
    this.#count(true);
    this.#praise = { title: "Clean", mood: "good", text: [pressed] };
    this.#deal();
  }

  #miss(fault: Panel): void {
    this.#count(false);
    const needed = { text: `Needed: ${keysText(this.#target.keys)}.`, mood: "good" as const };
    this.#fault = { ...fault, text: [needed, ...fault.text ?? []] };
    this.piece.startOver();
  }

  /** Only the first try at a target counts. */
  #count(isClean: boolean): void {
    if (this.#fault) return;
    const target = this.#target;
    this.#sitting.targets++;
    if (isClean) this.#sitting.clean++;
    const storing = Promise.all([
      this.#streak.change((streak) => streakAfter(streak, isClean)),
      this.#owed.change((owed) => owedAfter(owed, target, isClean)),
    ]);
    this.#storing = storing.catch(() => {});
    this.context.notify(storing.then(() => {}));
  }
}
