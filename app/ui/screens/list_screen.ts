import type { InputEvent } from "../../../render/frontend.ts";
import type { Column, Hint, ListScene, Plot } from "../../../render/scene.ts";
import { doCommonAction, pressedKey, struckKey } from "../input/common_keys.ts";
import { actionOf, hintsFor } from "../../player/keys.ts";
import type { Context, Screen } from "../screen.ts";
import { messageOf, sentence } from "../../player/errors.ts";

/** What choosing or changing a row comes to: nothing to say, or a line to show. */
type Feedback = void | string | Promise<void | string>;

/** A row of a list and what can be done with it. */
export interface ListItem {
  readonly cells: readonly string[];
  readonly help?: string;
  readonly marked?: boolean;
  /** Enter. Without it, Enter changes the row one step on. */
  choose?(): Feedback;
  /** Left and Right. */
  change?(step: -1 | 1): Feedback;
  /** One more thing to do with it, by a key of its own. */
  readonly extra?: { readonly key: string; readonly label: string; do(): Feedback };
}

/** A list as it stands. It is asked for anew at each event, so it may follow any state. */
export interface List {
  readonly title: string;
  readonly text?: readonly string[];
  readonly plot?: Plot;
  /** Default: no header, and every column to the left. */
  readonly columns?: readonly Column[];
  readonly items: readonly ListItem[];
  /** What Enter does, for the hint. Default: "choose". */
  readonly verb?: string;
  /** Left and Right on a row that has no use for them, and the hint for that. */
  readonly turn?: { readonly label: string; to(step: -1 | 1): Feedback };
  /** Set where nothing lies under the list to go back to. */
  readonly isLast?: boolean;
  /** Called once, when the screen goes. */
  close?(): void | Promise<void>;
}

const PAGE = 10;
const MOVES = new Map(Object.entries({
  up: -1,
  k: -1,
  w: -1,
  down: 1,
  j: 1,
  s: 1,
  tab: 1,
  pageup: -PAGE,
  pagedown: PAGE,
  home: -Infinity,
  end: Infinity,
}));
const STEPS = new Map<string, -1 | 1>([["left", -1], ["h", -1], ["a", -1]])
  .set("right", 1).set("l", 1).set("d", 1);

/** A menu or table with a cursor. An error in what a row does is shown under the rows. */
export class ListScreen implements Screen {
  #cursor: number | undefined;
  #message: string | undefined;
  #isLive = true;

  constructor(private readonly context: Context, private readonly list: () => List) {}

  /** Whether this is still the screen on top. Slow work checks that before it opens another. */
  get isLive(): boolean {
    return this.#isLive;
  }

  /** Shows what comes of some work, once it has. */
  expect(work: Feedback): this {
    void Promise.resolve(work).catch(messageOf).then((message) => {
      if (message) this.#message = sentence(message);
      this.context.wake();
    });
    return this;
  }

  scene(): ListScene {
    const list = this.list();
    const { title, text, plot, items } = list;
    const width = Math.max(...items.map(({ cells }) => cells.length), 1);
    const columns = list.columns ?? Array(width).fill({ title: "", align: "left" });
    const marked = items.findIndex((item) => item.marked);
    const selected = this.#selected(items);
    return {
      kind: "list",
      title,
      text,
      plot,
      columns,
      rows: items.map(({ cells }) => columns.map((_, column) => cells[column] ?? "")),
      selected: items.length > 0 ? selected : undefined,
      marked: marked < 0 ? undefined : marked,
      status: this.#message ?? items[selected]?.help,
      hints: this.#hints(list, items[selected]),
    };
  }

  handle(event: InputEvent): void {
    if (event.type === "hide" || event.type === "show") this.#isLive = event.type === "show";
    const key = struckKey(event);
    if (key === undefined) return;
    this.#message = undefined;
    const list = this.list();
    const item = list.items.at(this.#selected(list.items));
    const step = STEPS.get(key);
    if (pressedKey(event) && this.#handlePress(key, list, item)) return;
    if (MOVES.has(key)) this.#move(MOVES.get(key)!, list.items);
    else if (step) this.expect(item?.change ? item.change(step) : list.turn?.to(step));
  }

  close(): void | Promise<void> {
    this.#isLive = false;
    return this.list().close?.();
  }

  #handlePress(key: string, list: List, item: ListItem | undefined): boolean {
    // Whatever they do in a game, these must lead to the page that rebinds them.
    const isArrow = ["up", "down", "left", "right"].includes(key);
    const action = isArrow ? undefined : actionOf(this.context.bindings, key);
    if (key === "enter" || key === "space") {
      this.expect(item?.choose ? item.choose() : item?.change?.(1));
    } else if (key === item?.extra?.key) this.expect(item.extra.do());
    else if (key === "escape" || key === "backspace" || action === "menu") {
      if (!list.isLast) this.context.back();
    } else if (action === "quit" || action === "mute") doCommonAction(this.context, action);
    else return false;
    return true;
  }

  /** Until it is moved, the cursor rests on the marked row. */
  #selected(items: readonly ListItem[]): number {
    const wanted = this.#cursor ?? items.findIndex((item) => item.marked);
    return Math.max(Math.min(wanted, items.length - 1), 0);
  }

  /** Single steps go round; longer ones stop at the ends. */
  #move(rows: number, items: readonly ListItem[]): void {
    const target = this.#selected(items) + rows;
    const goesRound = Math.abs(rows) === 1 && items.length > 0;
    this.#cursor = goesRound ? (target + items.length) % items.length : target;
  }

  #hints({ items, verb = "choose", turn, isLast }: List, item: ListItem | undefined): Hint[] {
    const { bindings, frontend } = this.context;
    const sideways = item?.change ? "change" : turn?.label;
    return [
      ...items.length > 1 ? [{ keys: ["up", "down"], label: "select" }] : [],
      ...sideways ? [{ keys: ["left", "right"], label: sideways }] : [],
      ...item?.choose ? [{ keys: ["enter"], label: verb }] : [],
      ...item?.extra ? [{ keys: [item.extra.key], label: item.extra.label }] : [],
      ...isLast ? [] : [{ keys: ["escape"], label: "back" }],
      ...hintsFor(bindings, { quit: frontend.canQuit ? ["quit"] : [] }),
    ];
  }
}
