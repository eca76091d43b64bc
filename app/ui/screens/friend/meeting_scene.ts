import { formatMode } from "../../../../engine/modes/registry.ts";
import { firstLevelOf } from "../../../../engine/rules/rules.ts";
import type { DuelScene, Line, ListScene, Overlay } from "../../../../render/scene.ts";
import { REJOIN_SECONDS, type Terms } from "../../friend/link.ts";
import type { Meeting } from "../../friend/meeting.ts";
import type { Services } from "../../host.ts";
import { comparisonOf, duelScene, victoryText } from "../../scene/duel_scene.ts";
import type { MatchView } from "../../scene/match_view.ts";
import { gameTitle } from "../../scores/titles.ts";

/** What is played, in a sentence. */
export function termsText({ setup: { rules, mode, level, race }, firstTo }: Terms): string {
  const game = race
    ? `A race in ${gameTitle({ rules: rules.name, mode: formatMode(mode) })}`
    : `A duel under ${rules.name} rules`;
  const start = level !== undefined && level > firstLevelOf(rules) ? `, from level ${level}` : "";
  return `${game}${start}${firstTo > 1 ? `, first to ${firstTo}` : ""}.`;
}

/** The meeting before its first duel. */
export function lobbyScene(meeting: Meeting): ListScene {
  const { terms, names, seat, ending } = meeting;
  const text: Line[] = ending
    ? [{ text: ending, mood: "bad" }]
    : meeting.hasMet
    ? [termsText(terms!), `You play as ${names[seat]}.`, readinessOf(meeting)]
    : ["Saying hello…"];
  const title = meeting.hasMet ? `Playing ${meeting.friendsName}` : "Play a friend";
  return { kind: "list", title, text, rows: [] };
}

/** Both wells, with the own one on the left whichever seat it has. */
export function wellsScene(meeting: Meeting, view: MatchView, context: Services): DuelScene {
  const scene = duelScene(view, context);
  const sides = ownFirst(meeting, scene.sides).map((side, i) => ({ ...side, isOwn: i === 0 }));
  const series = { wins: ownFirst(meeting, meeting.wins), firstTo: meeting.terms!.firstTo };
  return { ...scene, title: sides.map(({ name }) => name).join(" v "), sides, series };
}

/** The box that says why a running duel stands still, unless that is only for a moment. */
export function holdOverlay(meeting: Meeting): Overlay | undefined {
  if (meeting.isStalled) return { title: "Waiting", text: [stallText(meeting)] };
  if (meeting.hasPaused()) return { title: "Paused", text: [`${meeting.friendsName} is waiting.`] };
  if (meeting.hasPaused(1 - meeting.seat)) return { title: `${meeting.friendsName} has paused` };
}

/** The box over a duel that is over or abandoned. */
export function resultOverlay(meeting: Meeting, view: MatchView): Overlay {
  const { match } = view;
  const { ending, seat, terms } = meeting;
  const { winner } = match;
  const next = ending ?? readinessOf(meeting);
  if (winner === undefined) return { title: "Abandoned", text: [next, "Nobody wins this one."] };
  const score = ownFirst(meeting, meeting.wins).join(" – ");
  const standing = `The match ${meeting.isMatchOver ? "ends" : "stands at"} ${score}.`;
  const isOwnWin = winner === seat && !meeting.isAgent(seat);
  return {
    title: isOwnWin ? "You win" : victoryText(match, winner),
    mood: winner === "draw" ? undefined : winner === seat ? "good" : "bad",
    text: [...terms!.firstTo > 1 ? [standing] : [], next],
    comparison: comparisonOf(view)?.map((row) => ({
      ...row,
      values: ownFirst(meeting, row.values),
    })),
  };
}

function readinessOf(meeting: Meeting): Line {
  const { friendsName: name, seat } = meeting;
  if (meeting.isStalled) return stallText(meeting);
  if (meeting.isReady(1 - seat)) return { text: `${name} is ready.`, mood: "good" };
  if (meeting.isReady()) return `Waiting for ${name}…`;
  return `${meeting.played ? "Play again" : "It starts"} when you are both ready.`;
}

function stallText({ link, friendsName }: Meeting): Line {
  const left = Math.max(Math.ceil(REJOIN_SECONDS - link.silence / 1000), 0);
  return {
    text: `The link to ${friendsName} has stalled. It has ${left} s to come back.`,
    mood: "bad",
  };
}

function ownFirst<T>({ seat }: Meeting, bySeat: readonly T[]): readonly T[] {
  return seat === 0 ? bySeat : bySeat.toReversed();
}
