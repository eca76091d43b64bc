"""Packs the bundled program with the client, so that an installed package needs only Deno."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
PACKED = Path("stackwell", "_program")
# A source distribution has the program ready; a checkout has its sources.
IS_CHECKOUT = not (HERE / PACKED).is_dir()
PROGRAM = HERE.parent.parent if IS_CHECKOUT else HERE / PACKED
MANIFEST = json.loads((PROGRAM / "package.json").read_bytes())


def pack_program(package_root: str) -> None:
    target = Path(package_root, PACKED).resolve()
    if IS_CHECKOUT:
        build = [*deno_command(), "task", "--quiet", "build:program", str(target)]
        subprocess.run(build, cwd=PROGRAM, check=True)
        shutil.copy(PROGRAM / "package.json", target)
    else:
        shutil.copytree(PROGRAM, target)


def deno_command() -> list[str]:
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if deno := shutil.which("deno", path=path):
        return [deno]
    if npx := shutil.which("npx", path=path):
        return [npx, "--yes", f"deno@{MANIFEST['optionalDependencies']['deno']}"]
    sys.exit("Stackwell needs Deno: run `conda install -c conda-forge deno`, or see deno.com.")


class BuildWithProgram(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            pack_program(self.build_lib)


class SourceWithProgram(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:  # type: ignore[override]
        super().make_release_tree(base_dir, files)
        pack_program(base_dir)


# Built outside the checkout, where Deno's tools would find a second copy of every file.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        version=MANIFEST["version"],
        cmdclass={"build_py": BuildWithProgram, "sdist": SourceWithProgram},
        options={"build": {"build_base": scratch}},
    )
