import { checkedChoice, type Decision, frameTurn } from "../../../agents/turn.ts";
import type { Match } from "../../../engine/match.ts";
import type { PieceKind } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import type { GameScene, Mark } from "../../../render/scene.ts";
import type { Services } from "../host.ts";
import { causeOf } from "../../player/errors.ts";
import { ADVICE_LIMITS, Adviser } from "./adviser.ts";

/** What the coach said, and of which piece. */
interface Advice {
  readonly placed: number;
  readonly couldHold: boolean;
  readonly choice?: Decision;
  readonly words: string;
}

/** Shows a player where the agent would put the falling piece. */
export class Coach {
  #isThinking = false;
  /** Whether advice is up, and the player has not moved since it came. */
  #isBeingRead = false;
  readonly #adviser: Adviser;
  #advice: Advice | undefined;
  /** Set by a question that came between two pieces. */
  #isOwed = false;

  constructor(
    private readonly context: Pick<Services, "agents" | "wake">,
    private readonly match: Match,
  ) {
    this.#adviser = new Adviser(context.agents);
  }

  /** The game stands still while the coach thinks, and then until the next move. */
  get holdsGame(): boolean {
    return this.#isThinking || this.#isBeingRead;
  }

  get isBeingRead(): boolean {
    return this.#isBeingRead;
  }

  /** Lets the game go on. The advice stays up. */
  playOn(): void {
    this.#isBeingRead = false;
  }

  /** Asks about the piece where it is now, or else about the next one. */
  async ask(): Promise<void> {
    const { placed, canHold, phase } = this.match.game;
    this.#isOwed = phase.kind === "entering";
    if (this.#isThinking || phase.kind !== "falling") return;
    this.#isThinking = true;
    const said = await this.#consult()
      .catch((error) => ({ words: `The coach failed: ${causeOf(error)}` }));
    this.#advice = { placed, couldHold: canHold, ...said };
    this.#isThinking = false;
    this.#isBeingRead = true;
    this.context.wake();
  }

  /** Call this after each frame. Advice is forgotten once its piece has gone. */
  follow(): void {
    const { placed, canHold } = this.match.game;
    const advice = this.#advice;
    const heldAgainstAdvice = canHold !== advice?.couldHold && !advice?.choice?.placement.useHold;
    if (placed !== advice?.placed || heldAgainstAdvice) this.#advice = undefined;
    if (this.#isOwed) void this.ask();
  }

  decorate(scene: GameScene): GameScene {
    if (this.#isThinking) return { ...scene, status: "Coach: thinking" };
    if (this.#advice === undefined) return scene;
    const { choice, words } = this.#advice;
    const marks = choice && [adviceMark(choice)];
    const status = this.#isBeingRead ? `${words}. Any move plays on` : words;
    return { ...scene, well: { ...scene.well, marks }, status };
  }

  close(): Promise<void> {
    return this.#adviser.close();
  }

  /** Advice makes the game an aided one. */
  async #consult(): Promise<Pick<Advice, "choice" | "words">> {
    const { game, setup } = this.match;
    const turn = frameTurn(game, ADVICE_LIMITS.tapGap);
    if (turn === undefined) return { words: "Coach: no move saves this piece" };
    const agent = await this.#adviser.agentFor(setup);
    const placement = checkedChoice(turn, await agent.choose(turn));
    this.match.aided = true;
    return { choice: { turn, placement }, words: wordsFor(placement) };
  }
}

/** The outline of a chosen placement, in the colour of the piece that goes there. */
export function adviceMark({ turn, placement: { cells, useHold } }: Decision): Mark {
  const kind = useHold ? turn.hold ?? turn.next[0] as PieceKind : turn.piece;
  return { role: "advice", kind, cells };
}

function wordsFor({ useHold, spin = "none" }: Placement): string {
  const verb = spin === "none" ? "put" : "spin";
  return useHold ? `Coach: hold, then ${verb} that one here` : `Coach: ${verb} it here`;
}
