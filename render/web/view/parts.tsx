// The small parts that any scene may hold.
import type { VNode } from "preact";
import type { Line, Panel, Plot, ShownFigure, Squares } from "../../scene.ts";
import { classes, usePage } from "./page_context.ts";

/** A plot has no more columns than this. Beyond it, neighbours are averaged. */
const MOST_COLUMNS = 120;

export function Lines({ lines = [] }: { lines?: readonly Line[] }): VNode {
  return (
    <>
      {lines.map((line, i) => {
        const { text, mood } = typeof line === "string" ? { text: line, mood: undefined } : line;
        return <p key={i} class={classes(mood, /^https?:\S+$/.test(text) && "address")}>{text}</p>;
      })}
    </>
  );
}

export function FigureList(
  { figures = [], name }: { figures?: readonly ShownFigure[]; name?: string },
): VNode | null {
  if (figures.length === 0) return null;
  return (
    <dl class={classes("figures", name)}>
      {figures.map(({ label, value, isMain, mood, help }, i) => (
        <div key={i} class={classes(isMain && "main", mood)}>
          <dt>{help ? <abbr title={help}>{label}</abbr> : label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A piece outside the well. Its squares are as large as the style sheet's `--square`. */
export function PieceIcon({ piece: { kind, cells } }: { piece: Squares }): VNode {
  const { color, core } = usePage().palette[kind];
  const name = cells.length > 0 ? { role: "img" as const, "aria-label": kind } : {};
  return (
    <span class="piece" {...name} style={{ "--color": color[0], "--core": (core ?? color)[0] }}>
      {cells.map(([x, y], i) => <i key={i} style={{ gridArea: `${y + 1} / ${x + 1}` }} />)}
    </span>
  );
}

export function PlotView({ plot }: { plot: Plot }): VNode {
  const { values, range: [low, high], labels, marked, bad = [], caption } = plot;
  const each = Math.ceil(values.length / MOST_COLUMNS) || 1;
  const columnOf = (index: number): number => Math.floor(index / each);
  const badColumns = new Set(bad.map(columnOf));
  const columns = Array.from({ length: Math.ceil(values.length / each) }, (_, i) => {
    const part = values.slice(i * each, (i + 1) * each);
    const mean = part.reduce((sum, value) => sum + value) / part.length;
    return high === low ? 0.5 : Math.min(Math.max((mean - low) / (high - low), 0), 1);
  });
  return (
    <figure class={classes("plot", plot.isMain && "main")}>
      {labels && (
        <div class="axis">
          <span>{labels[1]}</span>
          <span>{labels[0]}</span>
        </div>
      )}
      <div class="columns" role="img" aria-label={`A plot of ${values.length} values`}>
        {columns.map((share, i) => (
          <i
            key={i}
            class={classes(badColumns.has(i) && "bad", columnOf(marked ?? -1) === i && "marked")}
            style={{ height: `${100 * share}%` }}
          />
        ))}
      </div>
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

export function Panels({ panels = [] }: { panels?: readonly Panel[] }): VNode | null {
  if (panels.length === 0) return null;
  return (
    <div class="panels" tabIndex={0}>
      {panels.map(({ title, mood, text, textRows = 0, figures, plot }, i) => (
        <section key={i} class="panel">
          {title && <h2 class={mood}>{title}</h2>}
          <div style={{ minHeight: `${textRows}lh` }}>
            <Lines lines={text} />
          </div>
          <FigureList figures={figures} name="table" />
          {plot && <PlotView plot={plot} />}
        </section>
      ))}
    </div>
  );
}
