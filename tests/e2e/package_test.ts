import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { untilGone, writeFiles } from "../app/plugins/support.ts";
import { HOST } from "../support/proxy.ts";
import { homeEnv, inPty, needsPty } from "../support/pty.ts";
import { inScratch, ROOT } from "../support/stackwell.ts";

const PROGRAM = `
  import { type Agent, builtInAgent, DEFAULT_LIMITS, playGame } from "stackwell/agents";
  import { modern, nes, research } from "stackwell/engine";
  import { featuresOf } from "stackwell";

  const mine: Agent = {
    name: "mine",
    // @ts-expect-error: The types are real ones, not any.
    choose: ({ stack, placements }) => featuresOf(stack, placements[0]).nonsense ?? placements[0],
  };
  const limits = { ...DEFAULT_LIMITS, maxLines: 4 };
  const outcomes = [await playGame(mine, { rules: nes }, limits)];
  for (const name of NAMES) {
    const rules = ({ maxout: nes, rival: modern })[name] ?? { ...research, height: 10 };
    outcomes.push(await playGame(await builtInAgent(name), { rules }, limits));
  }
  console.log(JSON.stringify(outcomes));`;

/** Stands in for the optional `deno` package, which is large. */
const path = () => dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH");

/** The variables of a machine that has Node but no Deno. */
function onlyNode(scratch: string): Record<string, string> {
  const folders = Deno.env.get("PATH")!.split(delimiter);
  Deno.mkdirSync(`${scratch}/bin`);
  // Node may share a folder with Deno.
  for (const name of ["node", "npm", "npx", "git", "sh"]) {
    const folder = folders.find((folder) => existsSync(`${folder}/${name}`));
    Deno.symlinkSync(`${folder}/${name}`, `${scratch}/bin/${name}`);
  }
  const others = folders.filter((folder) => !existsSync(`${folder}/deno`));
  return { PATH: [`${scratch}/bin`, ...others].join(delimiter), npm_config_prefer_offline: "true" };
}

function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return runWith({ PATH: path(), ...homeEnv(cwd) }, cwd, [program, ...args]);
}

async function runWith(
  env: Record<string, string>,
  cwd: string,
  [program, ...args]: string[],
): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd, env }).output();
  const [output, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(success, `${program} ${args.join(" ")} failed:\n${output}${errors}`);
  return output;
}

/** Packs a copy of the checkout, and installs it beside a deno.json that would break it. */
async function install(scratch: string, project: string): Promise<void> {
  // Deno is at its strictest under node_modules, where the manual also has the package built.
  const source = `${scratch}/node_modules/source`;
  for (
    const name of [
      "package.json",
      "LICENSE",
      ...manifest.files.filter((name) => name !== "dist"),
    ]
  ) {
    cpSync(ROOT + name, `${source}/${name}`, { recursive: true });
  }
  await runWith(onlyNode(scratch), source, ["npm", "pack", "--silent"]);
  const { BUILT_IN_AGENTS } = await import("../../agents/registry.ts");
  writeFiles(project, {
    "package.json": '{ "type": "module" }',
    "deno.json": '{ "nodeModulesDir": "manual", "imports": { "valibot": "./none.ts" } }',
    "use.ts": PROGRAM.replace("NAMES", JSON.stringify(Object.keys(BUILT_IN_AGENTS))),
  });
  const flags = ["--ignore-scripts", "--omit=optional", "--prefer-offline", "--no-audit"];
  await run(project, "npm", "install", ...flags, `${source}/stackwell-${manifest.version}.tgz`);
  cpSync(`${project}/node_modules/stackwell/docs/examples`, project, { recursive: true });
}

