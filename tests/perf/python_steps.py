"""Takes random legal steps: `python_steps.py KIND OPTIONS SECONDS`, with the options as JSON."""

import itertools
import json
import resource
import sys
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import stackwell

kind, options, seconds = sys.argv[1], json.loads(sys.argv[2]), float(sys.argv[3])
size = options.get("num_envs", 1)

started = time.perf_counter()
maker: Any = gymnasium.make_vec if "num_envs" in options else gymnasium.make
env = maker(f"Stackwell/{kind}-v0", **options)
_, info = env.reset(seed=1)
start_seconds = time.perf_counter() - started

# Drawn beforehand, or NumPy's generator would be a large part of what is measured.
random, rounds = np.random.default_rng(1), 16 + 2**16 // size
if kind == "Buttons":
    buttons = getattr(env, "single_action_space", env.action_space).n
    draws = itertools.cycle(random.integers(buttons, size=(rounds, *env.action_space.shape)))
else:
    draws = itertools.cycle(random.integers(1, 2**7, (rounds, *info["action_mask"].shape), "i1"))


def choose(info: stackwell.Info) -> Any:
    return next(draws) if kind == "Buttons" else (next(draws) * info["action_mask"]).argmax(-1)


def cpu_seconds() -> tuple[float, float]:
    """Of this process and of the engine, with all their threads."""
    [engine] = Path("/proc/thread-self/children").read_text().split()
    threads = Path(f"/proc/{engine}/task").glob("*/schedstat")
    return time.process_time(), sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def play(seconds: float) -> dict[str, float]:
    global info
    steps, before = 0, cpu_seconds()
    while sum(spent := np.subtract(cpu_seconds(), before)) < seconds:
        for _ in range(max(4, steps // 4 // size)):  # Reading the engine's clock is slow.
            _, _, terminated, _, info = env.step(choose(info))
            if "num_envs" in options:  # A step that only resets is not counted.
                steps += size - int(np.count_nonzero(terminated))
                continue
            steps += 1
            if terminated:
                _, info = env.reset()
    return {"speed": steps / sum(spent), "pythonShare": spent[0] / sum(spent)} if steps else {}


play(seconds)  # The engine's code is compiled as it runs.
report = play(seconds)
env.close()

both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
megabytes = sum(usage.ru_maxrss for usage in both) / 1024
print(json.dumps({**report, "startSeconds": start_seconds, "megabytes": megabytes}))
