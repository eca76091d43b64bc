import { dirname, extname, join, resolve } from "node:path";
import { orUndefined } from "../../../engine/errors.ts";
import { infoOf } from "../../formats/read.ts";
import { isFile } from "../spec.ts";

/** A larger file is taken for a compiled program, which imports nothing that we could find. */
const LONGEST_SCRIPT = 2 ** 22;

const PYTHON_SCRIPT = /^#!.*\bpython/;
/** `import a.b, c as d` and `from .a import (b, c)`, at the start of a statement. */
const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*|[^\n;]*)/gm;
const PYTHON_DYNAMIC_IMPORT = /\b(?:import_module|__import__)\(\s*["']([\w.]+)["']/g;
/** The last text in a line that adds to `sys.path`. */
const PYTHON_SEARCH_PATH = /\bsys\.path\b.*["']([^"'\n]+)["']/g;
/** How JavaScript, Ruby, Lua, Julia, R, Perl and PHP name another file. */
const QUOTED_IMPORT =
  /\b(?:import|from|require\w*|include\w*|source|dofile|load)[\s(]*["']([^"'\n]+)["']/g;

/** A script's text, or nothing for a file that is too large or cannot be read. */
export function scriptText(path: string): string {
  if ((infoOf(path)?.size ?? 0) > LONGEST_SCRIPT) return "";
  return orUndefined(() => Deno.readTextFileSync(path))?.replace(/^\uFEFF/, "") ?? "";
}

/**
 * The files that a script imports by name, from beside it or from one of these folders. Those that
 * it adds to Python's search path join the folders. Installed packages lie elsewhere.
 */
export function importedBy(path: string, text: string, folders: Set<string>): string[] {
  const extension = extname(path).toLowerCase();
  if (extension === ".py" || PYTHON_SCRIPT.test(text)) return pythonImports(path, text, folders);
  const endings = ["", extension, ".js", ".json", `/index${extension}`];
  return [...text.matchAll(QUOTED_IMPORT)].flatMap(([, name]) =>
    [dirname(path), ...folders]
      .flatMap((folder) => endings.map((end) => resolve(folder, name + end)))
      .find(isFile) ?? []
  );
}

function pythonImports(path: string, text: string, folders: Set<string>): string[] {
  const code = text.replace(/#.*/g, "").replace(/\\\r?\n/g, " ");
  for (const [, added] of code.matchAll(PYTHON_SEARCH_PATH)) {
    for (const from of [dirname(path), ...[...folders].slice(0, 1)]) {
      folders.add(resolve(from, added)).add(join(from, added));
    }
  }
  const names = [...code.matchAll(PYTHON_IMPORT)].flatMap(([, from, list]) =>
    list.split(",").map((item) => /\w[\w.]*|$/.exec(item)![0])
      .map((name) => from === undefined ? name : `${from.replace(/(?<=\w)$/, ".")}${name}`)
  );
  for (const [, name] of code.matchAll(PYTHON_DYNAMIC_IMPORT)) names.push(name);
  return names.flatMap((name) => {
    // One leading dot is the script's own folder, and each further one goes up.
    const dots = name.search(/[^.]|$/);
    const roots = dots === 0 ? folders : [resolve(dirname(path), "../".repeat(dots - 1))];
    return pythonModule(name.slice(dots), roots);
  });
}

/** The files that importing `a.b.c` runs: those of `a`, `a.b` and `a.b.c`, as far as they exist. */
export function pythonModule(name: string, folders: Iterable<string>): string[] {
  const parts = name.split(".").filter((part) => part !== "");
  return [...folders].flatMap((folder) =>
    parts.map((_, last) => join(folder, ...parts.slice(0, last + 1)))
      .flatMap((path) => [join(path, "__init__.py"), `${path}.py`])
  ).filter(isFile);
}
