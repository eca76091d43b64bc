"""Finds the Stackwell program, which plays every game."""

import json
import os
import shlex
import shutil
import sysconfig
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
HOW_TO_INSTALL = (
    "Install Deno 2.9 or later (`conda install -c conda-forge deno`, `npm install -g deno`, or see "
    "deno.com), or set STACKWELL to a checkout of Stackwell or to its command."
)


class EngineError(RuntimeError):
    """The engine is missing, or has stopped."""


def command_for(arguments: list[str]) -> list[str]:
    """The command line that does what `stackwell ARGUMENTS` does."""
    if named := os.environ.get("STACKWELL", "").strip():
        return _named_command(named, arguments)
    # An installed package carries the program; an editable one lies inside the checkout.
    roots = [root for root in (PACKAGE / "_program", *PACKAGE.parents[2:3]) if _is_program(root)]
    if roots and _find("deno"):
        return _deno_command(roots[0], arguments)
    if installed := _find("stackwell"):
        return [installed, *arguments]
    raise EngineError(f"Stackwell's engine cannot be started. {HOW_TO_INSTALL}")


def environment() -> dict[str, str]:
    """The variables for that command. Paths that users give are relative to INIT_CWD."""
    return {**os.environ, "INIT_CWD": os.getcwd(), "DENO_NO_UPDATE_CHECK": "1"}


def _named_command(named: str, arguments: list[str]) -> list[str]:
    path = Path(named).expanduser()
    if _is_program(path):
        return _deno_command(path.resolve(), arguments)
    words = [str(path)] if path.exists() else shlex.split(named, posix=os.name == "posix")
    if program := _find(words[0]):
        return [program, *words[1:], *arguments]
    raise EngineError(f"STACKWELL is {named!r}: neither a checkout nor a command. {HOW_TO_INSTALL}")


def _deno_command(root: Path, arguments: list[str]) -> list[str]:
    """Gives the subcommand the permissions of the task of its name, and no others."""
    deno = _find("deno")
    if deno is None:
        raise EngineError(f"Stackwell's engine needs Deno, which is not on PATH. {HOW_TO_INSTALL}")
    tasks: dict[str, str] = json.loads((root / "deno.json").read_bytes())["tasks"]
    script = "main.ts" if (root / "main.ts").is_file() else "main.js"
    ending = f" {script} {' '.join(arguments[:1])}"
    task = next((line for line in tasks.values() if line.endswith(ending)), tasks["start"])
    flags = [word for word in task.split() if word.startswith("--")]
    flags = [flag.replace("--lock=", f"--lock={root}{os.sep}") for flag in flags]
    return [
        deno,
        "run",
        *flags,
        f"--config={root / 'deno.json'}",
        str(root / script),
        *arguments,
    ]


def _is_program(folder: Path) -> bool:
    """A checkout has main.ts, and the bundled program main.js."""
    return any(folder.glob("main.[tj]s")) and (folder / "deno.json").is_file()


def _find(program: str) -> str | None:
    """Looks beside Python too, since a notebook's environment is often not activated."""
    folders = [*os.get_exec_path(), sysconfig.get_path("scripts")]
    found = (shutil.which(program, path=folder) for folder in folders)
    return next((path for path in found if path and not _is_our_script(Path(path))), None)


def _is_our_script(path: Path) -> bool:
    """The `stackwell` command that pip installs is no engine: it would look for one again."""
    return path.stem == "stackwell" and b"from stackwell.__main__ import" in path.read_bytes()
