import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Action, Field, Overlay, ShownFigure } from "../../scene.ts";
import { scatter } from "../well/animations.ts";
import { ActionButtons } from "./actions.tsx";
import { classes, usePage } from "./page_context.ts";
import { FigureList, Lines } from "./parts.tsx";

const CONFETTI = 48;

interface DialogProps {
  readonly overlay: Overlay;
  readonly actions: readonly Action[];
  /** A result repeats them in an upright window, where it covers their place. */
  readonly splits?: readonly ShownFigure[];
}

/** A scene's overlay, with its answers. */
export function Dialog(
  { overlay, actions, splits }: DialogProps,
): VNode {
  const { title, mood, text, figures, comparison, field, aside, paging } = overlay;
  const words = useRef<HTMLDivElement>(null);
  // A long text scrolls, so it needs no button to turn its pages. The key still does that.
  useLayoutEffect(() => {
    const box = words.current!;
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    if (paging?.turns) box.scrollTop = isAtEnd ? 0 : box.scrollTop + 0.9 * box.clientHeight;
  }, [paging?.turns]);
  // In a box, Tab moves the focus.
  const answers = actions.filter(({ id }) => id !== paging?.action)
    .map((action) => action.key === "tab" ? { ...action, key: undefined } : action);
  return (
    <div class={classes("veil", aside && "aside", field && "typing")}>
      <dialog
        open
        aria-modal="true"
        aria-labelledby="box-title"
        aria-describedby="box-text"
        tabIndex={-1}
        class={mood}
      >
        <h2 id="box-title">{title}</h2>
        <div
          id="box-text"
          class={classes("words", paging && "long")}
          ref={words}
          tabIndex={paging && 0}
        >
          <Lines lines={text} />
        </div>
        <FigureList figures={figures} />
        {aside && <FigureList figures={splits} name="splits" />}
        {comparison && <Comparison rows={comparison} />}
        {field && <TextBox field={field} words={JSON.stringify(text)} />}
        <ActionButtons actions={answers} />
      </dialog>
    </div>
  );
}

function Comparison({ rows }: { rows: NonNullable<Overlay["comparison"]> }): VNode {
  return (
    <table class="comparison">
      <tbody>
        {rows.map(({ label, values: [left, right] }) => (
          <tr key={label}>
            <td>{left}</td>
            <th scope="row">{label}</th>
            <td>{right}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** @param words Those of the box. When they change, as after a refusal, typing starts afresh. */
function TextBox({ field: { id, label, value }, words }: { field: Field; words?: string }): VNode {
  const { send, isGamepad } = usePage();
  const input = useRef<HTMLInputElement>(null);
  const isComposing = useRef(false);
  // Setting the text would end a word that an input method is composing.
  useLayoutEffect(() => {
    if (!isComposing.current && input.current!.value !== value) input.current!.value = value;
  });
  useLayoutEffect(() => input.current!.select(), [id, words]);
  return (
    <label class="text-box">
      {label}
      <input
        type="text"
        ref={input}
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="done"
        onInput={(event) => {
          isComposing.current = event.isComposing;
          send({ type: "text", id, text: event.currentTarget.value });
        }}
      />
      {isGamepad && <small>↑ ↓ change the letter, → adds one, ← deletes</small>}
    </label>
  );
}

/** Squares that rain down once, for a win or a new best. */
export function Confetti(): VNode {
  const paints = Object.values(usePage().palette);
  return (
    <div class="confetti">
      {Array.from({ length: CONFETTI }, (_, i) => (
        <i
          key={i}
          style={{
            left: `${100 * scatter(i + 1)}%`,
            background: paints[i % paints.length].color[0],
            "--lag": scatter(i + 100),
          }}
        />
      ))}
    </div>
  );
}
