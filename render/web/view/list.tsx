import type { VNode } from "preact";
import { drawnCells, PIECE_KINDS } from "../../../engine/piece.ts";
import { LETTERS, NAME } from "../../layout/logo.ts";
import type { Choice, Column, ListScene, Row } from "../../scene.ts";
import { ActionButtons, Icon } from "./actions.tsx";
import { classes, usePage } from "./page_context.ts";
import { Lines, PieceIcon, PlotView } from "./parts.tsx";

/** A table with more columns than this becomes a list of cards in a narrow window. */
const NARROW_COLUMNS = 4;

/** A choice's value with more characters than this is set smaller. */
const LONG_VALUE = 14;

/** A menu or a table. */
export function ListView({ scene }: { scene: ListScene }): VNode {
  const { text, plot, tabs, columns, rows, selected, status } = scene;
  // A menu's rows each show their own help.
  const isShown = !columns && status === rows[selected ?? 0]?.help;
  return (
    <div class={classes("list", columns && "wide")}>
      {tabs && tabs.values.length > 1 && <Stepper id="tabs" choice={tabs} />}
      <div class="scroller" tabIndex={rows.length === 0 ? 0 : undefined}>
        <Lines lines={text} />
        {plot && <PlotView plot={plot} />}
        {columns ? <Table scene={scene} columns={columns} /> : (
          <ul>
            {rows.map((row, i) => (
              <MenuRow key={row.id} row={row} place={i} isSelected={i === selected} />
            ))}
          </ul>
        )}
      </div>
      {(columns || !isShown) && <p class="status">{status}</p>}
    </div>
  );
}

/** The name, built of squares in the pieces' colours. */
export function Logo(): VNode {
  return (
    <span class="logo" role="img" aria-label={NAME}>
      {LETTERS.map((drawing, i) => (
        <PieceIcon
          key={i}
          piece={{ kind: PIECE_KINDS[i % PIECE_KINDS.length], cells: drawnCells(drawing, 0, 0) }}
        />
      ))}
    </span>
  );
}

interface RowProps {
  readonly row: Row;
  readonly isSelected: boolean;
}

/** The attributes of any row. The cursor follows the mouse and the focus. */
function useRow({ row: { id, mood, isMarked }, isSelected }: RowProps) {
  const { send } = usePage();
  const select = (): void => void (isSelected || send({ type: "select", id }));
  return {
    class: classes("row", isSelected && "selected", isMarked && "marked", mood),
    onFocusIn: select,
    // A list that scrolls under a resting mouse makes the browser report a move of no length.
    onPointerMove: ({ pointerType, movementX, movementY }: PointerEvent): void => {
      if (pointerType === "mouse" && (movementX || movementY)) select();
    },
  };
}

function MenuRow(props: RowProps & { place: number }): VNode {
  const { row, isSelected, place } = props;
  const { send, palette } = usePage();
  const { id, help, actions } = row;
  const choice = "choice" in row ? row.choice : undefined;
  const label = cellsOf(row).join(" ");
  const detail = row.kind === "field" ? row.value : row.kind === "button" ? row.detail : undefined;
  const words = (
    <>
      <span class="name">{label}{row.isMarked && <b aria-hidden="true">★</b>}</span>
      {detail && <span class="detail">{detail}</span>}
      {help && <small id={`help-${place}`} aria-hidden={row.kind !== "choice"}>{help}</small>}
    </>
  );
  const [color] = palette[PIECE_KINDS[place % PIECE_KINDS.length]].color;
  return (
    <li {...useRow(props)} style={{ "--color": color }}>
      {row.kind === "choice" ? <div class="words">{words}</div> : (
        <button
          type="button"
          class="words"
          aria-describedby={help && `help-${place}`}
          data-cursor={isSelected || undefined}
          onClick={() => send({ type: "action", id })}
        >
          {words}
        </button>
      )}
      {choice && (
        <Stepper
          id={id}
          choice={choice}
          owner={row.kind === "button" ? label : undefined}
          hasCursor={isSelected && row.kind === "choice"}
        />
      )}
      {actions && <ActionButtons actions={actions} />}
    </li>
  );
}

