import type { PlayedGame, Store } from "../../../../app/player/store.ts";
import type { TextConsole } from "../../../../app/ui/text/converse.ts";

/** The parts of a store that typed games and puzzles use. */
export function notebook(solved: string[] = []) {
  const games: PlayedGame[] = [];
  const parts = {
    saveGame(game: PlayedGame) {
      const id = game.continues ?? games.length + 1;
      games[id - 1] = game;
      return Promise.resolve({ id });
    },
    nameScore(id: number, name: string) {
      games[id - 1] = { ...games[id - 1], name };
      return Promise.resolve();
    },
    solvedPuzzles: () => Promise.resolve([...solved]),
    markSolved: (_pack: string, id: string) => Promise.resolve(void solved.push(id)),
  };
  return { games, solved, store: parts as unknown as Store };
}

/** Types lines into a game. Gives what it said first, then its answer to each line. */
export async function typeInto(
  game: (console: TextConsole) => Promise<void>,
  lines: Iterable<string | ((lastAnswer: string) => string)>,
): Promise<string[]> {
  const answers = [""];
  const remaining = lines[Symbol.iterator]();
  await game({
    write: (text) => void (answers[answers.length - 1] += text),
    readLine() {
      const { done, value } = remaining.next();
      const line = done ? null : typeof value === "string" ? value : value(answers.at(-1)!);
      answers.push("");
      return Promise.resolve(line);
    },
  });
  return answers;
}

/** Types what the hint before it has advised. */
export function followHint(answer: string): string {
  return /^Try: (.*)/.exec(answer)?.[1] ?? "score";
}
