import type { Agent, AgentOptions } from "../../agents/agent.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { Clock, Frontend } from "../../render/frontend.ts";
import type { Bindings } from "../player/keys.ts";
import type { BoardFormats } from "../player/own_position.ts";
import type { Pack } from "../player/puzzles/pack.ts";
import type { Settings } from "../player/settings.ts";
import type { Store } from "../player/store.ts";
import type { Friends } from "./friend/link.ts";
import type { Sharing } from "./sharing.ts";

/** An agent that holds a worker or a process until it is closed. */
export type OpenAgent = Agent & { close(): Promise<void> };

/** Where screens get their agents. Nothing is loaded until it is asked for. */
export interface AgentSource {
  /** The agent that the user chose to advise them, if any. */
  readonly coach?: string;
  /** The agent of that name, or else the best for these rules. It thinks off the frame loop. */
  load(rules: Rules, name?: string, options?: Pick<AgentOptions, "effort">): Promise<OpenAgent>;
}

/** The outside world, as the loop is given it. */
export interface Host {
  readonly frontend: Frontend;
  readonly clock: Clock;
  readonly store: Store;
  readonly agents: AgentSource;
  readonly boards: BoardFormats;
  /** Set where other computers can be reached. */
  readonly friends?: Friends;
  /** Only a page has this. */
  readonly sharing?: Sharing;
  /** The stored settings, with any flags laid over them. */
  readonly settings: Settings;
  /** The rules that `settings.rules` stands for, where a file or flags make them no built-in set. */
  readonly rules?: Rules;
  /** The seed of the next game. */
  newSeed(): number;
  /** Today's UTC date, as the days since 1970. */
  today(): number;
  /** Reads a replay file by the path that the player has typed. Only a terminal has this. */
  readonly readReplay?: (path: string) => Promise<Replay>;
  /** The puzzles that the menu offers. */
  puzzles(): Promise<Pack>;
}

/** The host as screens see it. `settings` and `bindings` are always those now in force. */
export interface Services extends Omit<Host, "rules"> {
  /** The rule sets on offer, by what `settings.rules` calls them. */
  readonly ruleSets: Readonly<Record<string, Rules>>;
  readonly bindings: Bindings;
  /** Puts changes in force at once, and stores them. Resolves to why that failed, if it did. */
  changeSettings(changes: Partial<Settings>): Promise<string | undefined>;
  /** Draws again and resumes ticking, after something that a screen was waiting for. */
  wake(): void;
  /** Leaves a line for the user to read once the screen is gone: what could not be saved. */
  report(message: string): void;
}
