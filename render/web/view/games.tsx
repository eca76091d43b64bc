// The scenes that have wells. style/games.css places their parts, by the shape of the window.
import type { ComponentChildren, VNode } from "preact";
import type { Board } from "../../../engine/board.ts";
import type { ComparisonScene, DuelScene, GameScene, SceneSide, SeekBar } from "../../scene.ts";
import { classes, PageContext, usePage } from "./page_context.ts";
import { FigureList, Panels, PieceIcon } from "./parts.tsx";
import { Hold, Next, WellView } from "./well.tsx";

/** The places on the replay's bar. */
const SEEK_STEPS = 1000;

export function GameWell({ scene }: { scene: GameScene }): VNode {
  const { well, level, hold, next, panels, playFigures, statistics, callout, countdown } = scene;
  const figures = [
    ...scene.figures,
    ...level === undefined ? [] : [{ label: "Level", value: String(level) }],
  ];
  const hasPanels = Boolean(panels?.length);
  return (
    <div
      class={classes("game own", hasPanels && "with-panels", scene.timeline && "with-bar")}
      style={sizeOf(well.board)}
    >
      <Hold hold={hold} />
      <WellView name="Well" {...{ well, callout, countdown }} />
      <Next next={next} />
      <Area name="standing">
        <FigureList figures={figures} name="standing" />
      </Area>
      {hasPanels ? <Panels panels={panels} /> : (
        <Area name="notes">
          <div class="notes">
            {statistics && <Statistics counts={statistics} />}
            <FigureList figures={scene.splits} name="splits" />
            <FigureList figures={playFigures} />
          </div>
        </Area>
      )}
      <Under {...scene} />
    </div>
  );
}

/** A place in the grid for figures that change often. A change in it lays out nothing else. */
function Area({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return <div class="area" style={{ gridArea: name }}>{children}</div>;
}

function Statistics({ counts }: { counts: NonNullable<GameScene["statistics"]> }): VNode {
  return (
    <ul class="statistics" aria-label="Pieces dealt">
      {counts.map(({ piece, count }) => (
        <li key={piece.kind}>
          <PieceIcon piece={piece} />
          <span>{count}</span>
        </li>
      ))}
    </ul>
  );
}

export function DuelWells({ scene }: { scene: DuelScene }): VNode {
  const { sides, series, countdown } = scene;
  const page = usePage();
  const isOneOwn = sides.filter(({ isOwn }) => isOwn).length === 1;
  return (
    <div
      class={classes("duel", isOneOwn && "one-own", scene.timeline && "with-bar")}
      style={sizeOf(sides[0].well.board)}
    >
      {sides.map((side, seat) => (
        <PageContext.Provider
          key={seat}
          value={{ ...page, palette: page.sidePalettes[seat] ?? page.palette }}
        >
          <Side
            side={side}
            countdown={isOneOwn && !side.isOwn ? undefined : countdown}
            wins={series && [series.wins[seat], series.firstTo]}
          />
        </PageContext.Provider>
      ))}
      <Under {...scene} />
    </div>
  );
}

interface SideProps extends Pick<DuelScene, "countdown"> {
  readonly side: SceneSide;
  /** The duels that this side has won, and those that it needs. */
  readonly wins?: readonly [number, number];
}

function Side({ side, countdown, wins }: SideProps): VNode {
  const { name, well, hold, next, callout, pending, incoming = 0, figures, isOwn } = side;
  return (
    <div class={classes("side", isOwn ? "own" : "other")} role="group" aria-label={name}>
      <p class="player">
        <span>{name}</span>
        {wins && wins[1] > 1 && (
          <b>
            {wins[0]}
            <small>/{wins[1]}</small>
          </b>
        )}
      </p>
      <Hold hold={hold} />
      <WellView name={`Well: ${name}`} {...{ well, callout, countdown }}>
        {pending !== undefined && (
          <div
            class="meter"
            role="img"
            aria-label={`Garbage pending: ${pending}, incoming: ${incoming}`}
          >
            <i style={{ "--count": pending }} />
            <i class="incoming" style={{ "--count": incoming }} />
          </div>
        )}
      </WellView>
      <Next next={next} />
      <Area name="figures">
        <FigureList figures={figures} />
      </Area>
    </div>
  );
}

export function ComparedWells({ scene }: { scene: ComparisonScene }): VNode {
  const { wells, panels, hold, next } = scene;
  return (
    <div class="compared" style={sizeOf(wells[0].well.board)}>
      {wells.map(({ caption, well }, i) => (
        <figure key={i}>
          <WellView name={`Well: ${caption}`} well={well} />
          <figcaption>{caption}</figcaption>
        </figure>
      ))}
      <div class="trays">
        <Hold hold={hold} />
        <Next next={next} />
      </div>
      <Panels panels={panels} />
      <Under {...scene} />
    </div>
  );
}

/** What lies under the wells. */
function Under({ timeline, status }: Pick<GameScene, "timeline" | "status">): VNode {
  return (
    <div class="under">
      {timeline && <TimelineBar timeline={timeline} />}
      <p class="status">
        {status}
        {timeline?.frame !== undefined && `, frame ${timeline.frame}`}
      </p>
    </div>
  );
}

function TimelineBar({ timeline: { share, time, length } }: { timeline: SeekBar }): VNode {
  const { send } = usePage();
  return (
    <div class="timeline">
      <span>{time}</span>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${time} of ${length}`}
        max={SEEK_STEPS}
        value={Math.round(share * SEEK_STEPS)}
        onInput={({ currentTarget }) =>
          send({ type: "seek", share: currentTarget.valueAsNumber / SEEK_STEPS })}
      />
      <span>{length}</span>
    </div>
  );
}

function sizeOf({ width, height }: Board): Record<string, number> {
  return { "--columns": width, "--rows": height };
}
