import { onImports, projectPath, resolve } from "./imports.ts";

interface SourceLayer {
  readonly place: string;
  /** Folders and files, beside its own, that it may import. */
  readonly imports: readonly string[];
  /** Whether it may import npm packages. */
  readonly packages: boolean;
  /** Whether it must run anywhere: no I/O, no clock, no `Deno` or `node:` API. */
  readonly pure: boolean;
}

/** The first that matches a file is its layer. */
const LAYERS: readonly SourceLayer[] = [
  { place: "main.ts", imports: ["app/"], packages: false, pure: false },
  { place: "engine/", imports: [], packages: false, pure: true },
  { place: "agents/", imports: ["engine/"], packages: false, pure: true },
  { place: "render/", imports: ["engine/"], packages: true, pure: false },
  {
    place: "app/ui/",
    imports: ["engine/", "agents/", "app/player/", "render/frontend.ts", "render/scene.ts"],
    packages: true,
    pure: true,
  },
  {
    place: "app/formats/",
    imports: ["engine/", "agents/", "app/player/", "app/program_files.ts"],
    packages: true,
    pure: false,
  },
  {
    place: "app/",
    imports: ["engine/", "agents/", "render/", "package.json", "deno.json"],
    packages: true,
    pure: false,
  },
];

const IMPURE_GLOBALS = new Set([
  "Deno",
  "process",
  "performance",
  "crypto",
  "fetch",
  "setTimeout",
  "setInterval",
  "document",
  "window",
  "Worker",
]);

const IMPURE_MEMBERS = new Set(["Date.now", "Math.random", "console.log", "console.error"]);

/** The file that finds the program's others, and the build's scripts, which are never bundled. */
const KNOW_THEIR_PLACE = /^app\/(program_files\.ts|package\/)/;

function mayImport(layer: SourceLayer, file: string, specifier: string): boolean {
  if (specifier.startsWith("node:")) return !layer.pure;
  if (!specifier.startsWith(".")) return layer.packages;
  const target = resolve(file, specifier);
  return [layer.place, ...layer.imports].some((place) => target.startsWith(place));
}

function isPropertyName(node: Deno.lint.Identifier): boolean {
  const parent = node.parent as { property?: unknown; key?: unknown };
  return parent.property === node || parent.key === node;
}

function check(context: Deno.lint.RuleContext): Deno.lint.LintVisitor {
  const file = projectPath(context.filename);
  const layer = LAYERS.find(({ place }) => file.startsWith(place));
  if (layer === undefined) return {};

  const refuseIfPure = (node: Deno.lint.Node, name: string): void => {
    if (layer.pure) context.report({ node, message: `${layer.place} may not use ${name}` });
  };
  return {
    ...onImports((specifier, node) => {
      if (mayImport(layer, file, specifier)) return;
      context.report({ node, message: `${layer.place} may not import "${specifier}"` });
    }),
    Identifier(node): void {
      if (IMPURE_GLOBALS.has(node.name) && !isPropertyName(node)) refuseIfPure(node, node.name);
    },
    MemberExpression(node): void {
      const text = context.sourceCode.getText(node);
      if (IMPURE_MEMBERS.has(text)) refuseIfPure(node, text);
    },
    MetaProperty(node): void {
      if (node.meta.name !== "import" || KNOW_THEIR_PLACE.test(file)) return;
      context.report({ node, message: "import.meta is wrong in the bundle: use programFile" });
    },
    NewExpression(node): void {
      if (context.sourceCode.getText(node) === "new Date()") refuseIfPure(node, "the clock");
    },
  };
}

/** The rule that a file imports only the layers under it, and that pure layers stay pure. */
export const layers: Deno.lint.Rule = { create: check };

/** Folders that one pattern matches may not import each other. */
const SIBLINGS = [/^app\/(bench|train|sim|web|store|python)\//, /^app\/ui\/screens\/[^/]+\//];

/** The rule that a folder with one job is not another's library. */
export const siblings: Deno.lint.Rule = {
  create(context): Deno.lint.LintVisitor {
    const file = projectPath(context.filename);
    return onImports((specifier, node) => {
      if (!specifier.startsWith(".")) return;
      for (const pattern of SIBLINGS) {
        const [own, other] = [file, resolve(file, specifier)].map((path) =>
          pattern.exec(path)?.[0]
        );
        if (own === undefined || other === undefined || own === other) continue;
        context.report({ node, message: `${own} may not import ${other}` });
      }
    });
  },
};
