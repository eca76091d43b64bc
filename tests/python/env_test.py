import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import stackwell
from stackwell import Button

GAMES = [
    ("Placements", {}),
    ("Placements", {"observation": "afterstates", "rules": "nes", "level": 18}),
    ("Placements", {"observation": "board", "mode": "dig"}),
    ("Buttons", {}),
    ("Buttons", {"rules": "modern"}),
]


def play(env, steps):
    """All that an environment shows over some random legal steps."""
    random, shown = np.random.default_rng(1), []
    for _ in range(steps):
        masks = env.unwrapped.action_masks()
        shown.append(env.step((random.random(masks.shape) * masks).argmax(-1)))
        if masks.ndim == 1 and (shown[-1][2] or shown[-1][3]):
            shown.append(env.reset())
    return shown


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_gymnasiums_checker_passes(make, kind, options):
    check_env(make(kind, illegal="end", **options).unwrapped)


@pytest.mark.filterwarnings("ignore:.*(unconventional shape|image)")
@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_the_checker_of_stable_baselines_passes(make, kind, options):
    checker = pytest.importorskip("stable_baselines3.common.env_checker")
    checker.check_env(make(kind, illegal="end", **options))


@pytest.mark.parametrize(("kind", "options"), [*GAMES[::2], ("Placements", {"num_envs": 3})])
def test_copies_go_on_as_the_original_does(make, kind, options):
    env = make(kind, **options)
    env.reset(seed=3)
    play(env, 25)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    state = env.unwrapped.save()
    expected = play(env, 60)
    env.unwrapped.restore(state)
    for other in [env, *copies]:
        assert data_equivalence(play(other, 60), expected, exact=True)
        other.close()


def test_an_environment_is_copied_before_its_first_game(make):
    env = make(height=6)
    other = copy.deepcopy(env)
    assert data_equivalence(other.reset(seed=1), env.reset(seed=1))
    other.close()


def test_a_vector_plays_the_games_of_single_environments(make):
    envs, env = make(num_envs=3, height=6), make(height=6)
    features, infos = envs.reset(seed=5, options={"game": 10})
    assert envs.observation_space.contains(features)
    while infos["game"][1] == 11:
        features, _, _, _, infos = envs.step(infos["action_mask"].argmax(1))
    assert np.array_equal(features[1], env.reset(seed=5, options={"game": 14})[0])
    assert env.reset()[1]["game"] == 15


def test_gymnasiums_vector_wrappers_work(make):
    wrappers = gymnasium.wrappers.vector
    envs = make(num_envs=2, max_episode_steps=2, max_lines=1e6)
    envs = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(envs))
    envs.reset(seed=1)
    envs.step([0, 0])
    _, _, terminated, truncated, infos = envs.step([5, 5])
    assert (terminated.tolist(), truncated.tolist()) == ([False, False], [True, True])
    assert (infos[1]["episode"]["l"], infos[1]["pieces"]) == (2, 2)


def test_games_without_a_seed_differ(make):
    first, second = (make(previews=6, num_envs=4).reset()[1]["queue"] for _ in range(2))
    assert not np.array_equal(first, second)


def test_earlier_observations_are_not_overwritten(make):
    env = make()
    features, _ = env.reset(seed=1)
    kept = features.copy()
    assert not np.array_equal(env.step(0)[0], kept)
    assert np.array_equal(features, kept)


def test_what_is_kept_of_a_step_does_not_keep_its_observation_alive(make):
    envs = make(num_envs=2)
    envs.reset(seed=1)
    features, *rest, infos = envs.step([0, 0])
    memory = features
    while isinstance(memory, np.ndarray):
        memory = memory.base
    assert not any(np.shares_memory(kept, memory) for kept in [*rest, *infos.values()])


def test_buttons_move_the_falling_piece(make):
    env = make("Buttons", rules="modern")
    env.reset(seed=1)
    before = env.step(Button.NONE)[0]
    letter = stackwell.PIECES[before["queue"][0]]
    assert stackwell.PIECES[env.step(Button.HOLD)[0]["queue"][-1]] == letter
    for _ in range(70):
        before = env.step(Button.NONE)[0]
    after = env.step(Button.LEFT)[0]
    assert before["board"].sum() > 0
    assert np.array_equal(after["board"], np.roll(before["board"], -1, axis=1))
    observation, _, _, _, info = env.step(Button.HARD_DROP)
    assert ((observation["board"] == 1).sum(), info["pieces"]) == (4, 1)


def test_a_game_is_rendered_as_text_and_as_pixels(make):
    text, pixels = make(render_mode="ansi"), make(render_mode="rgb_array")
    for env in (text, pixels):
        letter = stackwell.PIECES[env.reset(seed=1)[1]["queue"][0]]
    empty = pixels.render()
    for env in (text, pixels):
        env.step(0)
    assert "".join(row[:22] for row in text.render().splitlines()[:10]).count(letter) == 4
    assert (pixels.render().shape, pixels.render().dtype) == (empty.shape, np.uint8)
    assert (pixels.render() != empty).any()


def test_the_text_is_as_wide_as_the_well_and_shows_an_opponent(make):
    narrow, duel = make(width=4, render_mode="ansi"), make("Duel", render_mode="ansi")
    for env in (narrow, duel):
        env.reset(seed=1)
    assert narrow.render().splitlines()[9] == "| . . . . |"
    assert duel.render().splitlines()[19].count("| . . . . . . . . . . |") == 2


def test_the_shared_file_leaves_no_name_behind(make, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    env = make()
    first, _ = env.reset(seed=1)
    kept = first.copy()
    env.step(0)
    assert (first == kept).all() and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("options", [{"width": 6}, {"rules": "modern"}])
def test_the_pixels_are_those_of_the_picture_command(make, root, tmp_path, options):
    (tmp_path / "first.py").write_text(
        "import stackwell\nstackwell.serve(lambda _, info: info['action_mask'].argmax())"
    )
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = ["picture", f"--agent=exec:{sys.executable} first.py", "--from=1", "--moves=3"]
    command += [*flags, "--out=game.png", "--move-timeout=60000"]
    subprocess.run([sys.executable, "-m", "stackwell", *command], check=True, cwd=tmp_path)
    env = make(render_mode="rgb_array", **options)
    _, info = env.reset(seed=1)
    for _ in range(3):
        info = env.step(info["action_mask"].argmax())[4]
    height, width, _ = (pixels := env.render()).shape
    encode = f"""import {{ pngOf }} from "./render/picture/encode.ts";
        const pixels = await new Response(Deno.stdin.readable).bytes();
        console.log(pngOf({{ width: {width}, height: {height}, rgb: () => pixels }}).toHex());"""
    command = ["deno", "eval", "--quiet", "--no-lock", encode]
    png = subprocess.check_output(command, input=pixels.tobytes(), cwd=root)
    assert bytes.fromhex(png.decode()) == (tmp_path / "game.png").read_bytes()
