import json
import pickle
import runpy
import shlex
import subprocess
import sys

import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

# It makes tetrises where it can, and otherwise plays badly enough to lose soon.
AGENT = """
import pickle, numpy as np, stackwell
def policy(features, info):
    rating = 9 * info["action_attack"] - features[..., 0] - features[..., 5]
    return np.where(info["action_mask"], rating, -np.inf).argmax(-1)
def record(*shown):
    with open("seen", "ab") as file:
        pickle.dump(shown, file)
    return policy(*shown)
if __name__ == "__main__":
    stackwell.serve(record, details=True, **{options!r})
"""


def write_agent(folder, **options):
    (folder / "agent.py").write_text(AGENT.format(options=options))
    return folder / "agent.py"


def assert_shows_what_was_seen(env, agent, seen):
    """Plays game 0 of seed 5, and gives its last info."""
    policy = runpy.run_path(agent)["policy"]
    shown, ended = env.reset(seed=5), False
    while not ended:
        assert data_equivalence(pickle.load(seen), shown, True)
        features, _, terminated, truncated, info = env.step(policy(*shown))
        shown, ended = (features, info), terminated or truncated
    return info


def duels(folder, agent, *options):
    """The lines of a result file of `bench --versus` between a Python file and dt10."""
    spec = f"exec:{shlex.join([sys.executable, str(agent)])}"
    command = ["bench", "--versus", f"--agent={spec}", "--agent=dt10", "--out=duels.jsonl"]
    command += ["--workers=1", "--move-timeout=60000", *options]
    subprocess.run([sys.executable, "-m", "stackwell", *command], check=True, cwd=folder)
    return [json.loads(line) for line in (folder / "duels.jsonl").read_text().splitlines()[1:]]


@pytest.mark.parametrize("options", [{"placements": "drops"}, {"reward": "attack"}], ids=str)
def test_a_policy_is_shown_the_same_in_the_environment_and_in_a_real_duel(make, tmp_path, options):
    agent = write_agent(tmp_path, **options)
    rows = duels(tmp_path, agent, "--seed=5", "--games=2")
    with open(tmp_path / "seen", "rb") as seen:
        for row in rows:
            seat, side = (0, row) if row["agent"] == 0 else (1, row["opponent"])
            env = make("Duel", opponent="dt10", seat=seat, details=True, **options)
            info = assert_shows_what_was_seen(env, agent, seen)
            assert all(info[name] == side[name] for name in ("pieces", "lines", "score", "attack"))
            assert info["goal"] == (side["end"] == "won")
    assert len(rows) == 2


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ({"rules": "modern"}, {"placements": "drops", "reward": "score"}),
        ({"rules": "classic", "level": 28}, {"reward": "score"}),
        ({"rules": "nes", "level": 19}, {"placements": "drops"}),
        ({"rules": "research"}, {}),
    ],
    ids=str,
)
def test_a_policy_is_shown_the_same_details_in_a_game_alone(make, bench, tmp_path, game, options):
    agent = write_agent(tmp_path, **options)
    flags = [f"--{name}={value}" for name, value in game.items()]
    scores = bench(agent, *flags, "--seed=5", "--games=1", "--max-lines=8", figure="score")
    env = make(details=True, max_lines=8, **game, **options)
    with open(tmp_path / "seen", "rb") as seen:
        assert [assert_shows_what_was_seen(env, agent, seen)["score"]] == scores


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes_a_duel(make):
    check_env(make("Duel", illegal="end", placements="drops", details=True).unwrapped)


def test_a_vector_fights_itself_and_keeps_its_place_when_the_engine_dies(make):
    envs = make("Duel", num_envs=4, opponent="self")
    assert envs.reset(seed=1)[1]["game"].tolist() == [0, 0, 1, 1]
    envs.unwrapped._client._connection._process.kill()
    assert envs.reset()[1]["game"].tolist() == [2, 2, 3, 3]


def test_an_opponent_is_a_built_in_agent_or_a_weights_file(make, root):
    boards = []
    for opponent in ("lee", root / "agents/weights/lee.json"):
        env = make("Duel", opponent=opponent)
        env.reset(seed=1)
        boards.append([env.step(0)[4]["opponent_board"] for _ in range(5)])
    assert data_equivalence(*boards) and boards[0][0].sum() == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": "dt1"}, 'did you mean "dt10".*a weights file or "self"$'),
        ({"opponent": "exec:true"}, "must be a built-in agent"),
        ({"opponent": "self"}, "even number"),
        ({"rules": "nes"}, "needs rules with garbage"),
        ({"max_lines": 5}, "max_lines is for games alone"),
        ({"effort": 5}, "effort is for agents that search"),
    ],
)
def test_a_bad_option_of_a_duel_is_named(make, options, message):
    with pytest.raises(ValueError, match=message):
        make("Duel", **options)


def test_the_example_learns_duels(root, tmp_path):
    example = root / "docs/examples/duel.py"
    printed = subprocess.check_output([sys.executable, example, "train", "3"], cwd=tmp_path)
    first, _, last = (float(line.split()[-1]) for line in printed.splitlines())
    assert last > first / 2 and first < 0
    rows = duels(tmp_path, example, "--games=2")
    sides = [row if row["agent"] == 0 else row["opponent"] for row in rows]
    assert all(side["lines"] > 0 and "error" not in side for side in sides)
