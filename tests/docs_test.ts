import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { needs } from "./support/needs.ts";
import { ROOT } from "./support/stackwell.ts";

const proseOf = (path: string) => readFileSync(path, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them from the headings. */
function anchorsOf(path: string) {
  return Array.from(
    proseOf(path).matchAll(/^#+ (.*)/gm),
    ([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"),
  );
}

function linksOfDocs() {
  const docs = readdirSync(`${ROOT}docs`).filter((name) => name.endsWith(".md"));
  return ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)].flatMap((page) =>
    Array.from(
      proseOf(ROOT + page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]*))?[)"]/g),
      ([, file, anchor]) => ({ page, path: file ? join(dirname(page), file) : page, anchor }),
    )
  );
}

Deno.test("every link in the docs leads to a file and a heading", needs("read"), () => {
  const broken = linksOfDocs().filter(({ path, anchor }) =>
    !existsSync(ROOT + path) || anchor && !anchorsOf(ROOT + path).includes(anchor)
  );
  assert.deepEqual(broken, []);
});

Deno.test("every picture is on a page", needs("read"), () => {
  const shown = linksOfDocs().map(({ path }) => path);
  const pictures = readdirSync(`${ROOT}docs/images`).map((name) => join("docs/images", name));
  assert.deepEqual(pictures.filter((path) => !shown.includes(path)), []);
});
