import { onImports, projectPath, resolve } from "./imports.ts";

/** A plugin gets the syntax tree of one file only, so the others' imports are read as text. */
const COMMENT = /^\s*(\/\/.*|\/\*[^]*?\*\/)/gm;
const RELATIVE_IMPORT = /(?:\bfrom |^import |\bimport\(\s*)"(\.[^"]*\.tsx?)"/gm;

function importsIn(file: string, source: string): string[] {
  const matches = source.replace(COMMENT, "").matchAll(RELATIVE_IMPORT);
  return Array.from(matches, ([, specifier]) => resolve(file, specifier));
}

/** The rule that no file imports itself, by way of any others. `read` gives a file's text. */
export function noCycles(read: (file: string) => string): Deno.lint.Rule {
  const graph = new Map<string, readonly string[]>();

  function shortestChain(from: string, to: string): string[] | undefined {
    const chains = new Map([[from, [from]]]);
    for (const [file, chain] of chains) {
      if (file === to) return chain;
      if (!graph.has(file)) graph.set(file, importsIn(file, read(file)));
      for (const next of graph.get(file)!) {
        if (!chains.has(next)) chains.set(next, [...chain, next]);
      }
    }
  }

  return {
    create(context): Deno.lint.LintVisitor {
      const file = projectPath(context.filename);
      // An editor keeps the plugin loaded while files change.
      graph.set(file, importsIn(file, context.sourceCode.text));
      return onImports((specifier, node) => {
        const chain = specifier.startsWith(".") && shortestChain(resolve(file, specifier), file);
        if (!chain) return;
        context.report({ node, message: `import cycle: ${[file, ...chain].join(" → ")}` });
      });
    },
  };
}
