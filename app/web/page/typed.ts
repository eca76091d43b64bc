import { ConsolePanel } from "../../../render/web/console_panel.ts";
import { say, type TextConsole } from "../../ui/text/converse.ts";
import { messageOf } from "../../player/errors.ts";

/** A typed game, which ends with `quit`. */
export type Conversation = (console: TextConsole) => Promise<void>;

/** Gives each button a panel for its conversation. One panel shows at a time; the others wait. */
export function offerConversations(
  offers: ReadonlyMap<HTMLElement, Conversation>,
  template: HTMLTemplateElement,
  stage: HTMLElement,
): void {
  const panels = new Map<HTMLElement, HTMLElement>();

  function show(chosen?: HTMLElement): void {
    for (const [button, panel] of panels) {
      panel.hidden = button !== chosen;
      button.ariaPressed = String(button === chosen);
    }
    (chosen ? panels.get(chosen)!.querySelector("input")! : stage).focus();
  }

  async function hold(button: HTMLElement, conversation: Conversation): Promise<void> {
    const panel = document.importNode(template.content.querySelector("aside")!, true);
    panel.addEventListener("keydown", ({ key }) => key === "Escape" && show());
    panels.set(button, document.body.appendChild(panel));
    const console = new ConsolePanel(panel.querySelector("pre")!, panel.querySelector("input")!);
    addEventListener("pagehide", () => console.close());
    do {
      await conversation(console).catch((error) => say(console, [messageOf(error)]));
      say(console, ["Enter begins again, and Esc closes this panel."]);
    } while (await console.readLine() !== null);
  }

  for (const [button, conversation] of offers) {
    button.addEventListener("click", () => {
      if (!panels.has(button)) void hold(button, conversation);
      show(button.ariaPressed === "true" ? undefined : button);
    });
  }
}
