import { replayOf } from "../../../../engine/replay/replay.ts";
import type { ButtonEvent } from "../../../../render/frontend.ts";
import type { View } from "../../../../render/scene.ts";
import { cleanName } from "../../../player/scores/player_name.ts";
import { commonOffers } from "../../common_offers.ts";
import { prompt } from "../../dialog.ts";
import type { Meeting, Running } from "../../friend/meeting.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import type { Pad } from "../../input/key_map.ts";
import { nameField } from "../../input/text_field.ts";
import { backOffer, bound, keyed, type Offer, primary, when } from "../../offer.ts";
import { contestOf } from "../../scene/duel_scene.ts";
import { concealed, statusOf } from "../../scene/game_scene.ts";
import type { Context, Interruption, Screen, Tick } from "../../screen.ts";
import { LivePlay } from "../../seats/live_play.ts";
import { scoreAtStake } from "../../versus/duel.ts";
import { holdOverlay, lobbyScene, resultOverlay, wellsScene } from "./meeting_scene.ts";

const COUNT = { from: 3, seconds: 0.75, endsOnMove: false } as const;
/** The ticks a second between duels, which keep the link's state on show. */
const IDLE_PACE = 4;
/** A wait for the friend's buttons is mentioned once it has lasted this many frames. */
const LONG_WAIT = 15;
/** How long an agent leaves a result on show. */
const AGENT_REST_MS = 2000;

/** Two friends, before, in and between their duels. Closing it ends the meeting. */
export class MeetingScreen implements Screen {
  guard: KeyGuard | undefined;
  /**
   * The duel on show, with its buttons and countdown. After a pause or a stall, the countdown
   * starts again.
   */
  #shown: { readonly running: Running; readonly play: LivePlay; isFresh: boolean } | undefined;
  #restsUntil = 0;
  #waited = 0;
  #isPausedByCover = false;

  constructor(private readonly context: Context, readonly meeting: Meeting) {}

  get pace(): number {
    const { running, ending } = this.meeting;
    return running
      ? running.round.pace
      : ending && !this.guard?.pace && !this.#shown
      ? 0
      : IDLE_PACE;
  }

  get eager(): boolean {
    return this.#waited === 0 && (this.#play?.eager ?? false);
  }

