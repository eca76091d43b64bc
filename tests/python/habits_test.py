import copy
import multiprocessing
import os
import pickle
import tempfile
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import stackwell


@pytest.mark.parametrize("observation", ["features", "board"])
def test_every_way_to_reset_plays_the_same_games(make, observation):
    options = {"num_envs": 3, "height": 5, "observation": observation}
    same = make(autoreset_mode=AutoresetMode.SAME_STEP, **options)
    by_hand = make(autoreset_mode="Disabled", **options)
    assert same.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    same = gymnasium.wrappers.vector.RecordEpisodeStatistics(same)
    same.reset(seed=2)
    _, infos = by_hand.reset(seed=2)
    for _ in range(30):
        actions = infos["action_mask"].argmax(1)
        last, rewards, ended, _, infos = by_hand.step(actions)
        shown, same_rewards, same_ended, _, same_infos = same.step(actions)
        assert data_equivalence((same_rewards, same_ended), (rewards, ended))
        assert ("final_obs" in same_infos) == ended.any()
        if ended.any():
            game = ended.argmax()
            final = last[game] if observation == "features" else {k: last[k][game] for k in last}
            assert data_equivalence(same_infos["final_obs"][game], final)
            assert same_infos["final_info"]["pieces"][game] == infos["pieces"][game] > 0
            assert np.array_equal(same_infos["final_info"]["_pieces"], ended)
            with pytest.raises(ResetNeeded, match=f"environment {game} has ended"):
                by_hand.step(actions)
            last, infos = by_hand.reset(options={"reset_mask": ended})
        assert data_equivalence((shown, same_infos["game"]), (last, infos["game"]))
    assert (infos["game"] % 3).tolist() == [0, 1, 2] and infos["game"].min() >= 3


def test_a_masked_reset_with_a_seed_leaves_the_other_games_their_own(make):
    envs, other = make(num_envs=2, previews=6), make(num_envs=2, previews=6)
    envs.reset(seed=1)
    envs.reset(seed=2, options={"reset_mask": np.array([False, True])})
    envs.restore(envs.save())
    expected = [other.reset(seed=at + 1, options={"game": 2})[1]["queue"][at] for at in (0, 1)]
    assert np.array_equal(envs.reset()[1]["queue"], expected)
    for mask, message in ([0, 1], "a boolean for each"), ([True], "must list 2"):
        with pytest.raises(ValueError, match=message):
            envs.reset(options={"reset_mask": mask})


@pytest.mark.parametrize(
    "board",
    [
        "#........./#########.",
        ["#.........", "#########."],
        np.array([[1] + [0] * 9, [1] * 9 + [0]]),
    ],
)
def test_games_start_on_a_board_and_with_a_set_of_pieces(make, board):
    env = make(board=board, pieces="sz", previews=6, observation="board")
    for _ in range(2):
        shown, _ = env.reset()
        assert shown["board"].sum(1).tolist() == [0] * 8 + [1, 9]
        assert {stackwell.PIECES[piece] for piece in shown["queue"]} <= {"S", "Z"}


def test_a_saved_game_by_buttons_keeps_the_board_that_it_started_on(make):
    env, other = make("Buttons", board="####.#####"), make("Buttons")
    env.reset(seed=1)
    shown = env.step(1)[0]
    assert data_equivalence(other.unwrapped.restore(env.unwrapped.save())[0], shown)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_and_its_copies_keep_the_game(make):
    env = make()
    env.reset(seed=1)
    env.step(0)
    results = multiprocessing.SimpleQueue()

    def child():
        copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
        results.put([each.step(3) for each in [*copies, env]])

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    assert data_equivalence(results.get(), [env.step(3)] * 3, True)


def test_threads_take_turns(make):
    envs = make("Buttons", num_envs=500, rules="modern")
    alone = make("Buttons", num_envs=500, rules="modern")
    for each in (envs, alone):
        each.reset(seed=1)
    actions = np.full(500, 4)
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(lambda _: int(envs.step(actions)[4]["score"].sum()), range(80)))
    assert sorted(scores) == [alone.step(actions)[4]["score"].sum() for _ in range(80)]


def test_a_vectors_own_options_are_offered_only_to_a_vector(make):
    with pytest.raises(ValueError, match="did you mean 'autoreset_mode'"):
        make(num_envs=2, auto_reset_mode="SameStep")
    with pytest.raises(ValueError, match=r"autoreset_mode is for gymnasium\.make_vec"):
        make(autoreset_mode="SameStep")


@pytest.mark.skipif(not os.access("/dev/shm", os.W_OK), reason="no /dev/shm")
def test_the_temporary_folder_may_be_in_memory(make, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/dev/shm")
    assert make().reset(seed=1)[1]["action_mask"].any()
