import type { ScoreList } from "../store.ts";
import type { Ledger, StoredGame } from "./storage.ts";

/** A saved game with its place on its list, from 1, if it has one. */
export type RankedGame = StoredGame & { readonly rank: number | null };

/** Whether two lists are the same one. */
export function isSameList(a: ScoreList, b: ScoreList): boolean {
  return compareLists(a, b) === 0;
}

/** The lists that hold a ranked game: unchanged rules first, and unaided before aided. */
export function orderedLists(ledger: Ledger): ScoreList[] {
  return ledger.lists().sort(compareLists);
}

/** The best games of a list. */
export function bestOf(ledger: Ledger, list: ScoreList, count: number): RankedGame[] {
  const best = idsByRank(ledger, list).slice(0, count);
  return best.map((id, index) => ({ ...ledger.game(id)!, rank: index + 1 }));
}

/** The games, each with its place on its own list. */
export function withRanks(ledger: Ledger, games: readonly StoredGame[]): RankedGame[] {
  const rankings = new Map<string, number[]>();
  return games.map((game) => {
    const key = JSON.stringify(orderOf(game.list));
    if (!rankings.has(key)) rankings.set(key, idsByRank(ledger, game.list));
    return { ...game, rank: rankings.get(key)!.indexOf(game.id) + 1 || null };
  });
}

/** Of equals, the earlier stands higher. */
function idsByRank(ledger: Ledger, list: ScoreList): number[] {
  return ledger.standings(list).sort((a, b) => b.merit - a.merit || a.id - b.id).map(({ id }) =>
    id
  );
}

function compareLists(a: ScoreList, b: ScoreList): number {
  const [first, second] = [orderOf(a), orderOf(b)];
  const at = first.findIndex((part, i) => part !== second[i]);
  return at < 0 ? 0 : first[at] < second[at] ? -1 : 1;
}

function orderOf({ rules, mode, changes, aided }: ScoreList): (string | boolean)[] {
  return [changes !== "", aided, rules, changes, mode !== "endless", mode];
}
