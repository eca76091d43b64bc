import { lazyBoardFormats } from "../../app/formats/boards/lazy.ts";
import { linearAgent } from "../../agents/linear/linear.ts";
import dellacherie from "../../agents/weights/dellacherie.json" with { type: "json" };
import type { Agent } from "../../agents/agent.ts";
import type { Friends } from "../../app/ui/friend/link.ts";
import { LazyScreen } from "../../app/ui/screens/lazy_screen.ts";
import { runScreens } from "../../app/ui/loop.ts";
import type { Pack } from "../../app/player/puzzles/pack.ts";
import { entryOf } from "../../app/player/scores/entry.ts";
import { listTitle } from "../../app/player/scores/score_list.ts";
import type { Context, Screen } from "../../app/ui/screen.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../app/player/settings.ts";
import { isMeasurable, measureGame } from "../../app/player/scores/history.ts";
import {
  type NoteChange,
  type PlayedGame,
  type Score,
  type ScoreList,
  type Store,
  StoreError,
} from "../../app/player/store.ts";
import type { Clock, InputEvent, Looks, Sound } from "../../render/frontend.ts";
import { partsOf } from "../../render/layout/blocks.ts";
import { hintsOf } from "../../render/layout/hints.ts";
import { textsOf } from "../../render/layout/list.ts";
import type { GameScene, Interaction, ListScene, Scene } from "../../render/scene.ts";

/** Lets chains of promises run out. */
export async function settle(): Promise<void> {
  for (let i = 0; i < 40; i++) await Promise.resolve();
}

/** Time that passes only when told to, and by `costOfLooking` each time that it is read. */
export class FakeClock implements Clock {
  time = 1000;
  costOfLooking = 0;
  readonly timers = new Set<{ at: number; callback: () => void }>();

  now = () => this.time += this.costOfLooking;

