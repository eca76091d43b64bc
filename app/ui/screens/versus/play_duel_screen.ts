import { Button } from "../../../../engine/buttons.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { DuelScene, DuelSide, Hint, Overlay } from "../../../../render/scene.ts";
import { commonHints, doCommonAction, pressedKey } from "../../input/common_keys.ts";
import { buttonOf, Keyboard } from "../../input/keyboard.ts";
import { type Action, actionOf, type Bindings, hintsFor } from "../../../player/keys.ts";
import { concealed, moveHints } from "../../scene/game_scene.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { Duel } from "../../versus/duel.ts";
import { SHARED_COMMANDS, SHARED_KEYS } from "../../versus/shared_keys.ts";

/** The count before play, from 3, and the frames that each number shows for. */
const COUNT = { from: 3, frames: 45 } as const;
/** The keys that are listed beside a well. The others go under it. */
const MAIN_KEYS = ["move", "turn", "down", "drop", "hold"];

/** A person in a duel, against an agent or against another person. */
export class PlayDuelScreen implements Screen {
  /** For each seat that a person holds. */
  readonly #sources: readonly Pick<Context, "bindings" | "frontend">[];
  readonly #keyboards: readonly Keyboard[];
  #countFrames: number = COUNT.from * COUNT.frames;
  #paused = false;
  #isHidden = false;

  constructor(
    private readonly context: Context,
    private readonly duel: Duel,
    private readonly show: (next: Duel) => void,
  ) {
    const { frontend } = context;
    this.#sources = this.#isShared
      ? SHARED_KEYS.map((bindings) => ({ bindings, frontend }))
      : [context];
    this.#keyboards = this.#sources.map((source, seat) =>
      duel.match.seats[seat].controller = new Keyboard(source)
    );
    if (duel.match.game.frame > 0) this.#releaseAll();
    duel.session.isSilent = false;
  }

  get pace(): number {
    return this.#paused ? 0 : this.duel.match.game.rules.framesPerSecond;
  }

  /** The loop would take the keys of two people for commands, and make one wait for the other. */
  get eager(): boolean {
    return !this.#isShared && this.#keyboards[0].eager;
  }

  tick(): Tick {
    const { session } = this.duel;
    const changed = this.#countFrames > 0
      ? --this.#countFrames % COUNT.frames === 0
      : session.step();
    if (this.#countFrames === 0) session.isPersonal ||= session.match.buttons !== Button.none;
    if (this.duel.verdict) this.show(this.duel);
    return changed ? "changed" : "same";
  }

  handle(event: InputEvent): void {
    if (event.type === "hide" || event.type === "show") this.#isHidden = event.type === "hide";
    if (event.type === "hide" || event.type === "blur") this.#pause();
    const key = pressedKey(event);
    if (this.#paused) return key === undefined ? undefined : this.#handlePaused(key);
    // Alone, a person may begin before the count is over.
    const isMove = key !== undefined && buttonOf(this.context.bindings, key) !== Button.none;
    if (isMove && !this.#isShared) this.#countFrames = 0;
    if (this.#countFrames === 0) { for (const keyboard of this.#keyboards) keyboard.handle(event); }
    const action = key === undefined ? undefined : actionOf(this.#commands, key);
    // The quit key lies beside a turning key, and a duel cannot be continued.
    if (action === "pause" || action === "quit" && this.duel.match.game.placed > 0) this.#pause();
    else doCommonAction(this.context, action);
  }

  scene(): DuelScene {
    const scene = this.duel.scene();
    const keys = this.#sources.map((source) => moveHints(this.duel.match.game.rules, source));
    const isMain = ({ label }: Hint): boolean => MAIN_KEYS.includes(label);
    const sides = scene.sides.map((side, seat) => ({
      ...this.#asShown(side),
      keys: keys.at(seat)?.filter(isMain),
    }));
    const hints = this.#isShared
      ? hintsFor(SHARED_COMMANDS, { pause: ["pause"], menu: ["menu"] })
      : [
        ...hintsFor(this.#commands, { pause: ["pause"] }),
        ...commonHints(this.context),
        ...keys[0].filter((hint) => !isMain(hint)),
      ];
    const isTapped = this.#isShared && !this.context.frontend.reportsReleases;
    const status = isTapped ? "tap keys: only one can repeat" : undefined;
    return {
      ...scene,
      sides,
      hints,
      status,
      overlay: this.#paused ? this.#pauseOverlay() : undefined,
    };
  }

  async close(): Promise<void> {
    await this.duel.close();
  }

  get #isShared(): boolean {
    return this.duel.players[1] === "person";
  }

  get #commands(): Bindings {
    return this.#isShared ? SHARED_COMMANDS : this.context.bindings;
  }

  /** What cannot be taken back is done only from the pause, so that no slip of a finger does it. */
  #handlePaused(key: string): void {
    const { context, duel, duel: { plan, players: [, opponent] } } = this;
    const action: Action | undefined = actionOf(this.#commands, key) ??
      actionOf(context.bindings, key);
    if (action === "pause" || key === "enter") this.#paused = this.#isHidden;
    else if (action === "restart") {
      this.show(Duel.begin(context, { ...duel.match.setup, seed: context.newSeed() }, plan));
    } else if (action === "takeOver" && opponent !== "person") {
      const limits = { ...opponent.limits, misdrop: 0 };
      this.show(duel.withFirstPlayer({ pps: opponent.pps, limits }));
    } else doCommonAction(context, action);
  }

  #pause(): void {
    this.#paused = true;
    this.#releaseAll();
  }

  #releaseAll(): void {
    for (const keyboard of this.#keyboards) keyboard.releaseAll();
  }

  #asShown(side: DuelSide): DuelSide {
    if (this.#paused) return concealed(side);
    if (this.#countFrames === 0) return side;
    return { ...side, callout: `Ready… ${Math.ceil(this.#countFrames / COUNT.frames)}` };
  }

  #pauseOverlay(): Overlay {
    const [key = "enter"] = this.#commands.pause;
    const others = hintsFor(this.context.bindings, {
      restart: ["restart"],
      "hand over": this.#isShared ? [] : ["takeOver"],
      quit: this.context.frontend.canQuit ? ["quit"] : [],
    });
    return { title: "Paused", hints: [{ keys: [key], label: "resume" }, ...others] };
  }
}
