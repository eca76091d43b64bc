import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { InputError } from "../../../../engine/errors.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import type { EditEvent } from "../../../../render/frontend.ts";
import type { GameScene } from "../../../../render/scene.ts";
import { causeOf, naming } from "../../../player/errors.ts";
import { MAX_BOARD_LENGTH } from "../../../player/own_position.ts";
import { commonOffers } from "../../common_offers.ts";
import { prompt } from "../../dialog.ts";
import { keyed, type Offer, primary } from "../../offer.ts";
import { rulesTitle } from "../../scores/titles.ts";
import { iconOf } from "../../scene/game_scene.ts";
import type { Context, Screen } from "../../screen.ts";
import type { GivenPosition } from "../../sharing.ts";
import { shareOffers } from "../link_box.ts";
import { begin, playableRules, startLevel } from "../new_game.ts";
import { analysisScreen } from "./analysis_screen.ts";
import { Draft } from "./draft.ts";

const PROMPTS = {
  Board: "Paste a fumen link, rows such as XXXX__XXXX, or 200 digits. Or type rows, joined by /.",
  Pieces: "Type the pieces to deal first, such as TJI. Others follow by chance.",
};

const TITLE = "Your own position";

/** The pieces that are drawn; the rest are only counted. */
const MOST_SHOWN = 5;

/** Takes a board and pieces, by pasting or typing, and leads to playing, watching or analysing. */
export class PositionScreen implements Screen {
  readonly #draft: Draft;
  #isThinking = false;

  constructor(private readonly context: Context, given?: GivenPosition) {
    const named = given?.rules ? context.ruleSets[given.rules] : undefined;
    const rules = named && hasFrames(named) ? named : playableRules(context);
    const level = Math.max(given?.level ?? startLevel(rules, context.settings), rules.firstLevel);
    this.#draft = new Draft(context.boards, rules, level);
    if (given) context.notify(naming("the link's board", this.#draft.setBoard(given.board)));
  }

  /** A paste outside a field is a whole board. */
  edit(event: EditEvent): void {
    if (event.type === "paste") this.#askForBoard(event.text, true);
  }

  offers(): Offer[] {
    const { context } = this;
    const draft = this.#draft;
    const level = (key: string, label: string, step: number): Offer => ({
      ...keyed(key, label, key, () => draft.changeLevel(step)),
      group: "level",
      repeats: true,
    });
    return [
      primary("play", "play", () => context.open(begin(context, draft.setup))),
      keyed("board", "edit the board", "b", () => this.#askForBoard(draft.boardText)),
      keyed("pieces", "set the pieces", "p", () => this.#askForPieces()),
      keyed("watch", "watch the AI", "w", () => this.#watch()),
      keyed("analyse", "rank the moves", "a", () => this.#analyse()),
      level("left", "lower level", -1),
      level("right", "higher level", 1),
      keyed("rules", "other rules", "r", () => this.#changeRules()),
      ...shareOffers(context, () => {
        const { rules, level, diagram: { board, pieces, hold } } = draft;
        return { position: { rules, level, board, queue: pieces, hold } };
      }),
      ...commonOffers(context),
    ];
  }

  view(): GameScene {
    const { rules, level, diagram: { board, pieces, hold } } = this.#draft;
    const text = [
      "Paste a fumen link or rows of squares, or type a board.",
      "Games from here rank on a list of their own.",
    ];
    return {
      kind: "game",
      title: TITLE,
      well: { board },
      level,
      figures: [
        { label: "Rules", value: rulesTitle(rules.name) },
        { label: "Pieces given", value: String(pieces.length) },
      ],
      next: pieces.slice(0, MOST_SHOWN).map((kind) => iconOf(rules, kind)),
      hold: rules.hold && hold ? { piece: iconOf(rules, hold), usable: true } : undefined,
      panels: [{ title: "", text }],
      status: this.#isThinking ? "The coach is thinking." : undefined,
    };
  }

  #askForBoard(text: string, isGiven = false): void {
    prompt(this.context, {
      title: TITLE,
      text: PROMPTS.Board,
      field: { label: "Board", value: tidy(text), tidy },
      submit: (text) => this.#draft.setBoard(text),
    }, isGiven);
  }

  #askForPieces(): void {
    prompt(this.context, {
      title: TITLE,
      text: PROMPTS.Pieces,
      field: { label: "Pieces", value: this.#draft.diagram.pieces.join(""), tidy },
      submit: (text) => this.#draft.setPieces(text),
    });
  }

  #watch(): void {
    const { context } = this;
    const setup = { ...this.#draft.setup, seed: context.newSeed() };
    context.open(context.screens.watch(setup, { limits: DEFAULT_LIMITS, speed: 1 }));
  }

  #changeRules(): Promise<void> {
    const offered = Object.values(this.context.ruleSets).filter(hasFrames);
    return this.#draft.setRules(offered[(offered.indexOf(this.#draft.rules) + 1) % offered.length]);
  }

  async #analyse(): Promise<string | void> {
    const { context } = this;
    const { firstPieces, ...setup } = this.#draft.setup;
    if (firstPieces === undefined) throw new InputError("first give a piece to place");
    const pieces = firstPieces.slice(0, setup.rules.previews + 1);
    this.#isThinking = true;
    try {
      const screen = await analysisScreen(context, { ...setup, pieces });
      if (context.top === this) context.open(screen);
    } catch (error) {
      return causeOf(error);
    } finally {
      this.#isThinking = false;
    }
  }
}

/** One character past the limit is kept, so that a longer text is refused and not cut. */
function tidy(text: string): string {
  return text.replace(/[\s\p{C}]/gu, " ").slice(0, MAX_BOARD_LENGTH + 1);
}