  after(delay: number, callback: () => void) {
    const timer = { at: this.time + Math.ceil(delay), callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  async pass(ms: number): Promise<void> {
    const end = this.time + ms;
    for (await settle();; await settle()) {
      const [timer] = [...this.timers].sort((a, b) => a.at - b.at);
      if (timer === undefined || timer.at > end) break;
      this.timers.delete(timer);
      this.time = Math.max(this.time, timer.at);
      timer.callback();
    }
    this.time = Math.max(this.time, end);
  }
}

/** A store in memory, which fails with `warning` once that is set. */
export class FakeStore implements Store {
  games: (PlayedGame & { id: number })[] = [];
  saved: Partial<Settings> = {};
  warning: string | undefined;
  readonly #solved: Record<string, string[]> = {};
  readonly #notes: Record<string, Map<string, string>> = {};
  #lastName = "";
  #lastId = 0;

  scoreLists = () =>
    this.#answer(
      () => [...new Map(this.#scores().map((s) => [listTitle(s.list), s.list])).values()],
    );
  topScores = (list: ScoreList) =>
    this.#answer(() =>
      this.#scores().filter((s) => listTitle(s.list) === listTitle(list) && (s.rank ?? 11) <= 10)
    );
  recentGames = () => this.#answer(() => this.#scores().sort((a, b) => b.id - a.id));
  saveGame = (game: PlayedGame) =>
    this.#answer(() => {
      const saved = {
        ...game,
        id: game.continues ?? ++this.#lastId,
        name: game.name ?? this.#lastName,
      };
      this.games = [...this.games.filter(({ id }) => id !== game.continues), saved];
      return this.#scores().find(({ id }) => id === saved.id)!;
    });
  nameScore = (id: number, name: string) =>
    this.#answer(() => {
      this.#lastName = name;
      this.games = this.games.map((game) => game.id === id ? { ...game, name } : game);
    });
  lastName = () => this.#answer(() => this.#lastName);
  replayOf = (id: number) => this.#answer(() => this.games.find((game) => game.id === id)!.replay);
  lastReplay = () => this.#answer(() => this.games.at(-1)?.replay ?? null);
  unfinishedGame = (id?: number) =>
    this.#answer(() =>
      this.games.findLast((game) => entryOf(game).unfinished && game.id === (id ?? game.id)) ?? null
    );
  settings = () => this.#answer(() => ({ ...DEFAULT_SETTINGS, ...this.saved }));
  saveSettings = (changes: Partial<Settings>) =>
    this.#answer(() => void Object.assign(this.saved, changes));
  solvedPuzzles = (pack: string) => this.#answer(() => this.#solved[pack] ?? []);
  markSolved = (pack: string, id: string) =>
    this.#answer(() => void (this.#solved[pack] ??= []).push(id));
  history = () =>
    this.#answer(() =>
      this.games.map((game) => {
        const entry = { ...entryOf(game), id: game.id, date: "2026-01-15T12:00:00Z" };
        const figures = isMeasurable(entry) ? measureGame(game.replay, game.seat) : {};
        const flags = { isFinished: entry.over, isRanked: entry.merit !== null, hasReplay: true };
        return { ...entry, ...flags, figures, seat: game.seat ?? 0 };
      }).filter(({ list }) => !list.aided)
    );
  notes = (book: string) => this.#answer(() => [...this.#notes[book] ?? []]);
  keepNotes = (book: string, changes: NoteChange[]) =>
    this.#answer(() => {
      const notes = this.#notes[book] ??= new Map();
      for (const [key, text] of changes) text === null ? notes.delete(key) : notes.set(key, text);
    });

  #answer<T>(work: () => T): Promise<T> {
    return this.warning ? Promise.reject(new StoreError(this.warning)) : Promise.resolve(work());
  }

  #scores(): Score[] {
    const all = this.games.map((game) => {
      const { id, name = "" } = game;
      return { ...entryOf(game), id, name, date: "2026-01-15T12:00:00Z", replayFile: null };
    }).sort((a, b) => (b.merit ?? -1e15) - (a.merit ?? -1e15));
    return all.map((score, index) => {
      const above = all.slice(0, index).filter((s) => listTitle(s.list) === listTitle(score.list));
      return { ...score, rank: score.merit === null ? null : above.length + 1 };
    });
  }
}

