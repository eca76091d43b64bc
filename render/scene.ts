import type { Board } from "../engine/board.ts";
import type { Cell, PieceKind } from "../engine/piece.ts";

/**
 * What to show, without positions, and what can be done now. Any text may come from a user or a file:
 * a front end shows it as text, and wraps or cuts it to fit.
 */
export type Scene = View & Interaction;

/** What a screen looks like. */
export type View = GameScene | DuelScene | ComparisonScene | ListScene;

/** What can be done on a screen. The loop adds this to the screen's view. */
export interface Interaction {
  /** The most needed come first. While there is an `overlay`, these are its answers. */
  readonly actions: readonly Action[];
  /** The game's buttons, for each seat that is played here. They stay listed through a pause. */
  readonly controls: readonly Control[];
  /** What came of the last action, such as a warning. It goes with the next one. */
  readonly notice?: string;
  /** Changes whenever another screen comes on top. The rest of a double click must then be dropped. */
  readonly screenId: number;
  /** How many times going back leads to another screen. Left out, it is 0, as on the main menu. */
  readonly depth?: number;
}

/** The id of the action that leaves a screen or a box. Every screen but the main menu has it. */
export const BACK = "back";

/** Something that can be done now. A front end does it by sending its id in an `action` event. */
export interface Action {
  readonly id: string;
  readonly label: string;
  /** A key that does it, named as in `KeyEvent`. */
  readonly key?: string;
  /** One word for the neighbours that share it, such as "speed" for "slower" and "faster". */
  readonly group?: string;
  /** Set for the one that Enter does: the usual answer. */
  readonly isPrimary?: boolean;
  /**
   * Set for those that work a list's cursor, and so need no button where rows can be clicked. Their
   * ids are `up`, `down`, `left`, `right` and `open`.
   */
  readonly isNavigation?: boolean;
}

/** The game's buttons. The walls and the floor are one tap that takes the piece all the way. */
export type GameButton =
  | "left"
  | "right"
  | "softDrop"
  | "hardDrop"
  | "counterClockwise"
  | "clockwise"
  | "halfTurn"
  | "hold"
  | "leftWall"
  | "rightWall"
  | "floor"
  | "undo";

/** A button that has a use in this game. A front end works it with `button` events. */
export interface Control extends Pick<Action, "label" | "key" | "group"> {
  readonly seat: number;
  readonly button: GameButton;
}

/** Whether something is good or bad news. */
export type Mood = "good" | "bad";

/** A paragraph, which may be good or bad news. */
export type Line = string | { readonly text: string; readonly mood: Mood };

/** A labelled value, such as the score. */
export interface ShownFigure {
  readonly label: string;
  readonly value: string;
  /** Set for the one that matters most: the clock in a sprint, the score in a marathon. */
  readonly isMain?: boolean;
  readonly mood?: Mood;
  /** What a short label such as "PPS" stands for. */
  readonly help?: string;
}

/** A few words that flash up at a well: "Tetris", "T-spin double", "Your turn". */
export interface Callout {
  readonly text: string;
  /** How great a feat it is: 0 for none, 1 a combo, 2 a tetris or a T-spin, 3 still more. */
  readonly weight: 0 | 1 | 2 | 3;
}

/** Something that has just happened in a well, for a front end that animates it. */
export type Effect =
  & {
    /** The frame that it happened in. It is listed for half a second, so play each one only once. */
    readonly frame: number;
  }
  & (
    | { readonly type: "lock" | "hardDrop"; readonly piece: Squares }
    | { readonly type: "clear"; readonly rows: readonly number[]; readonly attack: number }
    | { readonly type: "garbage"; readonly count: number }
    | { readonly type: "levelUp" }
  );

/** Where a replay stands. A front end moves it with `seek` events. */
export interface SeekBar {
  /** From 0 to 1. */
  readonly share: number;
  /** The time so far and the whole length, as a clock shows them. */
  readonly time: string;
  readonly length: string;
  /** Given while the replay stands still. */
  readonly frame?: number;
}

/** A text that can be edited. A front end sends the whole new text in a `text` event. */
export interface Field {
  readonly id: string;
  readonly label: string;
  readonly value: string;
}

