import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "app" / "python"

# The tests, and the programs that they start, use the checkout's package and engine.
sys.path.insert(0, str(PACKAGE))
os.environ["PYTHONPATH"] = str(PACKAGE)
os.environ.pop("STACKWELL", None)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def make():
    """Makes environments, one or many at once, and closes them after the test."""
    made = []

    def make(kind="Placements", **options):
        maker = gymnasium.make_vec if "num_envs" in options else gymnasium.make
        made.append(maker(f"stackwell:Stackwell/{kind}-v0", **options))
        return made[-1]

    yield make
    for env in made:
        env.close()


@pytest.fixture
def bench(tmp_path):
    """Runs `bench` for an agent's name or a Python file, and gives a figure of each game."""

    def bench(agent, *options, figure="lines"):
        spec = (
            agent if isinstance(agent, str) else f"exec:{shlex.join([sys.executable, str(agent)])}"
        )
        out = tmp_path / f"results{len(list(tmp_path.iterdir()))}.jsonl"
        command = ["bench", f"--agent={spec}", "--workers=1", f"--out={out}", *options]
        if spec != agent:
            command.append("--move-timeout=60000")
        subprocess.run([sys.executable, "-m", "stackwell", *command], check=True, cwd=tmp_path)
        rows = [json.loads(line) for line in out.read_text().splitlines()[1:]]
        return [row[figure] for row in sorted(rows, key=lambda row: row["game"])]

    return bench