/** Lets real time pass, in which code is imported, until something holds. */
export async function eventually({ clock }: { clock: FakeClock }, holds: () => boolean) {
  for (let tries = 0; !holds(); tries++) {
    if (tries > 20_000) throw new Error(`never: ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 1));
    await clock.pass(20);
  }
}

/** A quick, sound agent. */
export const testAgent = (): Agent => linearAgent("tester", dellacherie.weights, { simd: false });

interface Options {
  releases?: boolean;
  canQuit?: boolean;
  gestures?: boolean;
  settings?: Partial<Settings>;
  store?: FakeStore;
  agent?: () => Agent;
  pack?: Pack;
  clock?: FakeClock;
  friends?: Friends;
}

/** Runs the real loop over fakes. */
export function startScreens(first?: (context: Context) => Screen, options: Options = {}) {
  const { releases = false, canQuit = true, store = new FakeStore(), agent = testAgent } = options;
  const { clock = new FakeClock(), friends } = options;
  let context: Context;
  const isLoading = () => context.top?.isLoading;
  const lacksCode = () => context.top instanceof LazyScreen && isLoading();
  /** Waits for a screen's code, which takes none of the game's time. */
  const loaded = async () => {
    while (lacksCode()) await new Promise((resolve) => setTimeout(resolve, 1));
    await clock.pass(0);
  };
  let send: (event: InputEvent) => void;
  const seen = {
    scene: undefined as unknown as Scene,
    draws: 0,
    sounds: [] as Sound[],
    looks: undefined as Looks | undefined,
    copied: undefined as string | undefined,
    openAgents: 0,
    hasEnded: false,
  };
  const ended = runScreens({
    clock,
    store,
    friends,
    settings: { ...DEFAULT_SETTINGS, ...options.settings },
    boards: lazyBoardFormats,
    newSeed: () => 1,
    today: () => Math.floor(20_000 + clock.time / 86_400_000),
    puzzles: () =>
      options.pack
        ? Promise.resolve(options.pack)
        : Promise.reject(new StoreError("no puzzles here")),
    agents: {
      load() {
        seen.openAgents++;
        const close = () => Promise.resolve(void seen.openAgents--);
        return Promise.resolve(Object.assign(agent(), { close }));
      },
    },
    frontend: {
      reportsReleases: releases,
      playsByGestures: options.gestures,
      canQuit,
      looksOffered: canQuit ? ["palette", "bell"] : ["palette", "sound"],
      listen: (listener) => send = listener,
      draw: (scene) => (seen.scene = scene, seen.draws++),
      play: (sound) => seen.sounds.push(sound),
      copy: (text) => seen.copied = text,
      setLooks: (looks) => seen.looks = looks,
    },
  }, (opened) => (context = opened, first?.(opened))).finally(() => seen.hasEnded = true);

  const key = (motion: "press" | "repeat" | "release") => (name: string) =>
    send({ type: "key", key: name.toLowerCase(), motion, text: name.length > 2 ? "" : name });
  const ui = {
    clock,
    store,
    seen,
    ended,
    send: (event: InputEvent) => send(event),
    press: key("press"),
    repeat: key("repeat"),
    release: key("release"),
    /** Sends the keys all at once, and gives the game time to take them. */
    async tap(...names: string[]) {
      for (const name of names) {
        if (lacksCode()) await loaded();
        ui.press(name);
        if (releases) ui.release(name);
      }
      await clock.pass(35 * names.length);
      if (lacksCode()) await loaded();
    },
    /** Moves a list's cursor to the row that starts so, and taps a key there. */
    async pick(label: string, name = "enter") {
      await eventually(ui, () => !isLoading());
      const row = ui.rows.findIndex(([first]) => first === label);
      if (row < 0) throw new Error(`no row "${label}" in ${JSON.stringify(ui.rows)}`);
      await ui.tap("home", ...Array(row).fill("down"), name);
    },
    /** Opens each of these rows in turn. */
    async go(...labels: string[]) {
      for (const label of labels) await ui.pick(label);
      await eventually(ui, () => !isLoading());
    },
    /** Does actions by their ids, as a mouse or a finger would. */
    async act(...ids: string[]) {
      for (const id of ids) {
        send({ type: "action", id });
        await clock.pass(35);
        await eventually(ui, () => !isLoading());
      }
    },
    /** A list's rows, as texts. */
    get rows() {
      return ui.list.rows.map(textsOf);
    },
    /** The hints, such as `left right: move`. */
    get hints() {
      const { controls, actions } = seen.scene;
      return hintsOf([...controls, ...actions])
        .map(({ keys, label }) => `${keys.map(({ key }) => key).join(" ")}: ${label}`);
    },
    /** The paragraphs of the box that is up. */
    get words() {
      return (seen.scene.overlay?.text ?? []).map((line) => partsOf(line).text);
    },
    /** Drops pieces until the game is over, and waits until keys count again. */
    async lose() {
      while (ui.game.overlay?.title !== "Game over") await ui.tap("space");
      await clock.pass(1000);
    },
    get game() {
      return sceneOf("game", seen.scene) as GameScene & Interaction;
    },
    get list() {
      return sceneOf("list", seen.scene) as ListScene & Interaction;
    },
    figure: (label: string) => Number(ui.game.figures.find((f) => f.label === label)?.value),
  };
  return ui;
}

function sceneOf(kind: Scene["kind"], scene: Scene): Scene {
  if (scene.kind !== kind) throw new Error(`"${scene.title}" is no ${kind} scene`);
  return scene;
}
