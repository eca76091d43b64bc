import { InputError, quote } from "../../../engine/errors.ts";
import {
  describeFailure,
  describeGoal,
  type GoalStatus,
  judge,
} from "../../player/puzzles/goal.ts";
import { PackProgress } from "../../player/puzzles/progress.ts";
import { type Pack, type Puzzle, puzzlePosition, startPuzzle } from "../../player/puzzles/pack.ts";
import { solve } from "../../player/puzzles/solve.ts";
import type { Store } from "../../player/store.ts";
import { nearest } from "../../player/suggest.ts";
import type { History } from "../../player/untimed/history.ts";
import { movesTo } from "../../player/untimed/moves.ts";
import { bare, type TextCommand } from "./command.ts";
import { converse, say, type TextConsole } from "./converse.ts";
import { describePieces } from "./describe.ts";
import {
  look,
  MOVE_COMMANDS,
  openHistory,
  spellMoves,
  type TypedSession,
} from "./move_commands.ts";

/** Plays a pack by typed commands, from its first unsolved puzzle. */
export async function playPuzzlesText(
  console: TextConsole,
  { pack, store }: { readonly pack: Pack; readonly store: Store },
): Promise<void> {
  const progress = await PackProgress.resume(pack, store);
  const session = new TypedPuzzle(progress, progress.nextUnsolved() ?? pack.puzzles[0]);
  say(console, [
    `${pack.title}: ${progress.tally()}. Type "help" for the commands.`,
    ...session.warnings(),
    ...session.introduce(),
  ]);
  await converse(console, COMMANDS, session);
}

const COMMANDS: readonly TextCommand<TypedPuzzle>[] = [
  ...MOVE_COMMANDS,
  { name: "hint", help: "Search for the next move of a solution.", read: bare(hint) },
  { name: "talk", help: "Hear the goal and the coach again.", read: bare((v) => v.brief()) },
  { name: "inventory", aliases: ["i"], help: "List the pieces left.", read: bare(inventory) },
  {
    name: "retry",
    aliases: ["restart"],
    help: "Begin this puzzle anew.",
    read: bare((session) => session.enter(session.puzzle)),
  },
  {
    name: "go",
    argument: "[EXIT|ID]",
    help: "Take an exit, or return to an open puzzle.",
    read: (place) => (session) => go(session, place),
  },
  { name: "map", help: "List the puzzles.", read: bare(map) },
];

class TypedPuzzle implements TypedSession {
  history: History;

  constructor(readonly progress: PackProgress, public puzzle: Puzzle) {
    this.history = startPuzzle(puzzle);
  }

  enter(puzzle: Puzzle): string[] {
    this.puzzle = puzzle;
    this.history = startPuzzle(puzzle);
    return this.introduce();
  }

  introduce(): string[] {
    return ["", this.puzzle.title, ...this.brief(), ...inventory(this), ...look(this.history.game)];
  }

  brief(): string[] {
    const { goal, rules, coach } = this.puzzle;
    return [`Goal: ${describeGoal(goal)}. Rules: ${rules.name}.`, ...coach];
  }

  stopped(): string | undefined {
    const verdict = this.#verdict();
    if (verdict === "open") return undefined;
    if (verdict === "solved") return `Solved! ${this.waysOn()}`;
    return `${describeFailure(this.puzzle.goal, this.history.game)} Type "undo" or "retry".`;
  }

  async afterTurn(): Promise<string[]> {
    if (this.#verdict() === "solved") await this.progress.markSolved(this.puzzle);
    const stop = this.stopped();
    return stop === undefined ? describePieces(this.history.game) : [stop, ...this.warnings()];
  }

  waysOn(): string {
    const { progress, puzzle: { exits } } = this;
    const ways = exits.map(({ name, to }) => `"go ${name}" (${progress.pack.puzzles[to].title})`);
    if (ways.length > 0) return `Exits: ${ways.join(", ")}.`;
    const next = progress.nextUnsolved();
    return `${progress.tally()}.${next ? ` Still open: "go ${next.id}" (${next.title}).` : ""}`;
  }

  warnings(): string[] {
    const warning = this.progress.takeWarning();
    return warning === undefined ? [] : [`Warning: ${warning}.`];
  }

  #verdict(): GoalStatus {
    return judge(this.puzzle.goal, this.history.game);
  }
}

function hint(session: TypedPuzzle): string[] {
  const solution = solve(session.puzzle, openHistory(session).game);
  if (solution === "none") return ['There is no way from here. Type "undo" or "retry".'];
  if (solution === "unknown") return ["I found no way from here, though there may be one."];
  return [`Try: ${spellMoves(movesTo(solution))}`];
}

function inventory({ puzzle, history: { game } }: TypedPuzzle): string[] {
  const pieces = puzzlePosition(puzzle, game).queue;
  const held = game.hold === null ? "" : ` Held: ${game.hold}.`;
  return [`Pieces left: ${pieces.join(", ") || "none"}.${held}`];
}

function map({ progress, puzzle: here }: TypedPuzzle): string[] {
  const { puzzles, title } = progress.pack;
  return [
    `${title}: ${progress.tally()}.`,
    ...puzzles.map((puzzle) =>
      `  ${puzzle.id}: ${puzzle.title} (${progress.stateOf(puzzle)}${
        puzzle === here ? "; you are here" : ""
      })`
    ),
  ];
}

function go(session: TypedPuzzle, typed: string): string[] {
  const { progress, puzzle: here } = session;
  const { puzzles } = progress.pack;
  const mayLeave = progress.pack.order === "any" || progress.stateOf(here) === "solved";
  if (typed === "" && here.exits.length !== 1 && mayLeave) return [session.waysOn()];

  const places = new Map([
    ...puzzles.map((puzzle) => [puzzle.id, puzzle] as const),
    ...here.exits.map(({ name, to }) => [name, puzzles[to]] as const),
  ]);
  const name = typed === "" ? here.exits[0]?.name : placeNamed(typed, [...places.keys()], here);
  const isExit = name === undefined || here.exits.some((exit) => exit.name === name);
  if (isExit && !mayLeave) throw new InputError("The exits open when this puzzle is solved");
  const there = places.get(name)!;
  if (progress.stateOf(there) === "locked") throw new InputError(`${quote(name)} is not open yet`);
  return session.enter(there);
}

/** An exit or an id in full, or else the start of just one exit. */
function placeNamed(typed: string, names: readonly string[], { exits }: Puzzle): string {
  const word = typed.normalize().toLowerCase();
  const begun = exits.filter(({ name }) => name.startsWith(word));
  if (names.includes(word)) return word;
  if (begun.length === 1) return begun[0].name;
  const guess = nearest(word, names);
  const advice = guess ? `Did you mean "${guess}"?` : 'Type "map" for the puzzles';
  throw new InputError(`There is no way to ${quote(typed)}. ${advice}`);
}
