import { RULE_SETS, uncapped } from "../../engine/rules/builtin.ts";
import { type Bindings, bindKeys } from "../player/keys.ts";
import type { Host } from "./host.ts";
import type { Context, Screen } from "./screen.ts";
import { screensFor } from "./screens/registry.ts";
import type { Settings } from "../player/settings.ts";
import { messageOf } from "../player/errors.ts";

const BUILT_IN_RULES = Object.fromEntries(
  Object.entries(RULE_SETS).map(([name, rules]) => [name, uncapped(rules)]),
);

/** The stack of screens, and the settings that they share. */
export class Navigator implements Context {
  readonly frontend: Context["frontend"];
  readonly clock: Context["clock"];
  readonly store: Context["store"];
  readonly agents: Context["agents"];
  readonly boards: Context["boards"];
  readonly ruleSets: Context["ruleSets"];
  readonly screens: Context["screens"] = screensFor(this);
  readonly reports: string[] = [];
  settings: Settings;
  bindings: Bindings;
  readonly #stack: Screen[] = [];
  /** Closings and writes that the program must outlive. */
  readonly #unfinished = new Set<Promise<unknown>>();
  #ended = false;

  constructor(private readonly host: Host, readonly wake: () => void) {
    ({ frontend: this.frontend, clock: this.clock, store: this.store, agents: this.agents } = host);
    const { boards, settings, rules } = host;
    this.boards = boards;
    this.settings = settings;
    this.bindings = bindKeys(settings.layout, settings.keys);
    this.ruleSets = { ...BUILT_IN_RULES, ...rules && { [settings.rules]: rules } };
  }

  get top(): Screen | undefined {
    return this.#stack.at(-1);
  }

  newSeed = (): number => this.host.newSeed();
  puzzles: Context["puzzles"] = () => this.host.puzzles();

  changeSettings(changes: Partial<Settings>): Promise<string | undefined> {
    const keysBefore = this.settings.keys;
    this.settings = { ...this.settings, ...changes };
    this.bindings = bindKeys(this.settings.layout, this.settings.keys);
    this.frontend.setLooks(this.settings);
    const saving = this.store.saveSettings(changes, keysBefore);
    return this.#outlive(saving.then(() => undefined, messageOf));
  }

  isContinuing(id: number): boolean {
    return this.#stack.some(({ continues }) => continues === id);
  }

  open(screen: Screen): void {
    if (this.#ended) return void this.#close([screen]);
    this.top?.handle({ type: "hide" });
    this.#stack.push(screen);
    this.wake();
  }

  replace(screen: Screen): void {
    this.#close(this.#stack.splice(-1));
    this.open(screen);
  }

  startOver(screen: Screen): void {
    this.#close(this.#stack.splice(0));
    this.open(screen);
  }

  back(): void {
    this.#close(this.#stack.splice(-1));
    if (this.top === undefined) return this.openMenu();
    this.top.handle({ type: "show" });
    this.wake();
  }

  openMenu(): void {
    this.open(this.screens.menu(this.top !== undefined, Promise.allSettled(this.#unfinished)));
  }

  quit(): void {
    this.#close(this.#stack.splice(0));
    if (this.frontend.canQuit) this.#ended = true;
    else this.openMenu();
    this.wake();
  }

  report(message: string): void {
    if (!this.reports.includes(message)) this.reports.push(message);
  }

  /** Ends for good. Resolves once every screen has closed and every write is done. */
  async closeAll(): Promise<void> {
    this.#ended = true;
    this.#close(this.#stack.splice(0));
    await Promise.all(this.#unfinished);
  }

  #close(screens: readonly Screen[]): void {
    for (const screen of screens.toReversed()) {
      void this.#outlive(Promise.resolve(screen.close?.()));
    }
  }

  #outlive<T>(work: Promise<T>): Promise<T> {
    this.#unfinished.add(work);
    return work.finally(() => this.#unfinished.delete(work));
  }
}