/** A piece's squares: on the board or, in a panel, with their top left corner at (0, 0). */
export interface Squares {
  readonly kind: PieceKind;
  readonly cells: readonly Cell[];
}

/** A placement pointed out on the board. Each role has a look of its own, even without colour. */
export interface Mark extends Squares {
  /** Where the agent puts the piece, or would put it: an outline in the piece's colour. */
  readonly role: "advice";
}

/** The playing field. Later fields are drawn over earlier ones; cells may lie above row 0. */
export interface Well {
  readonly board: Board;
  /** Rows of `board` that are vanishing, and how far that has got, from 0 to 1. */
  readonly clearing?: { readonly rows: readonly number[]; readonly progress: number };
  /** Whether the stack is greyed, so that the piece stands out from it. */
  readonly isFaded?: boolean;
  readonly ghost?: Squares;
  readonly marks?: readonly Mark[];
  readonly piece?: Squares;
  readonly effects?: readonly Effect[];
  /** Whether the stack is close to the top. */
  readonly isInDanger?: boolean;
}

/** A series drawn as columns, first to last. Where room is short, neighbours are averaged. */
export interface Plot {
  readonly values: readonly number[];
  /** The values at the bottom and at the top. */
  readonly range: readonly [number, number];
  /** What to write at the bottom and at the top. */
  readonly labels?: readonly [string, string];
  /** The index of the value to single out. */
  readonly marked?: number;
  /** The indexes of the values that are bad news, such as the moves that were mistakes. */
  readonly bad?: readonly number[];
  readonly caption?: string;
  /** Set where the plot is what its screen is about. It is drawn larger, as far as there is room. */
  readonly isMain?: boolean;
}

/** Words beside the well: the coach's, a puzzle's goal, an agent's reasons. */
export interface Panel {
  readonly title: string;
  /** Paragraphs. */
  readonly text?: readonly Line[];
  /** The rows to keep for a text that changes often, so that what follows it stands still. */
  readonly textRows?: number;
  /** That of the title. */
  readonly mood?: Mood;
  readonly figures?: readonly ShownFigure[];
  readonly plot?: Plot;
  /** The id of the action that shows the rest, for when the panel has to be cut short. */
  readonly more?: string;
}

/** A box over the middle of the scene: a pause, a result, a question. It may be wider than the well. */
export interface Overlay extends Omit<Panel, "more" | "plot"> {
  /** Stands beside the well, where there is room, and so leaves the stack in view. */
  readonly aside?: boolean;
  /** Where a long text needs pages, `turns` counts the uses of the action that turns them. */
  readonly paging?: { readonly turns: number; readonly action: string };
  /** Both sides of a duel: each label stands between the left side's value and the right one's. */
  readonly comparison?: readonly { readonly label: string; readonly values: readonly string[] }[];
  readonly field?: Field;
  /** Set while any key at all is the answer, so that none may be kept from the screen. */
  readonly wantsKey?: boolean;
  /** Set while any input of a gamepad is the answer. */
  readonly wantsPadInput?: boolean;
}

/** A well and what stands around it. */
export interface GameScene {
  readonly kind: "game";
  /** What is going on, in a few words: the rule set, the agent, the puzzle's title. */
  readonly title: string;
  readonly well: Well;
  /** Shown above the well. */
  readonly level?: number;
  /** Whether the pieces take their colours from the level, as on the cartridge. */
  readonly levelColors?: boolean;
  /** Shown at the top right: the score first, then lines and the like. At most four. */
  readonly figures: readonly ShownFigure[];
  /** Shown under "Next", soonest first. */
  readonly next: readonly Squares[];
  /** Under rules with hold. */
  readonly hold?: { readonly piece?: Squares; readonly usable: boolean };
  /** How the game is being played, left of the well. They give way to `panels`. */
  readonly playFigures?: readonly ShownFigure[];
  /** In a game that is ranked by time: the time at every tenth line, and its gap to the best. */
  readonly splits?: readonly ShownFigure[];
  /** How often each piece has come, left of the well. They give way to `panels`. */
  readonly statistics?: readonly { readonly piece: Squares; readonly count: number }[];
  readonly panels?: readonly Panel[];
  readonly callout?: Callout;
  /** The number on show before the game begins. It must leave the previews in view. */
  readonly countdown?: number;
  readonly timeline?: SeekBar;
  /** One line: the goal, the speed, the coach's words. */
  readonly status?: string;
  readonly overlay?: Overlay;
}