  get pads(): Pad[] {
    return (this.#play?.pads ?? []).map((pad) => ({ ...pad, isActive: !this.meeting.hasPaused() }));
  }

  get stake(): string | undefined {
    const { running, ending, wins, isMatchOver, friendsName } = this.meeting;
    if (running) {
      return `This ends the ${contestOf(running.round.match.setup)} for ${friendsName} too.`;
    }
    return !ending && !isMatchOver && wins.some((count) => count > 0)
      ? scoreAtStake(wins)
      : undefined;
  }

  press(event: ButtonEvent): void {
    this.#play?.press(event);
  }

  /** The friend plays on while this window merely lacks the keyboard. */
  interrupt(cause: Interruption): void {
    this.#play?.interrupt(cause);
    this.#play?.resume();
    if (cause === "blur") return;
    this.#isPausedByCover = cause === "cover" && !this.meeting.hasPaused();
    this.meeting.pause(true);
  }

  uncover(): void {
    if (this.#isPausedByCover) this.meeting.pause(false);
  }

  tick(): Tick {
    const { meeting, meeting: { running } } = this;
    if (running === undefined) return this.#idle();
    const isNew = this.#shown?.running !== running;
    if (isNew || meeting.isHeld && !this.#shown!.isFresh) this.#countDownAnew(running);
    // The seconds of a stall are counted on the screen.
    if (meeting.isHeld) return isNew || meeting.isStalled ? "changed" : "same";
    const shown = this.#shown!;
    const hasChanged = shown.play.step() || shown.isFresh;
    shown.isFresh = false;
    return hasChanged ? "changed" : "same";
  }

  offers(): Offer[] {
    const { context, meeting } = this;
    if (meeting.running === undefined) return [...this.#idleOffers(), ...commonOffers(context)];
    const pause = (label: string, isPaused: boolean): Offer => ({
      ...bound("pause", label, () => meeting.pause(isPaused)),
      keys: ["p"],
      isPrimary: !isPaused,
    });
    return [
      ...meeting.hasPaused()
        ? [pause("resume", false)]
        : [pause("pause", true), backOffer("pause", () => meeting.pause(true))],
      ...commonOffers(context),
    ];
  }

  view(): View {
    const { context, meeting, meeting: { running, played, link } } = this;
    if (running) {
      const scene = wellsScene(meeting, running.view, context);
      const overlay = holdOverlay(meeting);
      if (overlay) return { ...scene, sides: scene.sides.map(concealed), overlay };
      const ping = link.roundTrip === undefined
        ? undefined
        : `ping ${Math.round(link.roundTrip)} ms`;
      const status = this.#waited >= LONG_WAIT ? `waiting for ${meeting.friendsName}` : ping;
      const countdown = this.#play ? this.#play.count : COUNT.from;
      return { ...scene, countdown, status: statusOf(scene.status, status) };
    }
    if (played === undefined) return lobbyScene(meeting);
    const overlay = resultOverlay(meeting, played.view);
    return { ...wellsScene(meeting, played.view, context), overlay };
  }

  close(): Promise<void> {
    return this.meeting.close();
  }

  get #play(): LivePlay | undefined {
    return this.#shown?.running === this.meeting.running ? this.#shown?.play : undefined;
  }

  #countDownAnew(running: Running): void {
    const { match, seat } = running.round;
    running.seat.input?.controls.releaseAll();
    const session = { match, game: match.seats[seat].game, step: () => this.#step(running) };
    const play = new LivePlay(this.context, session, [running.seat], COUNT);
    this.#shown = { running, play, isFresh: true };
    [this.guard, this.#waited] = [undefined, 0];
  }

  #step(running: Running): boolean {
    this.meeting.step();
    const wasLong = this.#waited >= LONG_WAIT;
    this.#waited = running.round.isWaiting || running.decided ? this.#waited + 1 : 0;
    const { hasChanged } = running;
    running.hasChanged = false;
    return hasChanged || wasLong !== this.#waited >= LONG_WAIT;
  }

  /** An agent plays a match to its end, and a rematch when it is asked for one. */
  #idle(): Tick {
    const { context, meeting } = this;
    this.#noteEnd();
    this.guard?.tick();
    const isWilling = !meeting.isMatchOver || meeting.isReady(1 - meeting.seat);
    const hasRested = context.clock.now() >= this.#restsUntil;
    if (meeting.isAgent(meeting.seat) && isWilling && hasRested) meeting.ready();
    return "changed";
  }

  #noteEnd(): void {
    if (this.#shown === undefined) return;
    this.#shown = undefined;
    this.guard = new KeyGuard(this.context);
    this.#restsUntil = this.context.clock.now() + AGENT_REST_MS;
  }

  #idleOffers(): Offer[] {
    const { context, meeting, meeting: { played } } = this;
    this.#noteEnd();
    const canBegin = meeting.hasMet && !meeting.ending && !meeting.isReady();
    const label = played === undefined
      ? "ready"
      : meeting.isMatchOver
      ? "rematch"
      : `next ${contestOf(played.match.setup)}`;
    const look = (screen: "review" | "replay") => (): void => {
      const own = { seat: meeting.seat, id: played!.saved?.id };
      context.open(context.screens[screen](replayOf(played!.match), own));
    };
    return [
      ...when(canBegin, primary("ready", label, () => meeting.ready())),
      ...when(
        played && !meeting.isReady(),
        keyed("review", "review", "v", look("review")),
        keyed("replay", "replay", "y", look("replay")),
      ),
      ...when(
        canBegin && meeting.entrant.name === undefined,
        keyed("name", "your name", "n", () => this.#askForName()),
      ),
      ...when(
        canBegin && !meeting.isAgent(meeting.seat),
        keyed("options", "options", "o", () => context.open(context.screens.options())),
      ),
    ];
  }

  #askForName(): void {
    const { context, meeting } = this;
    prompt(context, {
      title: "Your name",
      field: nameField(context.settings.name ?? ""),
      submit(text) {
        const saving = context.changeSettings({ name: cleanName(text) || null });
        meeting.introduce();
        return saving;
      },
    });
  }
}