interface StepperProps {
  readonly id: string;
  readonly choice: Choice;
  /** The label of the button that it stands beside. */
  readonly owner?: string;
  readonly hasCursor?: boolean;
}

function Stepper({ id, choice: { label, values, index }, owner, hasCursor }: StepperProps): VNode {
  const { send } = usePage();
  const name = owner ? `${label} of ${owner}` : label;
  const pick = (index: number): void => send({ type: "value", id, index });
  const step = (by: number, word: string): VNode => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`${name}: ${word}`}
      disabled={values.length < 2}
      onClick={() => pick((index + by + values.length) % values.length)}
    >
      <Icon name={by < 0 ? "back" : "next"} />
    </button>
  );
  return (
    <div
      class={classes("stepper", owner && "small")}
      style={{ "--letters": Math.max(...values.map(({ length }) => length)) }}
    >
      {step(-1, "previous")}
      <label>
        {(owner || id === "tabs") && <small>{label}</small>}
        <span class={classes(values[index]?.length > LONG_VALUE && "long")}>{values[index]}</span>
        <select
          aria-label={name}
          value={index}
          data-cursor={hasCursor || undefined}
          onChange={({ currentTarget }) => pick(currentTarget.selectedIndex)}
        >
          {values.map((value, i) => <option key={i} value={i}>{value}</option>)}
        </select>
      </label>
      {step(1, "next")}
    </div>
  );
}

function Table(
  { scene: { rows, selected }, columns }: { scene: ListScene; columns: readonly Column[] },
): VNode | null {
  if (rows.length === 0) return null;
  const hasActions = rows.some(({ actions }) => actions?.length);
  // A column with nothing in it yet would only take room.
  const shown = columns.map((column, place) => ({ ...column, place }))
    .filter(({ place }) => place === 0 || rows.some((row) => cellsOf(row)[place]));
  return (
    <table class={classes(shown.length + Number(hasActions) > NARROW_COLUMNS && "many")}>
      {columns.some(({ title }) => title) && (
        <thead>
          <tr>
            {shown.map(({ title, align }, i) =>
              title ? <th key={i} class={align}>{title}</th> : <td key={i} />
            )}
            {hasActions && <td />}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((row, i) => (
          <TableRow
            key={row.id}
            {...{ row, hasActions }}
            columns={shown}
            isSelected={i === selected}
          />
        ))}
      </tbody>
    </table>
  );
}

function cellsOf(row: Row): readonly string[] {
  return row.kind === "cells" ? row.cells : ["label" in row ? row.label : row.choice.label];
}

interface TableRowProps extends RowProps {
  /** Each with its place among the row's cells. */
  readonly columns: readonly (Column & { readonly place: number })[];
  readonly hasActions: boolean;
}

function TableRow(props: TableRowProps): VNode {
  const { row, isSelected, columns, hasActions } = props;
  const { send } = usePage();
  const cells = cellsOf(row);
  const canOpen = row.kind !== "cells" || row.canOpen;
  const cursor = { "data-cursor": isSelected || undefined };
  return (
    <tr {...useRow(props)} {...!canOpen && { ...cursor, tabIndex: isSelected ? 0 : -1 }}>
      {columns.map(({ title, align, isProse, place: i }) => (
        <td
          key={i}
          class={classes(
            align,
            isProse ? "prose" : !/\s/.test(cells[i]) && "word",
            canOpen && "opens",
          )}
          data-title={title}
          onClick={() => send({ type: canOpen ? "action" : "select", id: row.id })}
        >
          {i === 0 && canOpen
            ? (
              <button type="button" aria-label={cells.filter(Boolean).join(", ")} {...cursor}>
                {cells[0]}
              </button>
            )
            : cells[i]}
        </td>
      ))}
      {hasActions && <td class="right">{row.actions && <ActionButtons actions={row.actions} />}
      </td>}
    </tr>
  );
}