/** One player's half of a duel or a race. */
export interface SceneSide
  extends Pick<GameScene, "well" | "next" | "hold" | "callout" | "level" | "levelColors"> {
  readonly name: string;
  /** The garbage rows that are about to rise. A race has none, and no meter. */
  readonly pending?: number;
  /** Those that are still on their way. The meter shows them above the pending ones. */
  readonly incoming?: number;
  /** At most five. */
  readonly figures: readonly ShownFigure[];
  /** Whether someone at this screen plays it. It must not get less room than the other side. */
  readonly isOwn?: boolean;
}

/** Two wells side by side. */
export interface DuelScene
  extends Pick<GameScene, "title" | "countdown" | "timeline" | "status" | "overlay"> {
  readonly kind: "duel";
  readonly sides: readonly SceneSide[];
  /** The match that this duel is part of: each side's wins, and the wins that decide it. */
  readonly series?: { readonly wins: readonly number[]; readonly firstTo: number };
}

/** Two ways to play one position, side by side. */
export interface ComparisonScene extends Pick<GameScene, "next" | "hold" | "status" | "overlay"> {
  readonly kind: "comparison";
  /** The gist, for a window that has no room for the panels. */
  readonly title: string;
  readonly wells: readonly { readonly caption: string; readonly well: Well }[];
  /** One above the next pieces, and one below. */
  readonly panels: readonly [Panel, Panel];
}

/** A column of a list. Narrow windows drop columns from the right. */
export interface Column {
  /** Empty in every column for a list without a header. */
  readonly title: string;
  readonly align: "left" | "right";
  /** For the last column: its cells are sentences, which are wrapped or cut and never dropped. */
  readonly isProse?: boolean;
}

/** One of several values. A front end picks another by sending its index in a `value` event. */
export interface Choice {
  readonly label: string;
  readonly values: readonly string[];
  readonly index: number;
}

/** A row of a list. Events name it by its `id`; an `action` event opens it. */
export type Row =
  & {
    readonly id: string;
    readonly help?: string;
    readonly mood?: Mood;
    /** Set for a row to single out, even without colour: a new score. */
    readonly isMarked?: boolean;
    /** What else can be done with it, such as renaming. */
    readonly actions?: readonly Action[];
  }
  & (
    | {
      readonly kind: "button";
      readonly label: string;
      readonly detail?: string;
      /** Set beside the button, such as a game's level. */
      readonly choice?: Choice;
    }
    | { readonly kind: "choice"; readonly choice: Choice }
    /** A `text` event sets it for good. Opening it asks for the text in a box. */
    | { readonly kind: "field"; readonly label: string; readonly value: string }
    /** A row of a table, with one text for each column. */
    | { readonly kind: "cells"; readonly cells: readonly string[]; readonly canOpen: boolean }
  );

/** A menu or a table. It scrolls to keep the selected row in view. */
export interface ListScene {
  readonly kind: "list";
  readonly title: string;
  /** Paragraphs above the rows. */
  readonly text?: readonly Line[];
  /** Between the text and the rows, where there is room. */
  readonly plot?: Plot;
  /** A QR code under the text, in place of any rows: true is dark. Only a terminal hosts, and shows one. */
  readonly qr?: readonly (readonly boolean[])[];
  /** Set for a table. */
  readonly columns?: readonly Column[];
  /** What `left` and `right` change for the whole list. Its `value` events have the id `tabs`. */
  readonly tabs?: Choice;
  readonly rows: readonly Row[];
  /** The row that the cursor is on. A `select` event moves it. */
  readonly selected?: number;
  /** Below the rows: the selected row's help. */
  readonly status?: string;
  readonly overlay?: Overlay;
}
