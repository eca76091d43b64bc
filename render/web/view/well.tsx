import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatBoard } from "../../../engine/notation.ts";
import type { GameScene, Well } from "../../scene.ts";
import { wantsStillness } from "../well/animations.ts";
import { WellPainter } from "../well/painter.ts";
import { type TrayContents, TrayPainter } from "../well/tray_painter.ts";
import { classes, usePage } from "./page_context.ts";

interface WellProps extends Pick<GameScene, "callout" | "countdown"> {
  readonly well: Well;
  readonly name: string;
  /** What stands against its walls. */
  readonly children?: ComponentChildren;
}

/** A well in its walls. Its squares are as large as the style sheet's `--cell`. */
export function WellView({ well, name, callout, countdown, children }: WellProps): VNode {
  const { palette, redraw } = usePage();
  const canvas = useCanvas(WellPainter, (painter, width) => {
    if (painter.paint(well, palette, width)) redraw();
  });
  const { board, isInDanger } = well;
  const stack = useMemo(() => formatBoard(board).join("\n"), [board]);
  return (
    <div class={classes("well", isInDanger && "danger")}>
      <canvas ref={canvas} role="img" aria-label={name} data-columns={board.width}>{stack}</canvas>
      {children}
      <div class="calls">
        <Call callout={callout} />
        {countdown !== undefined && (
          <p key={countdown} class="countdown" role="timer">{countdown}</p>
        )}
      </div>
    </div>
  );
}

/** Its paragraph stays while there are no words: to add or remove one would restyle the whole page. */
function Call({ callout }: Pick<GameScene, "callout">): VNode {
  const words = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (!callout || wantsStillness()) return;
    words.current!.animate({ scale: [1.5, 1], opacity: [0, 1] }, {
      duration: 200,
      easing: "ease-out",
    });
  }, [callout?.text]);
  return <p ref={words} class={`callout weight-${callout?.weight ?? 0}`}>{callout?.text ?? ""}</p>;
}

export function Hold({ hold }: Pick<GameScene, "hold">): VNode | null {
  if (hold === undefined) return null;
  const pieces = hold.piece ? [hold.piece] : [];
  return <Tray title="Hold" pieces={pieces} isSpent={!hold.usable} />;
}

export function Next({ next }: Pick<GameScene, "next">): VNode | null {
  return next.length === 0 ? null : <Tray title="Next" pieces={next} />;
}

function Tray({ title, ...contents }: TrayContents & { title: string }): VNode {
  const { palette } = usePage();
  const canvas = useCanvas(
    TrayPainter,
    (painter, width) => painter.paint(contents, palette, width),
  );
  const { pieces } = contents;
  const kinds = pieces.flatMap(({ kind, cells }) => cells.length > 0 ? [kind] : []);
  return (
    <div class={`tray ${title.toLowerCase()}`} role="group" aria-label={title}>
      <h2>{title}</h2>
      <canvas
        ref={canvas}
        role="img"
        aria-label={kinds.join(", ") || "empty"}
        style={{ "--slots": Math.max(pieces.length, 1) }}
      />
    </div>
  );
}

/** A canvas with a painter of its own. After each render, `paint` gets its width in the display's pixels. */
function useCanvas<Painter>(
  Painter: new (canvas: HTMLCanvasElement) => Painter,
  paint: (painter: Painter, width: number) => void,
): RefObject<HTMLCanvasElement | null> {
  const { redraw } = usePage();
  const canvas = useRef<HTMLCanvasElement>(null);
  const state = useRef<{ painter: Painter; width: number }>(null);
  useLayoutEffect(() => {
    const element = canvas.current!;
    state.current = { painter: new Painter(element), width: element.clientWidth };
    const observer = new ResizeObserver(([{ contentRect }]) => {
      state.current!.width = contentRect.width;
      redraw();
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => paint(state.current!.painter, state.current!.width * devicePixelRatio));
  return canvas;
}
