import type { Scene, View } from "../scene.ts";
import { centredText } from "./blocks.ts";
import { comparisonItems, comparisonNeeds } from "./comparison.ts";
import { duelItems, duelNeeds } from "./duel.ts";
import { gameItems, gameNeeds } from "./game.ts";
import { type Hinted, hintsOf } from "./hints.ts";
import { LIST_NEEDS, listItems } from "./list.ts";
import { clearOf, overlayItems } from "./overlay.ts";
import {
  centred,
  clipped,
  type Item,
  type Picture,
  shifted,
  type Size,
  stacked,
  type Viewport,
} from "./picture.ts";
import { qrItems } from "./qr.ts";
import { spotsAmong } from "./targets.ts";

/** One can play without these, so their hints are the first to go where room is short. */
const SLIDES = ["leftWall", "rightWall", "floor"];

/** Decides where everything in the scene goes. */
export function layOut(scene: Scene, page: Viewport): Picture {
  const needs = needsOf(scene);
  if (page.columns < needs.columns || page.rows < needs.rows) {
    return { items: tooSmall(needs, page), spots: [], fits: false };
  }
  let items = itemsOf(scene, page);
  const answers = hintsOf(scene.actions);
  const standsAside = items.some(({ type }) => type === "dialog");
  if (scene.overlay && !standsAside) {
    const box = overlayItems(scene.overlay, answers, page);
    items = [...clearOf(items, box.find((item) => item.type === "dialog")!), ...box];
  }
  const drawn = items.filter(({ type }) => type !== "target");
  return { items: drawn, spots: spotsAmong(items), fits: true };
}

/** The least room in which the scene can be shown. */
function needsOf(scene: View): Size {
  if (scene.kind === "list") return LIST_NEEDS;
  if (scene.kind === "comparison") return comparisonNeeds(scene);
  return scene.kind === "game" ? gameNeeds(scene) : duelNeeds(scene);
}

function itemsOf(scene: Scene, page: Viewport): Item[] {
  // A box holds its own answers. The game's buttons stay listed behind it, to be read in a pause.
  const actions = scene.overlay ? [] : scene.actions;
  const { controls } = scene;
  const [moves, slides] = [false, true].map((is) =>
    controls.filter(({ button }) => SLIDES.includes(button) === is)
  );
  const hinted: Hinted<Scene> = {
    ...scene,
    status: scene.notice ?? statusOf(scene),
    hints: hintsOf(scene.kind === "duel" ? actions : [...moves, ...actions, ...slides]),
  };
  if (hinted.kind === "list") return (hinted.qr ? qrItems : listItems)(hinted, page);
  if (hinted.kind === "comparison") return comparisonItems(hinted, page);
  return hinted.kind === "game"
    ? gameItems(hinted, hintsOf(scene.actions), page)
    : duelItems(hinted, page);
}

function statusOf(view: View): string | undefined {
  if (!("timeline" in view) || view.timeline === undefined) return view.status;
  const { time, length, frame } = view.timeline;
  return `${view.status} · ${time} / ${length}${frame === undefined ? "" : `, frame ${frame}`}`;
}

function tooSmall(needs: Size, page: Viewport): Item[] {
  const sizeOf = ({ columns, rows }: Size): string => `${columns}x${rows}`;
  const sizes = centredText(`Need ${sizeOf(needs)}, have ${sizeOf(page)}`, page.columns);
  const whole = stacked([centredText("Window too small", page.columns, "strong"), sizes]);
  const notice = whole.height <= page.rows ? whole : clipped(sizes, page.rows);
  return shifted(notice.items, 0, centred(notice.height, page.rows));
}
