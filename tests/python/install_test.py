import os
import subprocess
import sys

PIP = [sys.executable, "-m", "pip", "--quiet", "--no-cache-dir"]
OFFLINE = ["--no-build-isolation", "--no-deps", "--no-index"]


def test_a_wheel_runs_outside_the_checkout(root, tmp_path):
    site = tmp_path / "a site"
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", tmp_path, root / "app/python"], check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, wheel], check=True)
    (tmp_path / "small.yaml").write_text("extends: research\nheight: 7\n")
    script = """
import gymnasium, stackwell
env = gymnasium.make("Stackwell/Placements-v0", rules="small.yaml", observation="afterstates")
print(env.reset(seed=1)[0].shape, stackwell.program.command_for([])[-1])"""
    cache = tmp_path / "empty cache"
    variables = {**os.environ, "PYTHONPATH": str(site), "DENO_DIR": str(cache)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=variables)
    assert printed.decode().strip() == f"(40, 7, 10) {site / 'stackwell/_program/main.js'}"
    assert (site / "stackwell/py.typed").exists()

    def run_command(**changed):
        command = [site / "bin/stackwell", "rules", "research"]
        return subprocess.run(command, env=variables | changed, capture_output=True, timeout=60)

    assert b"research" in run_command().stdout
    assert os.listdir(cache / "npm") == [], "a library was downloaded"
    finds_itself = run_command(PATH=str(site / "bin"), STACKWELL="stackwell")
    assert b"neither a checkout nor a command" in finds_itself.stderr
