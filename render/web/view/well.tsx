import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatBoard } from "../../../engine/notation.ts";
import type { GameScene, Well } from "../../scene.ts";
import { WellPainter } from "../well/painter.ts";
import { classes, usePage } from "./page_context.ts";
import { PieceIcon } from "./parts.tsx";

interface WellProps extends Pick<GameScene, "callout" | "countdown"> {
  readonly well: Well;
  readonly name: string;
  /** What stands against its walls. */
  readonly children?: ComponentChildren;
}

/** A well in its walls. Its squares are as large as the style sheet's `--cell`. */
export function WellView({ well, name, callout, countdown, children }: WellProps): VNode {
  const { palette, redraw } = usePage();
  const canvas = useRef<HTMLCanvasElement>(null);
  const state = useRef<{ painter: WellPainter; width: number }>(null);
  useLayoutEffect(() => {
    const element = canvas.current!;
    state.current = { painter: new WellPainter(element), width: element.clientWidth };
    const observer = new ResizeObserver(([{ contentRect }]) => {
      state.current!.width = contentRect.width;
      redraw();
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const { painter, width } = state.current!;
    if (painter.paint(well, palette, width * devicePixelRatio)) redraw();
  });
  const { board, isInDanger } = well;
  const stack = useMemo(() => formatBoard(board).join("\n"), [board]);
  return (
    <div class={classes("well", isInDanger && "danger")}>
      <canvas ref={canvas} role="img" aria-label={name} data-columns={board.width}>{stack}</canvas>
      {children}
      {callout && (
        <p key={callout.text} class={`callout weight-${callout.weight}`}>{callout.text}</p>
      )}
      {countdown !== undefined && <p key={countdown} class="countdown" role="timer">{countdown}</p>}
    </div>
  );
}

export function Hold({ hold }: Pick<GameScene, "hold">): VNode | null {
  if (hold === undefined) return null;
  return (
    <div class={classes("tray hold", !hold.usable && "spent")} role="group" aria-label="Hold">
      <h2>Hold</h2>
      <div class="slot">{hold.piece && <PieceIcon piece={hold.piece} />}</div>
    </div>
  );
}

export function Next({ next }: Pick<GameScene, "next">): VNode | null {
  if (next.length === 0) return null;
  // A piece keeps its elements as it moves up. Styling every preview anew would cost a frame.
  const keyOf = (i: number): string =>
    next[i].kind + next.slice(0, i).filter(({ kind }) => kind === next[i].kind).length;
  return (
    <div class="tray next" role="group" aria-label="Next">
      <h2>Next</h2>
      {next.map((piece, i) => (
        <div key={keyOf(i)} class="slot">
          <PieceIcon piece={piece} />
        </div>
      ))}
    </div>
  );
}
