import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { hintsOf } from "../../layout/hints.ts";
import type { Action, Control, GameButton } from "../../scene.ts";
import { classes, usePage } from "./page_context.ts";

const KEY_CAPS: Readonly<Record<string, string>> = {
  ...{ left: "←", right: "→", up: "↑", down: "↓" },
  ...{ escape: "Esc", pageup: "PgUp", pagedown: "PgDn" },
};

/** Outlines in a square of side 24. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  pause: "M8.5 5v14M15.5 5v14",
  resume: "M7 5v14l12-7z",
  rewind: "M11 6l-7 6 7 6M20 6l-7 6 7 6",
  forward: "M13 6l7 6-7 6M4 6l7 6-7 6",
  stepBack: "M18 6l-7 6 7 6M6 6v12",
  stepForward: "M6 6l7 6-7 6M18 6v12",
  sound: "M4 10v4h3l4 4V6l-4 4zM16 9a4 4 0 0 1 0 6M19 5a10 10 0 0 1 0 14",
  silence: "M4 10v4h3l4 4V6l-4 4zM16 9l6 6M22 9l-6 6",
  left: "M11 5l-7 7 7 7M4 12h16",
  right: "M13 5l7 7-7 7M20 12H4",
  softDrop: "M5 13l7 7 7-7M12 20V4",
  hardDrop: "M6 3l6 6 6-6M6 10l6 6 6-6M5 21h14",
  clockwise: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 14",
  counterClockwise: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** @param isHint Keeps it out of the name of the button that it stands on. */
function KeyCap({ name, isHint }: { name: string; isHint?: boolean }): VNode {
  return <kbd aria-hidden={isHint}>{Object.hasOwn(KEY_CAPS, name) ? KEY_CAPS[name] : name}</kbd>;
}

interface ButtonProps {
  readonly action: Action;
  readonly icon?: IconName;
  /** Shows the icon in place of the label. */
  readonly isBare?: boolean;
  readonly isDisabled?: boolean;
}

export function ActionButton({ action, icon, isBare, isDisabled }: ButtonProps): VNode {
  const { send, isTouch } = usePage();
  const { id, label, key, isPrimary } = action;
  return (
    <button
      type="button"
      class={classes("action", isPrimary && "primary", isBare && "bare")}
      disabled={isDisabled}
      title={isBare ? label : undefined}
      onClick={() => send({ type: "action", id })}
    >
      {icon && <Icon name={icon} />}
      <span class="label">{label}</span>
      {key && !isTouch && <KeyCap name={key} isHint />}
    </button>
  );
}

export function ActionButtons({ actions }: { actions: readonly Action[] }): VNode {
  return (
    <div class="actions">
      {actions.map((action) => <ActionButton key={action.id} action={action} />)}
    </div>
  );
}

/** Buttons that keep their place, greyed, when their action is no longer offered. */
export function SteadyButtons({ actions }: { actions: readonly Action[] }): VNode {
  const most = useRef(actions);
  const offered = (id: string): Action | undefined => actions.find((action) => action.id === id);
  const isNew = ({ id }: Action): boolean => most.current.every((action) => action.id !== id);
  if (actions.some(isNew)) most.current = actions;
  return (
    <div class="actions">
      {most.current.map((action) => (
        <ActionButton
          key={action.id}
          action={offered(action.id) ?? action}
          isDisabled={!offered(action.id)}
        />
      ))}
    </div>
  );
}

/** The icons of the actions that move through a replay or a watched game, by id, from left to right. */
const TRANSPORT: Readonly<Record<string, IconName>> = {
  left: "rewind",
  stepBack: "stepBack",
  pause: "pause",
  stepForward: "stepForward",
  right: "forward",
};

export function isTransport({ id, group }: Action): boolean {
  return id === "left" || id === "right" ? group === "seek" : Object.hasOwn(TRANSPORT, id);
}

/** Those actions as on a video player. Pause and resume are one size, so that nothing moves. */
export function Transport({ actions }: { actions: readonly Action[] }): VNode {
  return (
    <div class="actions transport">
      {Object.entries(TRANSPORT).map(([id, icon]) => {
        const action = actions.find((action) => action.id === id);
        const shown = action?.label === "resume" ? "resume" : icon;
        return action && <ActionButton key={id} action={action} icon={shown} isBare />;
      })}
    </div>
  );
}

/** The keys of the game's buttons, a line for each seat. */
export function KeyHints({ controls }: { controls: readonly Control[] }): VNode {
  return (
    <div class="hints">
      {[...Map.groupBy(controls, ({ seat }) => seat)].map(([seat, own]) => (
        <ul key={seat} aria-label="Keys">
          {hintsOf(own).map(({ label, keys }) => (
            <li key={label}>{keys.map(({ key }) => <KeyCap key={key} name={key} />)} {label}</li>
          ))}
        </ul>
      ))}
    </div>
  );
}

/** The buttons under each thumb. The style sheet places them, and input/fingers.ts works them. */
const THUMBS: Readonly<Record<string, readonly GameButton[]>> = {
  left: ["left", "right", "softDrop", "hold"],
  right: ["counterClockwise", "clockwise", "hardDrop", "halfTurn", "undo"],
};

export function Thumbs({ controls }: { controls: readonly Control[] }): VNode {
  return (
    <>
      {Object.entries(THUMBS).map(([side, names]) => (
        <div key={side} class={`thumbs ${side}`}>
          {names.flatMap((name) => controls.find(({ button }) => button === name) ?? [])
            .map(({ button, label }) => (
              <button
                key={button}
                type="button"
                data-button={button}
                aria-label={label}
                tabIndex={-1}
              >
                {button in ICONS ? <Icon name={button as IconName} /> : label}
              </button>
            ))}
        </div>
      ))}
    </>
  );
}
