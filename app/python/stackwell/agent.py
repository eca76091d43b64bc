"""A policy as an agent for `bench`, `watch` and `versus`."""

import binascii
import contextlib
import json
import sys
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from .layout import Info, Layout, Observation

Policy = Callable[[Observation, Info], Any]

DATA_KEY = b',"data":"'
BUFFER_BYTES = 2**20  # A batch's line is hundreds of kilobytes long.


def serve(
    policy: Policy,
    observation: Literal["features", "afterstates", "board"] = "features",
    *,
    batch: int | None = None,
    placements: Literal["all", "drops"] = "all",
    details: bool = False,
    reward: Literal["lines", "score", "attack", "win"] | None = None,
) -> None:
    """Plays as the program of `--agent "exec:python FILE"`, until the run ends.

    For each move, `policy(observation, info)` is shown what `Stackwell/Placements-v0` or
    `Stackwell/Duel-v0` would show with these options, and answers with a legal action. The rules
    are those of the command that runs the agent.

    With `batch`, the policy is shown up to that many games at once, as in a vector environment,
    and answers with an action for each.
    """
    if sys.stdin.isatty():
        command = f'stackwell bench --agent "exec:python {sys.argv[0]}"'
        sys.exit(f"This is an agent. Run it as: {command}")
    wishes = {"observation": observation, "placements": placements, "details": details}
    request = {
        "arrays": wishes | ({"reward": reward} if reward else {}),
        "batch": 1 if batch is None else batch,
    }
    answers, described = sys.stdout, None
    with (
        open(sys.stdin.fileno(), "rb", BUFFER_BYTES, closefd=False) as lines,
        contextlib.redirect_stdout(sys.stderr),
    ):
        for line in lines:
            message, data = _split(line)
            if message["type"] == "move":
                print(json.dumps(request), file=answers, flush=True)
            elif message["type"] == "arrays":
                if message["layout"] != described:
                    described = message["layout"]
                    layout = Layout(described, is_vector=batch is not None)
                answer = layout.read(bytearray(binascii.a2b_base64(data)))
                actions = _checked(policy(*layout.shown(answer)), np.shape(answer["rewards"]))
                print(json.dumps({"placements": actions}), file=answers, flush=True)


def _split(line: bytes) -> tuple[Any, memoryview]:
    """A message, and any arrays' base64. That comes last, and is too long to parse as JSON."""
    if not line.startswith(b'{"type":"arrays"'):
        return json.loads(line), memoryview(b"")
    start = line.index(DATA_KEY)
    data = memoryview(line)[start + len(DATA_KEY) : line.rindex(b'"')]
    return json.loads(line[:start] + b"}"), data


def _checked(answer: Any, shape: tuple[int, ...]) -> list[int]:
    """The policy's answer as a list. The engine checks that its actions are legal."""
    actions = np.asarray(answer.tolist() if hasattr(answer, "tolist") else answer)
    if actions.dtype.kind not in "iu" or actions.size != np.prod(shape):
        wanted = f"a whole number for each of {shape[0]} games" if shape else "a whole number"
        raise ValueError(f"the policy must answer with {wanted}, not with {answer!r}")
    return [int(action) for action in actions.flat]
