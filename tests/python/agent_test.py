import contextlib
import json
import pickle
import re
import runpy
import subprocess
import sys

import pytest
from gymnasium.utils.env_checker import data_equivalence

import stackwell

DELLACHERIE = """
import json, numpy as np, stackwell
weights = json.load(open({weights!r}))["weights"]
weights = np.array([weights.get(name, 0) for name in stackwell.FEATURE_NAMES])
def policy(features, info):
    return np.where(info["action_mask"], features @ weights, -np.inf).argmax(-1)
if __name__ == "__main__":
    stackwell.serve(lambda *shown: print("thinking") or policy(*shown))
"""


@pytest.fixture
def dellacherie(root, tmp_path):
    path = tmp_path / "dellacherie.py"
    path.write_text(DELLACHERIE.format(weights=str(root / "agents/weights/dellacherie.json")))
    return path


def test_a_policy_gets_the_lines_of_bench_game_for_game(make, bench, dellacherie):
    policy = runpy.run_path(dellacherie)["policy"]
    expected = bench("dellacherie", "--height=8", "--seed=7", "--games=6")
    envs, lines = make(num_envs=3, height=8), {}
    features, infos = envs.reset(seed=7)
    while not all(game in lines for game in range(6)):
        features, _, terminated, _, infos = envs.step(policy(features, infos))
        lines.update(zip(infos["game"][terminated], infos["lines"][terminated], strict=True))
    assert [lines[game] for game in range(6)] == expected
    assert bench(dellacherie, "--height=8", "--seed=7", "--games=3") == expected[:3]


@pytest.mark.parametrize("rules", ["research", "modern"])
def test_batches_play_the_same_games(bench, dellacherie, tmp_path, rules):
    options = [f"--rules={rules}", "--games=12", "--max-lines=10"]
    (tmp_path / "batches.py").write_text("""
import stackwell, dellacherie
def policy(features, info):
    with open("sizes", "a") as file:
        print(len(features), file=file)
    return dellacherie.policy(features, info)
stackwell.serve(policy, batch=4)""")
    scores = bench(tmp_path / "batches.py", *options, figure="score")
    assert scores == bench(dellacherie, *options, figure="score")
    assert max(map(int, (tmp_path / "sizes").read_text().split())) == 4


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("39", "action 39, which the action mask"), ("0.5", "must answer with a whole number")],
)
def test_a_wrong_answer_fails_the_game(bench, tmp_path, answer, cause):
    (tmp_path / "agent.py").write_text(f"import stackwell\nstackwell.serve(lambda *_: {answer})")
    with contextlib.suppress(subprocess.CalledProcessError):
        bench(tmp_path / "agent.py", "--games=1", "--width=4")
    assert cause in next(tmp_path.glob("results*.jsonl")).read_text()


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "classic", "level": 29},
        {"rules": "nes", "level": 29, "hz": 15},
        {"rules": "modern", "level": 18, "hz": 8},
        {"rules": "modern", "mode": "ultra:10"},
    ],
    ids=str,
)
def test_a_policy_scores_alike_in_the_environment_and_in_bench(make, bench, dellacherie, options):
    policy = runpy.run_path(dellacherie)["policy"]
    options = {**options, "max_lines": 30}
    env, scores = make(**options), []
    for game in range(3):
        features, info = env.reset(seed=7, options={"game": game})
        terminated = truncated = False
        while not (terminated or truncated):
            features, _, terminated, truncated, info = env.step(policy(features, info))
        scores.append(info["score"])
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert bench(dellacherie, *flags, "--seed=7", "--games=3", figure="score") == scores


@pytest.mark.parametrize("observation", ["features", "afterstates", "board"])
@pytest.mark.parametrize("rules", ["research", "modern"])
def test_an_agent_is_shown_what_the_environment_shows(make, bench, tmp_path, rules, observation):
    agent = tmp_path / "agent.py"
    agent.write_text(f"""
import pickle, stackwell
def policy(observation, info):
    if info["pieces"] == 2:
        with open("seen", "wb") as file:
            pickle.dump((observation, info), file)
    return info["action_mask"].nonzero()[0][-1]
stackwell.serve(policy, "{observation}")""")
    bench(agent, f"--rules={rules}", "--games=1")
    env = make(rules=rules, observation=observation)
    shown, info = env.reset(seed=1)
    for _ in range(2):
        shown, _, _, _, info = env.step(info["action_mask"].nonzero()[0][-1])
    seen, seen_info = pickle.loads((tmp_path / "seen").read_bytes())
    assert data_equivalence((seen, seen_info), (shown, info), True)


def test_the_tutorial_runs(root, bench, tmp_path):
    mine, *rest = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S)
    play = "".join(rest)
    (tmp_path / "mine.py").write_text(mine)
    lines = int(subprocess.check_output([sys.executable, "-c", play], cwd=tmp_path))
    assert bench(tmp_path / "mine.py", "--games=1") == [lines]


def test_the_names_are_the_engines(root):
    script = """import * as s from "stackwell";
        console.log(JSON.stringify([s.FEATURE_NAMES, s.PIECE_KINDS, s.Button]))"""
    printed = subprocess.check_output(["deno", "eval", script], cwd=root)
    features, pieces, buttons = json.loads(printed)
    assert (tuple(features), pieces) == (stackwell.FEATURE_NAMES, list(stackwell.PIECES[1:]))
    bits = [button.value for button in stackwell.Button.__members__.values()]
    assert bits == list(buttons.values())[: len(bits)]


@pytest.mark.parametrize(
    ("example", "library", "steps", "height"),
    [("value_network.py", "torch", 600, 20), ("ppo.py", "stable_baselines3", 8000, 10)],
)
def test_an_example_learns(root, bench, tmp_path, example, library, steps, height):
    pytest.importorskip(library)
    path = root / "docs/examples" / example
    subprocess.run([sys.executable, path, "train", str(steps)], check=True, cwd=tmp_path)
    lines = bench(path, f"--height={height}", "--games=10", "--max-lines=20")
    assert sum(lines) >= 30  # Random play clears about one line in all.
