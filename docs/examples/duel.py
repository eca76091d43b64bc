"""Learns duels by the cross-entropy method, with NumPy alone, and then plays as an agent.

python duel.py train
stackwell bench --versus --agent "exec:python duel.py" --agent dt10 --games 200
"""

import sys

import gymnasium
import numpy as np
from numpy.typing import NDArray

import stackwell

WEIGHTS = "duel.npy"
CANDIDATES, KEPT, PIECES = 100, 10, 200


def choose(
    weights: NDArray[np.float64], features: stackwell.Observation, info: stackwell.Info
) -> NDArray[np.intp]:
    """Rates each action by its features and its attack. Each game may have its own weights."""
    rows = np.dstack([features, info["action_attack"]])
    ratings = (rows @ weights[..., None])[..., 0]
    return np.asarray(np.where(info["action_mask"], ratings, -np.inf).argmax(-1))


def train(generations: int) -> None:
    envs = gymnasium.make_vec(
        "Stackwell/Duel-v0", CANDIDATES, placements="drops", details=True, reward="attack"
    )
    random = np.random.default_rng(0)
    mean = np.zeros(len(stackwell.FEATURE_NAMES) + 1)
    spread = np.ones_like(mean)
    for generation in range(generations):
        candidates = random.normal(mean, spread, (CANDIDATES, len(mean)))
        # Not a seed that it will be measured on.
        features, info = envs.reset(seed=1000 + generation)
        merit = np.zeros(CANDIDATES)
        for _ in range(PIECES):
            features, attack, _, _, info = envs.step(choose(candidates, features, info))
            # Wins are too rare to learn from at first. Garbage sent and a low stack lead to them.
            merit += attack - 0.02 * info["height"] - 10 * (info["outcome"] < 0)
        best = candidates[merit.argsort()[-KEPT:]]
        mean, spread = best.mean(0), best.std(0) + 0.2 * (1 - generation / generations)
        print(f"generation {generation + 1}: mean merit {merit.mean():.1f}", flush=True)
    envs.close()
    np.save(WEIGHTS, mean)


if sys.argv[1:2] == ["train"]:
    train(generations=int(sys.argv[2]) if sys.argv[2:] else 30)
else:
    learned = np.load(WEIGHTS)
    stackwell.serve(
        lambda features, info: choose(learned, features, info),
        batch=64,
        placements="drops",
        details=True,
    )
