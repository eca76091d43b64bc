import type { VNode } from "preact";
import type { Looks } from "../../frontend.ts";
import { NAME } from "../../layout/logo.ts";
import { type Action, BACK, type Control, type Interaction, type Scene } from "../../scene.ts";
import {
  ActionButton,
  ActionButtons,
  isTransport,
  KeyHints,
  SteadyButtons,
  Thumbs,
  Transport,
} from "./actions.tsx";
import { Confetti, Dialog } from "./dialog.tsx";
import { ComparedWells, DuelWells, GameWell } from "./games.tsx";
import { ListView, Logo } from "./list.tsx";
import { classes, PageContext, type PageState } from "./page_context.ts";

interface ScreenProps {
  readonly scene: Scene;
  /** The last scene that had no box. Its buttons stay under a box, so that nothing moves. */
  readonly under: Interaction;
  readonly page: PageState;
  readonly looks: Pick<Looks, "touch" | "sound">;
  readonly isCelebrating: boolean;
}

/** A whole scene. */
export function ScreenView({ scene, under, page, looks, isCelebrating }: ScreenProps): VNode {
  const { kind, title, overlay, notice } = scene;
  const { actions, controls } = under;
  const isFront = kind === "list" && title === NAME;
  const input = controls.length > 0 ? inputOf(looks, page) : undefined;
  const { corner, bar } = placed(actions, input !== undefined && page.isTouch);
  // Beside a well, a phone has no room to spare for it, and has volume buttons.
  const mute = bar.find(({ id }) => id === "mute" && (kind === "list" || page.isTouch));
  // A row shows its own actions. The bar repeats them only to name their keys.
  const ofRows = kind === "list" && page.isTouch
    ? scene.rows.flatMap((row) => row.actions ?? [])
    : [];
  const transport = bar.filter(isTransport);
  // A panel scrolls, so it needs no button that shows the rest.
  const more = "panels" in scene ? scene.panels?.map((panel) => panel.more) : [];
  const shownElsewhere = [mute, ...ofRows, ...transport].map((action) => action?.id);
  const buttons = bar.filter(({ id }) => !shownElsewhere.includes(id) && !more?.includes(id));
  // A replay loses actions by itself as it ends, perhaps just as a button is aimed at.
  const Buttons = "timeline" in scene && scene.timeline ? SteadyButtons : ActionButtons;
  const thumbs = controls.filter(({ button }) =>
    input === "buttons" || input === "gestures" && button === "undo"
  );
  return (
    <PageContext.Provider value={page}>
      <div
        class={classes("screen", `of-${kind}`, isFront && "front", input, page.isTouch && "touch")}
        style={{ "--pixel": `${1 / devicePixelRatio}px` }}
        inert={overlay !== undefined}
      >
        <header>
          {corner && <ActionButton action={corner} icon={corner.id === BACK ? "back" : "pause"} />}
          <h1>{isFront ? <Logo /> : title}</h1>
          {mute && kind === "list" && (
            <ActionButton action={mute} icon={looks.sound ? "sound" : "silence"} isBare />
          )}
        </header>
        <div class="stage">
          <View
            scene={input === "gestures"
              ? { ...scene, status: scene.status ?? gestureHelp(controls) }
              : scene}
          />
        </div>
        {thumbs.length > 0 && <Thumbs controls={thumbs} />}
        <footer>
          {input === "keys" && <KeyHints controls={controls} />}
          {transport.length > 0 && <Transport actions={transport} />}
          {buttons.length > 0 && <Buttons key={under.screenId} actions={buttons} />}
        </footer>
      </div>
      {overlay && (
        <Dialog
          key={scene.screenId}
          overlay={overlay}
          actions={scene.actions}
          splits={scene.kind === "game" ? scene.splits : undefined}
        />
      )}
      {isCelebrating && <Confetti />}
      <p class="toast" role="status">{notice}</p>
    </PageContext.Provider>
  );
}

/** The buttons also serve a mouse, so whoever has asked for them gets them. */
function inputOf({ touch }: ScreenProps["looks"], { isTouch }: PageState): Looks["touch"] | "keys" {
  return touch === "buttons" || isTouch ? touch : "keys";
}

function gestureHelp(controls: readonly Control[]): string {
  const hold = controls.some(({ button }) => button === "hold") ? ", up to hold" : "";
  return `Drag to move, tap to rotate. Flick down to drop${hold}.`;
}

function View({ scene }: { scene: Scene }): VNode {
  switch (scene.kind) {
    case "list":
      return <ListView key={scene.title} scene={scene} />;
    case "game":
      return <GameWell scene={scene} />;
    case "duel":
      return <DuelWells scene={scene} />;
    case "comparison":
      return <ComparedWells scene={scene} />;
  }
}

/**
 * Sorts actions into the one in the corner, which pauses or goes back, and those in the bar.
 * While thumbs are at work, all that the pause offers is left to it.
 */
function placed(
  actions: readonly Action[],
  hasThumbs: boolean,
): { corner?: Action; bar: Action[] } {
  const back = actions.find(({ id }) => id === BACK);
  const pause = actions.find(({ id, label }) => id === "pause" && label === back?.label);
  const bar = actions.filter((action) =>
    action !== back && action !== pause && !action.isNavigation &&
    (action.isPrimary || !(pause && hasThumbs))
  );
  return { corner: pause ?? back, bar };
}
