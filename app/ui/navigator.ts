import { RULE_SETS, uncapped } from "../../engine/rules/builtin.ts";
import { BACK, type Scene } from "../../render/scene.ts";
import { messageOf, sentence } from "../player/errors.ts";
import { type Bindings, bindKeys } from "../player/keys.ts";
import type { Settings } from "../player/settings.ts";
import { ask } from "./dialog.ts";
import type { Host } from "./host.ts";
import { dispatch, type PlayerEvent } from "./input/dispatch.ts";
import { KeyMap } from "./input/key_map.ts";
import { backOffer, type Feedback } from "./offer.ts";
import type { Context, Screen } from "./screen.ts";
import { screensFor } from "./screens/registry.ts";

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
  readonly friends: Context["friends"];
  readonly sharing: Context["sharing"];
  readonly readReplay: Context["readReplay"];
  readonly ruleSets: Context["ruleSets"];
  readonly screens: Context["screens"] = screensFor(this);
  readonly reports: string[] = [];
  settings: Settings;
  bindings: Bindings;
  isHidden = false;
  readonly #stack: Screen[] = [];
  /** The main menu, once it has been opened. It lies at the bottom, and has no way back. */
  #menu: Screen | undefined;
  #screenId = 0;
  #notice: string | undefined;
  /** Closings and writes that the program must outlive. */
  readonly #unfinished = new Set<Promise<unknown>>();
  #ended = false;

  constructor(private readonly host: Host, readonly wake: () => void) {
    ({ frontend: this.frontend, clock: this.clock, store: this.store, agents: this.agents } = host);
    const { boards, settings, rules } = host;
    this.boards = boards;
    this.readReplay = host.readReplay;
    this.friends = host.friends;
    this.sharing = host.sharing;
    this.settings = settings;
    this.bindings = bindKeys(settings.layout, settings.keys);
    this.ruleSets = { ...BUILT_IN_RULES, ...rules && { [settings.rules]: rules } };
  }

  get top(): Screen | undefined {
    return this.#stack.at(-1);
  }

  get backLabel(): string {
    return this.#stack.at(-2) === this.#menu ? "menu" : "back";
  }

  /** What each key does on the top screen, as it stands. */
  get keyMap(): KeyMap {
    const screen = this.top!;
    const offers = [...screen.offers?.() ?? []];
    if (screen !== this.#menu && !offers.some(({ id }) => id === BACK)) {
      const beforeQuit = offers.findIndex(({ id }) => id === "quit" || id === "mute");
      const back = backOffer(this.backLabel, () => this.back());
      offers.splice(beforeQuit < 0 ? offers.length : beforeQuit, 0, back);
    }
    return new KeyMap(offers, screen.pads ?? [], this.bindings, screen.field !== undefined);
  }

  /** The top screen's view, with all that can be done there. */
  scene(): Scene {
    const { keyMap, frontend } = this;
    return {
      ...this.top!.view(),
      actions: this.top!.guard?.isUp ? [] : keyMap.actions,
      controls: keyMap.controls(frontend.reportsReleases),
      notice: this.#notice,
      screenId: this.#screenId,
      depth: this.#stack.filter((screen) => screen !== this.#menu).length,
    };
  }

  handle(event: PlayerEvent): void {
    if (!("motion" in event && event.motion === "release")) this.#notice = undefined;
    try {
      this.notify(dispatch(event, this.top!, this.keyMap, this.frontend.reportsReleases));
    } catch (error) {
      this.notify(messageOf(error));
    }
  }

  notify(feedback: Feedback): void {
    if (!feedback) return;
    void Promise.resolve(feedback).catch(messageOf).then((message) => {
      if (message) this.#notice = sentence(message);
      this.wake();
    });
  }

  saved(): Promise<unknown> {
    return Promise.allSettled(this.#unfinished);
  }

  newSeed = (): number => this.host.newSeed();
  today = (): number => this.host.today();
  puzzles: Context["puzzles"] = () => this.host.puzzles();

  changeSettings(changes: Partial<Settings>): Promise<string | undefined> {
    const { keys, levels } = this.settings;
    this.settings = { ...this.settings, ...changes };
    this.bindings = bindKeys(this.settings.layout, this.settings.keys);
    this.frontend.setLooks(this.settings);
    const saving = this.store.saveSettings(changes, { keys, levels });
    return this.#outlive(saving.then(() => undefined, messageOf));
  }

  open(screen: Screen): void {
    this.top?.interrupt?.("cover");
    this.#push(screen);
  }

  openMenu(): void {
    this.#push(this.#menu = this.screens.menu());
  }

  replace(screen: Screen): void {
    this.#close(this.#stack.splice(-1));
    this.#push(screen);
  }

  back(): void {
    this.#askIfLost(this.#stack.slice(-1), "Leave", () => {
      this.#close(this.#stack.splice(-1));
      if (this.top === undefined) return this.openMenu();
      this.top.uncover?.();
      this.#showTop();
    });
  }

  quit(): void {
    this.#askIfLost(this.#stack, "Quit", () => {
      this.#ended = true;
      this.#close(this.#stack.splice(0));
      this.wake();
    });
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

  #askIfLost(screens: readonly Screen[], verb: string, leave: () => void): void {
    const text = screens.findLast(({ stake }) => stake !== undefined)?.stake;
    if (text === undefined) return leave();
    ask(this, { title: `${verb}?`, text, yes: verb.toLowerCase(), no: "stay" }, leave);
  }

  #push(screen: Screen): void {
    if (this.#ended) return this.#close([screen]);
    this.#stack.push(screen);
    this.#showTop();
  }

  #showTop(): void {
    this.#screenId++;
    if (this.isHidden) this.top?.interrupt?.("hide");
    this.wake();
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
