import type { Turn } from "../../../agents/agent.ts";
import { positionOf } from "../../../agents/turn.ts";
import { PIECE_KINDS, type PieceKind } from "../../../engine/piece.ts";
import { advance, type Position } from "../../../engine/position.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { startMessage } from "./messages.ts";
import type { Ruling } from "./referee.ts";

const BAG = PIECE_KINDS.length;
/** Ten bags leave no doubt of where one begins. */
const PIECES_KEPT = 70;

/**
 * What a bot believes of one game. While the game goes as the bot foresaw, it is told only of its
 * move and the new pieces, and so keeps its search.
 */
export class BotView {
  /** The position that the bot was last asked about. */
  #asked: Position | undefined;
  /** The last move, which the bot has yet to be told of, and the position that it should give. */
  #played: { readonly message?: object; readonly position: Position } | undefined;
  /** The latest pieces, up to the last preview. */
  #dealt: PieceKind[] = [];
  #isStarted = false;

  constructor(private readonly rules: Rules) {}

  /** The messages that bring the bot to this turn. */
  update(turn: Turn): object[] {
    const position = this.#asked = positionToTell(turn, this.rules);
    const played = this.#played;
    this.#played = undefined;
    const known = played?.position.queue ?? [];
    const followsOn = played !== undefined && known.every((kind, i) => kind === position.queue[i]);
    if (!followsOn) this.#dealt = [];
    const pieces = position.queue.slice(followsOn ? known.length : 0);
    const fitsBag = pieces.map((piece) => this.#deal(piece)).every(Boolean);

    const isForeseen = followsOn && fitsBag && isSameState(played.position, position);
    if (this.#isStarted && isForeseen && played.message !== undefined) {
      // Some bots use a new piece only from the next `play` on, so the pieces go first.
      return [...pieces.map((piece) => ({ type: "new_piece", piece })), played.message];
    }
    const messages = [...this.stop(), startMessage(position, bagAfter(this.#dealt))];
    this.#isStarted = true;
    return messages;
  }

  /** Notes what was played in answer to the last turn. */
  play({ placement, move }: Ruling): void {
    const asked = this.#asked!;
    const spin = placement.spin ?? "none";
    const isAsBotThinks = move !== undefined &&
      (move.location.type !== asked.queue[0]) === (placement.useHold ?? false);
    this.#played = {
      message: isAsBotThinks ? { type: "play", move: { ...move, spin } } : undefined,
      position: advance(asked, placement),
    };
  }

  /** The messages that make the bot drop its search, if it has one. */
  stop(): object[] {
    const wasStarted = this.#isStarted;
    this.#isStarted = false;
    return wasStarted ? [{ type: "stop" }] : [];
  }

  /** Notes a piece, and says whether the bot can have expected it. */
  #deal(piece: PieceKind): boolean {
    const isExpected = this.rules.randomizer !== "bag" || bagAfter(this.#dealt).includes(piece);
    if (this.#dealt.push(piece) >= 2 * PIECES_KEPT) this.#dealt.splice(0, PIECES_KEPT);
    return isExpected;
  }
}

/**
 * The protocol has no pending garbage, and cannot forbid a hold. Where hold is spent, the bot is
 * told that it holds the kind of piece that falls, so that both its choices place that piece.
 */
function positionToTell(turn: Turn, rules: Rules): Position {
  const position = { ...positionOf(turn, rules), pending: 0 };
  const twin = turn.hold ?? turn.next[0];
  const mayHold = twin === turn.piece || turn.placements.some(({ useHold }) => useHold);
  return mayHold ? position : { ...position, hold: turn.piece };
}

function isSameState(a: Position, b: Position): boolean {
  return a.hold === b.hold && a.combo === b.combo && a.backToBack === b.backToBack &&
    a.board.rows.join() === b.board.rows.join();
}

/**
 * What a bag of seven still holds after these pieces, or all seven if it is empty. An agent that
 * joins a game late must guess where a bag began: this takes the first place that fits the pieces.
 */
export function bagAfter(dealt: readonly PieceKind[]): PieceKind[] {
  for (let from = 0;; from++) {
    const bags = [dealt.slice(0, from).slice(-BAG)];
    for (let at = from; at <= dealt.length; at += BAG) bags.push(dealt.slice(at, at + BAG));
    // Pieces that were given by hand fit no bag, so far enough on, what came before is ignored.
    const checked = from < BAG ? bags : bags.slice(1);
    if (checked.every((bag) => new Set(bag).size === bag.length)) {
      return PIECE_KINDS.filter((kind) => !bags.at(-1)!.includes(kind));
    }
  }
}
