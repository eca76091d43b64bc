import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { InputError } from "../../../../engine/errors.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { GameScene, Hint, Overlay } from "../../../../render/scene.ts";
import { MAX_BOARD_LENGTH } from "../../../player/own_position.ts";
import { causeOf, sentence } from "../../../player/errors.ts";
import { doCommonAction, pressedKey, struckKey } from "../../input/common_keys.ts";
import { actionOf } from "../../../player/keys.ts";
import { iconOf } from "../../scene/game_scene.ts";
import type { Context, Screen } from "../../screen.ts";
import { begin, playableRules, startLevel } from "../new_game.ts";
import { analysisScreen } from "./analysis_screen.ts";
import { Draft } from "./draft.ts";

const PROMPTS = {
  Board: "Paste a fumen link, rows such as XXXX__XXXX, or 200 digits. Or type rows, joined by /.",
  Pieces: "Type the pieces to deal first, such as TJI. Others follow by chance.",
};

const HINTS: readonly Hint[] = [
  { keys: ["enter"], label: "play" },
  { keys: ["w"], label: "watch" },
  { keys: ["a"], label: "analyse" },
  { keys: ["b"], label: "board" },
  { keys: ["p"], label: "pieces" },
  { keys: ["left", "right"], label: "level" },
  { keys: ["r"], label: "rules" },
  { keys: ["escape"], label: "back" },
];

/** The pieces that are drawn; the rest are only counted. */
const MOST_SHOWN = 5;

/** Takes a board and pieces, by pasting or typing, and leads to playing, watching or analysing. */
export class PositionScreen implements Screen {
  readonly #draft: Draft;
  #field: { readonly label: keyof typeof PROMPTS; text: string } | undefined;
  #message: string | undefined;
  #isLive = true;

  constructor(private readonly context: Context) {
    const rules = playableRules(context);
    this.#draft = new Draft(context.boards, rules, startLevel(rules, context.settings));
    this.#field = { label: "Board", text: "" };
  }

  handle(event: InputEvent): void {
    if (event.type === "hide" || event.type === "show") this.#isLive = event.type === "show";
    const key = struckKey(event);
    if (event.type !== "paste" && key === undefined) return;
    // A refused link is too long to erase by hand, so the next paste takes its place.
    if (event.type === "paste" && this.#field && this.#message) this.#field.text = "";
    this.#message = undefined;
    if (event.type === "paste") this.#paste(event.text);
    else if (this.#field && event.type === "key") this.#type(event.key, event.text ?? "");
    else if (key === "left" || key === "right") this.#draft.changeLevel(key === "left" ? -1 : 1);
    else if (pressedKey(event)) this.#attempt(() => this.#do(key!));
  }

  scene(): GameScene {
    const { rules, level, diagram: { board, pieces, hold } } = this.#draft;
    const text = ["Games from here rank on a list of their own."];
    return {
      kind: "game",
      title: "Your own position",
      well: { board },
      level,
      figures: [
        { label: "Rules", value: rules.name },
        { label: "Pieces given", value: String(pieces.length) },
      ],
      next: pieces.slice(0, MOST_SHOWN).map((kind) => iconOf(rules, kind)),
      hold: rules.hold && hold ? { piece: iconOf(rules, hold), usable: true } : undefined,
      panels: [{ title: "", text }],
      status: this.#field ? undefined : this.#message,
      hints: this.#field ? [] : HINTS,
      overlay: this.#overlay(),
    };
  }

  close(): void {
    this.#isLive = false;
  }

  /** Outside a field, a paste is a whole board. */
  #paste(text: string): void {
    const isWhole = this.#field === undefined;
    this.#field ??= { label: "Board", text: "" };
    this.#append(text);
    if (isWhole) this.#attempt(() => this.#submit());
  }

  #type(key: string, text: string): void {
    const field = this.#field!;
    if (key === "enter") this.#attempt(() => this.#submit());
    else if (key === "escape") this.#field = undefined;
    else if (key === "backspace") field.text = field.text.replace(/.$/u, "");
    else this.#append(key === "space" ? " " : text);
  }

  /** One character past the limit is kept, so that a longer text is refused and not cut. */
  #append(text: string): void {
    const field = this.#field!;
    field.text = (field.text + text.replace(/[\s\p{C}]/gu, " ")).slice(0, MAX_BOARD_LENGTH + 1);
  }

  /** A text that is refused stays in its field, to be mended. */
  async #submit(): Promise<void> {
    const { label, text } = this.#field!;
    if (label === "Pieces") this.#draft.setPieces(text);
    else {
      const warning = await this.#draft.setBoard(text);
      this.#message = warning && sentence(warning);
    }
    this.#field = undefined;
  }

  async #do(key: string): Promise<void> {
    const { context } = this;
    const draft = this.#draft;
    const action = actionOf(context.bindings, key);
    if (key === "b") this.#field = { label: "Board", text: "" };
    else if (key === "p") this.#field = { label: "Pieces", text: draft.diagram.pieces.join("") };
    else if (key === "r") await this.#changeRules();
    else if (key === "a") await this.#analyse();
    else if (key === "enter") context.startOver(begin(context, draft.setup));
    else if (key === "w") {
      const setup = { ...draft.setup, seed: context.newSeed() };
      context.startOver(context.screens.watch(setup, { limits: DEFAULT_LIMITS, speed: 1 }));
    } else if (key === "escape" || key === "backspace" || action === "menu") context.back();
    else doCommonAction(context, action);
  }

  #changeRules(): Promise<void> {
    const offered = Object.values(this.context.ruleSets).filter(hasFrames);
    return this.#draft.setRules(offered[(offered.indexOf(this.#draft.rules) + 1) % offered.length]);
  }

  async #analyse(): Promise<void> {
    const { firstPieces, ...setup } = this.#draft.setup;
    if (firstPieces === undefined) throw new InputError("first give a piece to place, with p");
    this.#message = "The coach is thinking.";
    const pieces = firstPieces.slice(0, setup.rules.previews + 1);
    const screen = await analysisScreen(this.context, { ...setup, pieces });
    this.#message = undefined;
    if (this.#isLive) this.context.open(screen);
  }

  #attempt(work: () => Promise<void>): void {
    void work().catch((error) => this.#message = sentence(causeOf(error)))
      .then(() => this.context.wake());
  }

  #overlay(): Overlay | undefined {
    if (this.#field === undefined) return undefined;
    const { label, text } = this.#field;
    return {
      title: "Your own position",
      text: [this.#message ?? PROMPTS[label]],
      field: { label, value: text },
      hints: [{ keys: ["enter"], label: "done" }, { keys: ["escape"], label: "cancel" }],
    };
  }
}
