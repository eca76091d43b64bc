import type { EditEvent } from "../../../render/frontend.ts";
import type { ListScene } from "../../../render/scene.ts";
import { commonOffers } from "../common_offers.ts";
import { prompt } from "../dialog.ts";
import { type Feedback, type Offer, when } from "../offer.ts";
import type { Context, Screen } from "../screen.ts";
import {
  choiceOf,
  type Chooser,
  chooserOf,
  idOf,
  type ListItem,
  sceneRow,
  stepped,
} from "./list_items.ts";

/** A list as it stands. It is asked for anew at each event, so it may follow any state. */
export interface List extends Pick<ListScene, "title" | "text" | "plot" | "columns"> {
  readonly items: readonly ListItem[];
  /** What opening a row is called. Default: "choose". */
  readonly verb?: string;
  /** A choice for the whole list, which Left and Right change on a row that has none. */
  readonly tabs?: Chooser;
  readonly offers?: readonly Offer[];
  /** Called once, when the screen goes. */
  close?(): void | Promise<void>;
}

/** The keys that jump through a list, and the rows that each passes. */
const JUMPS = { pageup: -10, pagedown: 10, home: -Infinity, end: Infinity };

/** A menu or a table, with a cursor. */
export class ListScreen implements Screen {
  /** The id of the row that the cursor was put on. Until then, it rests on the marked row. */
  #cursor: string | undefined;
  #loads = 0;
  #hasLoaded: boolean;

  /** @param load Reads what the list shows, at first and on each return. The rows wait for it. */
  constructor(
    private readonly context: Context,
    private readonly list: () => List,
    private readonly load?: () => Feedback,
  ) {
    this.#hasLoaded = load === undefined;
    this.reload();
  }

  get isLoading(): boolean {
    return this.#loads > 0;
  }

  reload(): void {
    if (this.load === undefined) return;
    this.#loads++;
    this.context.notify(
      this.context.saved().then(this.load).finally(() => {
        this.#loads--;
        this.#hasLoaded = true;
      }),
    );
  }

  uncover(): void {
    this.reload();
  }

  select(id: string): void {
    this.#cursor = id;
  }

  view(): ListScene {
    const { title, text, plot, columns, tabs, items } = this.#current();
    const selected = items.length > 0 ? this.#selected(items) : undefined;
    return {
      kind: "list",
      ...{ title, text, plot, columns, selected },
      tabs: tabs && choiceOf(tabs),
      rows: items.map(sceneRow),
      status: items[selected ?? 0]?.help,
    };
  }

  offers(): Offer[] {
    const list = this.#current();
    const { items } = list;
    const selected = this.#selected(items);
    const ofRows = items.flatMap((item, place) => this.#rowOffers(item, place, place === selected));
    return [
      ...when(items.length > 1, ...this.#cursorOffers(items)),
      ...this.#choiceOffers(chooserOf(items[selected]), list.tabs),
      ...this.#openOffers(items.at(selected), list.verb),
      ...ofRows,
      ...list.offers ?? [],
      ...commonOffers(this.context),
    ];
  }

  edit(event: EditEvent): Feedback {
    if (!("id" in event)) return;
    const { items, tabs } = this.#current();
    if (event.type === "value" && event.id === "tabs") return tabs?.pick(event.index);
    const item = items.find((item, place) => idOf(item, place) === event.id);
    if (item === undefined) return;
    this.select(event.id);
    if (event.type === "value") return chooserOf(item)?.pick(event.index);
    if (event.type === "text" && "field" in item) return item.submit(item.field.tidy(event.text));
  }

  close(): void | Promise<void> {
    return this.list().close?.();
  }

  #current(): List {
    const list = this.list();
    return this.#hasLoaded ? list : { title: list.title, text: ["Loading…"], items: [] };
  }

  #selected(items: readonly ListItem[]): number {
    const place = items.findIndex((item, place) => idOf(item, place) === this.#cursor);
    return Math.max(place < 0 ? items.findIndex(({ isMarked }) => isMarked) : place, 0);
  }

  #open(item: ListItem): Feedback {
    if ("field" in item) return prompt(this.context, { title: item.field.label, ...item });
    if ("open" in item) return item.open?.();
    if ("choice" in item) return stepped(item.choice, 1);
  }

  /** Single steps go round; longer ones stop at the ends. */
  #cursorOffers(items: readonly ListItem[]): Offer[] {
    const { length } = items;
    const move = (id: string, rows: number, ...keys: string[]): Offer => ({
      ...{ id, label: id, keys: [id, ...keys], repeats: true },
      ...Math.abs(rows) === 1 ? { group: "select", isNavigation: true } : { isUnlisted: true },
      do: () => {
        const target = this.#selected(items) + rows;
        const place = Math.abs(rows) === 1
          ? (target + length) % length
          : Math.min(Math.max(target, 0), length - 1);
        this.select(idOf(items[place], place));
      },
    });
    const jumps = Object.entries(JUMPS).map(([key, rows]) => move(key, rows));
    return [move("up", -1, "k", "w"), move("down", 1, "j", "s", "tab"), ...jumps];
  }

  #choiceOffers(own: Chooser | undefined, tabs: Chooser | undefined): Offer[] {
    const choice = own ?? tabs;
    if (choice === undefined || choice.values.length < 2) return [];
    const group = own ? "change" : choice.label.toLowerCase();
    const both = { group, isNavigation: true, repeats: true };
    return [
      {
        ...both,
        id: "left",
        label: "previous",
        keys: ["left", "h", "a"],
        do: () => stepped(choice, -1),
      },
      {
        ...both,
        id: "right",
        label: "next",
        keys: ["right", "l", "d"],
        do: () => stepped(choice, 1),
      },
    ];
  }

  #openOffers(item: ListItem | undefined, verb = "choose"): Offer[] {
    if (item === undefined || "cells" in item && item.open === undefined) return [];
    return [{
      ...{ id: "open", keys: ["space"], isPrimary: true, isNavigation: true },
      label: "field" in item ? "edit" : verb,
      isUnlisted: !("open" in item || "field" in item),
      do: () => this.#open(item),
    }];
  }

  /** Any row can be used by its id. Only the selected one's offers have keys. */
  #rowOffers(item: ListItem, place: number, isSelected: boolean): Offer[] {
    const id = idOf(item, place);
    const onRow = (act: () => Feedback) => (): Feedback => (this.select(id), act());
    return [
      { id, label: id, isUnlisted: true, do: onRow(() => this.#open(item)) },
      ...(item.offers ?? []).map((offer): Offer => ({
        ...isSelected ? offer : { label: offer.label, isUnlisted: true },
        id: `${id}/${offer.id}`,
        do: onRow(offer.do),
      })),
    ];
  }
}
