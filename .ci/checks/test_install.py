"""Installed outside the checkout, from a wheel and from git, the package is whole and the demo runs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    """Built from the source distribution, as a release is."""
    run("git", "clone", "--quiet", ROOT, "clone", cwd=folder)
    run(sys.executable, "-m", "build", "--outdir", "dist", "clone", cwd=folder)
    [path] = (folder / "dist").glob("*.whl")
    tracked = run("git", "ls-files", "bayesquiz", "exercises", "grader", "templates", cwd=folder / "clone").split()
    wanted = {
        name if name.startswith("bayesquiz/") else f"bayesquiz/{name}" for name in tracked if not (ROOT / name).is_dir()
    }
    with zipfile.ZipFile(path) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    return path


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs(tmp_path, source):
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "--quiet", "--no-compile", source(tmp_path), cwd=tmp_path)
    # A teacher's own module of the same name as one of ours must not get in the way.
    (tmp_path / "grader.py").write_text("raise SystemExit('the wrong grader')")
    assert "simulated" in run(programs / "python", "-m", "bayesquiz", "demo", "demo", cwd=tmp_path)
    assert (tmp_path / "demo" / "set" / "results" / "report.html").is_file()
    assert "three-coins" in run(programs / "bayesquiz", "list", cwd=tmp_path)
