import { dropped, fits } from "../../../engine/board.ts";
import type { GameEvent, GameView, Phase } from "../../../engine/game.ts";
import { isDuel } from "../../../engine/modes/versus.ts";
import type { Spin } from "../../../engine/placement.ts";
import type { Sound } from "../../../render/frontend.ts";
import type { Callout, Effect, GameScene, Well } from "../../../render/scene.ts";
import { sentence } from "../../player/errors.ts";
import { squaresOf } from "./game_scene.ts";

/** How long cleared rows take to vanish: while the next piece falls, and while none does. */
const CLEAR_FRAMES = { falling: 10, entering: 18, over: 0 };
const CALLOUT_FRAMES = 90;
const EFFECT_FRAMES = 30;
const CLEAR_NAMES = ["", "single", "double", "triple", "tetris"];

type Clear = Extract<GameEvent, { type: "clear" }>;

/** The animations and sounds of one game. They follow its frames, and never hold them up. */
export class Effects {
  #clear: { event: Clear; from: number; until: number } | undefined;
  #callout: { shown: Callout; until: number } | undefined;
  #recent: readonly Effect[] = [];
  #phase: Phase | undefined;
  #score = 0;

  constructor(private readonly play: (sound: Sound) => void) {}

  /** Takes in the frame that was just played. Answers whether it looks unlike the one before. */
  follow(game: GameView, events: readonly GameEvent[]): boolean {
    const changed = events.length > 0 || this.#clear !== undefined || game.score !== this.#score ||
      game.frame === this.#callout?.until || !looksSame(game.phase, this.#phase);
    this.#phase = game.phase;
    this.#score = game.score;
    if (this.#clear && game.frame >= this.#clear.until) this.#clear = undefined;
    for (const event of events) this.#note(game, event);
    if (events.length > 0 || this.#recent.length > 0) {
      const kept = this.#recent.filter(({ frame }) => game.frame - frame < EFFECT_FRAMES);
      this.#recent = [...kept, ...effectsOf(events, game.frame)];
    }
    return changed;
  }

  /** How many of the next frames change no animation, unless one begins. */
  stillFrames({ frame }: GameView): number {
    if (this.#clear !== undefined) return 0;
    const until = this.#callout?.until ?? frame;
    return until > frame ? until - frame - 1 : Infinity;
  }

  /** The game's scene with the animations that are running. */
  decorate(scene: GameScene, game: GameView): GameScene {
    const callout = this.#callout && game.frame < this.#callout.until ? this.#callout : undefined;
    const well = { ...this.#clearing(scene.well, game), effects: this.#recent };
    return { ...scene, well, callout: callout?.shown };
  }

  #note({ frame, phase, combo, mode, goal }: GameView, event: GameEvent): void {
    const sound = goal && event.type === "over" ? "levelUp" : soundOf(event);
    if (sound) this.play(sound);
    if (["lock", "undo", "garbage", "over"].includes(event.type)) this.#clear = undefined;
    if (event.type === "clear") {
      this.#clear = { event, from: frame, until: frame + CLEAR_FRAMES[phase.kind] };
    }
    const text = (isDuel(mode) ? attackCalloutOf : calloutOf)(event, combo);
    if (text) {
      this.#callout = { shown: { text, weight: weightOf(event) }, until: frame + CALLOUT_FRAMES };
    }
  }

  /** Shows the rows a little longer than the rules keep them, unless the new piece needs the room. */
  #clearing(well: Well, { phase, frame }: GameView): Well {
    if (this.#clear === undefined || frame >= this.#clear.until) return well;
    const { event: { board, rows }, from, until } = this.#clear;
    const clearing = { rows, progress: (frame - from) / (until - from) };
    if (phase.kind !== "falling") return { board, clearing };
    if (!fits(board, phase.piece)) return well;
    const ghost = well.ghost && squaresOf(dropped(board, phase.piece));
    return { board, clearing, ghost, piece: well.piece };
  }
}

function looksSame(a: Phase, b: Phase | undefined): boolean {
  if (a.kind !== "falling" || b?.kind !== "falling") return a.kind === b?.kind;
  return a.piece.shape === b.piece.shape && a.piece.x === b.piece.x && a.piece.y === b.piece.y;
}

function effectsOf(events: readonly GameEvent[], frame: number): Effect[] {
  const wasDropped = events.some(({ type }) => type === "hardDrop");
  return events.flatMap((event): Effect[] => {
    switch (event.type) {
      case "lock": {
        const piece = { kind: event.kind, cells: event.cells };
        return [{ frame, type: wasDropped ? "hardDrop" : "lock", piece }];
      }
      case "clear":
        return [{ frame, type: "clear", rows: event.rows, attack: event.attack }];
      case "garbage":
        return [{ frame, type: "garbage", count: event.rows }];
      default:
        return event.type === "levelUp" ? [{ frame, type: "levelUp" }] : [];
    }
  });
}

function weightOf(event: GameEvent): Callout["weight"] {
  if (event.type !== "clear") return 1;
  if (event.perfect || event.backToBack) return 3;
  return event.rows.length >= 4 || event.spin === "full" ? 2 : 1;
}

function soundOf(event: GameEvent): Sound | undefined {
  if (event.type === "clear") return event.rows.length >= 4 ? "tetris" : "clear";
  if (event.type === "undo") return "hold";
  if (event.type === "wipe") return "clear";
  return event.type === "spawn" ? undefined : event.type;
}

function calloutOf(event: GameEvent, combo: number): string {
  if (event.type === "lock") return spinName(event.spin);
  if (event.type !== "clear") return "";
  if (event.perfect) return "Perfect clear";
  const rows = Math.min(event.rows.length, 4);
  const feat = event.spin !== "none"
    ? `${spinName(event.spin)} ${CLEAR_NAMES[rows]}`
    : rows === 4
    ? "Tetris"
    : "";
  if (feat !== "") return event.backToBack ? `B2B ${feat}` : feat;
  return combo > 2 ? `${combo} in a row` : "";
}

/** In a duel, a clear also says how many rows it attacks with. */
function attackCalloutOf(event: GameEvent, combo: number): string {
  const text = calloutOf(event, combo);
  if (event.type !== "clear" || event.attack === 0) return text;
  return `${text || sentence(CLEAR_NAMES[event.rows.length])} +${event.attack}`;
}

function spinName(spin: Spin): string {
  return { none: "", mini: "Mini T-spin", full: "T-spin" }[spin];
}
