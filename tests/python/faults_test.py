import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence

from stackwell import EngineError


def engine_of(env):
    return env.unwrapped._client._connection._process


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_an_illegal_action_is_named_and_changes_nothing(make):
    envs = make(num_envs=2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match="action 39 of environment 1 is illegal"):
        envs.step([0, 39])
    with pytest.raises(ValueError, match="takes 2 actions, not 3"):
        envs.step([0, 0, 0])
    assert envs.step([0, 0])[4]["pieces"].tolist() == [1, 1]


def test_an_illegal_action_can_end_the_episode(make):
    env = make(illegal="end").unwrapped
    env.reset(seed=1)
    for action in (-1, 40, 0.5, 2**40, None, "left"):
        with pytest.raises(ValueError, match="is not a whole number"):
            env.step(action)
    assert env.step(np.int64(39))[1:4] == (0, True, False)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"heigth": 10}, "heigth.*height"),
        ({"details": "yes"}, "details must be True or False"),
        ({"help": True}, "allowed: (?!.*(actions|max_steps|help|opponent)).*render_mode$"),
        ({"rules": "no--such.yaml"}, "cannot read no--such.yaml"),
        ({"max_lines": -1}, "max_lines.*whole number"),
        ({"observation": "pixels"}, "observation.*pixels"),
        ({"rules": "research", "mode": "sprint"}, "needs rules with frames"),
        ({"num_envs": 10**6}, "16384"),
    ],
)
def test_a_bad_option_is_named(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(**options)


def test_a_bad_reset_or_state_is_refused(make):
    env = make().unwrapped
    with pytest.raises(ValueError, match="seed must be"):
        env.reset(seed=2**53)
    with pytest.raises(ValueError, match="no option 'gmae'"):
        env.reset(options={"gmae": 1})
    env.reset(seed=1)
    for state in (b"{", env.save().replace(b'"seed":1', b'"seed":2')):
        with pytest.raises(ValueError, match="damaged"):
            env.restore(state)


def test_a_missing_engine_says_how_to_install_one(make, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(tmp_path))
    with pytest.raises(EngineError, match="Install Deno"):
        make()
    monkeypatch.setenv("STACKWELL", str(tmp_path))
    with pytest.raises(EngineError, match="neither a checkout nor a command"):
        make()


def test_stackwell_names_a_checkout_or_a_command(make, monkeypatch, root):
    for named in (str(root), f"deno run --quiet -RWE --lock='{root}/deno.lock' '{root}/main.ts'"):
        monkeypatch.setenv("STACKWELL", named)
        assert make().action_space.n == 40
    monkeypatch.setenv("STACKWELL", "echo something else")
    with pytest.raises(EngineError, match="makes no sense"):
        make()


def test_another_protocol_is_refused(make, monkeypatch):
    monkeypatch.setattr("stackwell.client.PROTOCOL", 0)
    with pytest.raises(EngineError, match=r"speaks protocol \d+ and this package 0"):
        make()


def test_a_dead_engine_is_an_error_and_reset_starts_another(make):
    env = make()
    env.reset(seed=1)
    engine_of(env).kill()
    for message in ("exit code -9", "has stopped"):
        with pytest.raises(EngineError, match=message):
            env.step(0)
    env.reset(seed=1)
    assert env.step(0)[4]["pieces"] == 1


@pytest.mark.parametrize("options", [{}, {"num_envs": 3}])
def test_after_a_dead_engine_reset_starts_the_seeds_next_games(make, options):
    steady, dying, restored = [make(height=4, illegal="end", **options) for _ in range(3)]
    for env in (steady, dying):
        env.reset(seed=7, options={"game": 5})
        for _ in range(9 if options else 1):  # The games of a vector end at different times.
            env.step([0, 39, 3] if options else 0)
    restored.unwrapped.restore(steady.unwrapped.save())
    for _ in range(2):
        expected = steady.reset()
        for env in (dying, restored):
            engine_of(env).kill()
            assert data_equivalence(env.reset(), expected, True)


def test_an_interrupted_call_never_leaves_a_stale_answer(make):
    env = make()
    env.reset(seed=1)
    engine_of(env).send_signal(signal.SIGSTOP)
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        env.step(0)
    signal.signal(signal.SIGALRM, earlier)
    with pytest.raises(EngineError, match="interrupted"):
        env.step(0)


def test_closing_or_dropping_an_environment_ends_its_engine(make):
    closed = make()
    dropped = type(closed.unwrapped)()
    engines = [engine_of(closed), engine_of(dropped)]
    closed.close()
    del dropped
    assert None not in [engine.returncode for engine in engines]


def test_the_engine_ends_with_a_killed_python_even_if_that_has_forked():
    script = """
import os, time, stackwell
env = stackwell.StackwellEnv()
if os.fork() == 0:
    print(os.getpid(), env._client._connection._process.pid, flush=True)
time.sleep(60)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as python:
        fork, engine = map(int, python.stdout.readline().split())
        try:
            assert is_running(engine)
            python.kill()
            deadline = time.monotonic() + 20
            while is_running(engine) and time.monotonic() < deadline:
                time.sleep(0.02)
            assert not is_running(engine)
        finally:
            python.kill()
            os.kill(fork, signal.SIGKILL)