Deno.test("the installed package", needsPty, (t) =>
  inScratch(async (scratch) => {
    const project = `${scratch}/my project`;
    await install(scratch, project);
    const bin = `${project}/node_modules/.bin/stackwell`;
    const env = { PATH: path(), DENO_DIR: `${scratch}/empty cache` };
    const stackwell = (line: string) =>
      runWith({ ...env, ...homeEnv(project) }, project, [bin, ...line.split(" ")]);
    const start = (...args: string[]) =>
      new Deno.Command(bin, { args, env, stdout: "null", stderr: "piped" })
        .spawn();

    await t.step("benchmarks a built-in agent, a module and a weights file", async () => {
      const size = "--games 2 --max-lines 5 --workers 1";
      const agents = "--agent bcts,ace,flat.ts,tidy.yaml";
      const result = JSON.parse(await stackwell(`bench ${agents} ${size} --json --report r.html`));
      const rows = result.agents.map((row: Record<string, unknown>) => [row.name, row.truncated]);
      assert.deepEqual(rows, [["bcts", 2], ["ace", 2], ["flat", 2], ["tidy", 2]]);
    });

    await t.step("trains with a user's features, draws, and exports the page", async () => {
      const size = "--height 6 --generations 1 --population 10 --games 1 --test-games 2";
      await stackwell(`train --features mine.ts ${size} --workers 1 --out w.json`);
      await stackwell("picture --agent bcts --moves 3 --out game.gif");
      await stackwell("web --export site");
      for (const file of ["w.json", "game.gif", "site/index.html"]) {
        assert.ok(Deno.statSync(`${project}/${file}`).size > 0, file);
      }
    });

    await t.step("hosts a duel", () =>
      inPty([bin, ...HOST, "--name", "Ada"], { env }, async (host) => {
        const [address] = await host.until((screen) =>
          screen.match(/127\.0\.0\.1:\d+\/\S+/)
        );
        const join = [bin, "versus", "--join", address];
        await inPty(join, { env }, (guest) => guest.waitFor("Playing Ada"));
      }));

    await t.step("plays, and passes a signal on", () =>
      inPty([bin, "play"], { env }, async (pty) => {
        await pty.waitFor(/next/i);
        pty.child.kill("SIGTERM");
        assert.equal(await pty.exited(), 143);
        assert.equal(pty.terminal.buffer.active.type, "normal");
      }));

    await t.step("serves the page", () =>
      inPty([bin, "web", "--no-open", "--port", "0"], { env }, async (pty) => {
        const [address] = await pty.until((screen) =>
          screen.match(/http:\S+:\d+\//)
        );
        assert.match(await (await fetch(address)).text(), /<title>Stackwell/);
        pty.write("\x03");
        assert.equal(await pty.exited(), 130);
      }));

    await t.step("exits as the command did", async () => {
      assert.equal((await start("bench", "--games", "0").output()).code, 2);
    });

    await t.step("leaves nothing running when the launcher is killed", async () => {
      const spec = "exec:echo $$ >&2; exec sleep 600";
      const launcher = start("agents", "check", spec, "--move-timeout", "600000");
      const errors = launcher.stderr.getReader();
      const pid = new TextDecoder().decode((await errors.read()).value);
      launcher.kill("SIGKILL");
      await Promise.all([launcher.status, errors.cancel()]);
      assert.match(pid, /^\d+\n$/);
      await untilGone(pid);
    });

    await t.step("has downloaded no library for any of that", () => {
      assert.deepEqual([...Deno.readDirSync(`${env.DENO_DIR}/npm`)], []);
    });

    await t.step("is a typed library that plays the same games on Node and on Deno", async () => {
      const tsc = ["run", "-q", "--no-config", "--no-lock", "-RWE", "npm:typescript@5.9.3/tsc"];
      const flags =
        "--strict --module nodenext --target es2022 --lib es2022,dom --skipDefaultLibCheck";
      await run(project, Deno.execPath(), ...tsc, ...flags.split(" "), "use.ts", "flat.ts");
      const onNode = await run(project, "node", "use.js");
      assert.equal(await run(project, Deno.execPath(), "run", "use.ts"), onNode);
      assert.match(onNode, /"end":"capped"/);
      assert.doesNotMatch(onNode, /"failed"/);
    });
  }));

Deno.test(
  "with only Node, a global install from git brings its own Deno",
  needsPty,
  () =>
    inScratch(async (scratch) => {
      // The real manifest and install scripts, around a program that takes no time to build.
      const source = `${scratch}/source`;
      cpSync(`${ROOT}app/package`, `${source}/app/package`, { recursive: true });
      const build = "mkdir -p dist/program && cp deno.json main.js dist/program";
      writeFiles(source, {
        "package.json": JSON.stringify(manifest),
        "deno.json": JSON.stringify({ tasks: { build, start: "deno run main.js" } }),
        "main.js": "console.log(Deno.execPath());",
      });
      const env = { ...onlyNode(scratch), npm_config_prefix: `${scratch}/global` };
      const commit = "git -c user.name=test -c user.email=test@example.invalid commit -m all";
      await runWith(env, source, ["sh", "-c", `git init && git add . && ${commit}`]);
      await runWith(env, scratch, [
        "npm",
        "install",
        "--global",
        "--no-audit",
        `git+file://${source}`,
      ]);
      const deno = await runWith(env, scratch, [`${scratch}/global/bin/stackwell`]);
      assert.match(deno, /global\/lib\/node_modules\/stackwell\/node_modules\/deno\/deno/);
    }),
);
