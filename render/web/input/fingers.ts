import { systemClock } from "../../clock.ts";
import type { ButtonEvent, InputEvent } from "../../frontend.ts";
import type { GameButton, Scene } from "../../scene.ts";
import { Gesture, type Point } from "./gestures.ts";

/** What follows one finger until it is lifted. */
interface Finger {
  move(event: PointerEvent): void;
  end(isLifted: boolean): void;
}

type Press = (button: GameButton, motion: ButtonEvent["motion"]) => void;

/** Lets pointers play the first seat: by gestures on its well or in a `.gestures` element, or on `[data-button]`s. */
export function watchFingers(
  root: HTMLElement,
  sceneNow: () => Scene | undefined,
  send: (event: InputEvent) => void,
): void {
  const fingers = new Map<number, Finger>();

  root.addEventListener("pointerdown", (event) => {
    const [target, controls] = [event.target as Element, sceneNow()?.controls ?? []];
    if (controls.length === 0 || event.button !== 0) return;
    const has = (name: GameButton): boolean => controls.some(({ button }) => button === name);
    const press: Press = (wanted, motion) => {
      // Under rules with no hard drop, a flick holds the soft drop until the piece has landed.
      const button = wanted === "hardDrop" && !has(wanted) ? "floor" : wanted;
      const source = `finger ${event.pointerId}`;
      send({ type: "button", seat: controls[0].seat, button, motion, source });
    };
    if (target.closest(".thumbs")) fingers.set(event.pointerId, onButtons(event, press));
    else if (target.closest(".gestures, .own .well") && !target.closest("button, .panels")) {
      fingers.set(event.pointerId, onWell(event, root.querySelector(".own .well canvas")!, press));
    }
  });
  addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move(event));
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, ({ pointerId }) => {
      fingers.get(pointerId)?.end(type === "pointerup");
      fingers.delete(pointerId);
    });
  }
  // Safari would zoom in on quick taps, and Chrome would take the tap after a flick for its end.
  root.addEventListener("touchstart", (event) => fingers.size > 0 && event.preventDefault(), {
    passive: false,
  });
}

function onWell(down: PointerEvent, canvas: HTMLElement, press: Press): Finger {
  const { left, width } = canvas.getBoundingClientRect();
  const square = width / Number(canvas.dataset.columns);
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => ({
    x: (clientX - left - width / 2) / square,
    y: clientY / square,
  });
  const gesture = new Gesture(pointOf(down), systemClock, press);
  return {
    move: (event) => gesture.move(pointOf(event)),
    end: (isLifted) => isLifted ? gesture.lift() : gesture.cancel(),
  };
}

/** A thumb may slide from one button to the next, but never onto the hard drop. */
function onButtons(down: PointerEvent, press: Press): Finger {
  let held: HTMLElement | undefined;
  const hold = (element?: HTMLElement): void => {
    if (held) press(held.dataset.button as GameButton, "release");
    held?.toggleAttribute("data-pressed", false);
    held = element;
    held?.toggleAttribute("data-pressed", true);
    if (held) press(held.dataset.button as GameButton, "press");
  };
  const under = ({ clientX, clientY }: PointerEvent): HTMLElement | undefined =>
    document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-button]") ?? undefined;
  hold(under(down));
  return {
    move(event): void {
      const next = under(event);
      if (next && next !== held && next.dataset.button !== "hardDrop") hold(next);
    },
    end: () => hold(),
  };
}
