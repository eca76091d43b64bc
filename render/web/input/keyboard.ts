import type { InputEvent } from "../../frontend.ts";
import type { Scene } from "../../scene.ts";
import { stepFocus } from "./focus.ts";
import { KeyReader } from "./keys.ts";

/** The way that each arrow moves among the answers of a box. */
const STEPS: Readonly<Record<string, 1 | -1>> = { up: -1, left: -1, down: 1, right: 1 };

/** Sends the keys that are struck in `root`, but for those that work the page's own elements. */
export function watchKeyboard(
  root: HTMLElement,
  sceneNow: () => Scene | undefined,
  send: (event: InputEvent) => void,
): void {
  const reader = new KeyReader();
  const isOurs = ({ target }: Event): boolean =>
    target === document.body || root.contains(target as Node);

  function onKey(stroke: KeyboardEvent): void {
    // macOS never reports a key that comes up while Cmd is down.
    if (stroke.key === "Meta") return reader.releaseAll().forEach(send);
    const scene = sceneNow();
    const isDown = stroke.type === "keydown";
    if (!scene || isDown && (!isOurs(stroke) || isForElement(stroke, scene))) return;
    const event = reader.read(stroke);
    if (event === undefined) return;
    stroke.preventDefault();
    const isFree = scene.overlay && !scene.overlay.wantsKey && !isListed(scene, event.key);
    if (isFree && event.motion === "press" && event.key in STEPS) stepFocus(root, STEPS[event.key]);
    else send(event);
  }

  document.addEventListener("keydown", onKey);
  document.addEventListener("keyup", onKey);
  document.addEventListener("paste", (event) => {
    if (!isOurs(event) || isTextBox(event.target)) return;
    send({ type: "paste", text: event.clipboardData?.getData("text") ?? "" });
  });
  addEventListener("blur", () => send({ type: "blur" }));
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !root.contains(relatedTarget as Node)) send({ type: "blur" });
  });
}

/** Whether the key types, moves the focus or presses a button, as it does on any web page. */
function isForElement({ key, target }: KeyboardEvent, scene: Scene): boolean {
  if (scene.overlay?.wantsKey) return false;
  if (isTextBox(target)) return key !== "Enter" && key !== "Escape";
  if (key === "Tab") return scene.overlay !== undefined || !isListed(scene, "tab");
  return (key === "Enter" || key === " ") && (target as Element).matches("button");
}

function isListed({ actions, controls, overlay }: Scene, name: string): boolean {
  return [...actions, ...overlay ? [] : controls].some(({ key }) => key === name);
}

function isTextBox(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.type === "text";
}
