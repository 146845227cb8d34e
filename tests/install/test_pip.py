"""Each way of installing the Python package, tried as a stranger would.

These run before the archive's tests, whose build of the workspace replaces the extension with an
empty one, so that the wheel would have to link it again.
"""

import shutil
import sys
import venv

from stranger import ROOT, SHOT, copy_of_the_source, run, try_as_a_stranger

MAIN_JOB = f"""
import importlib.metadata, importlib.resources, kingmoot

game = kingmoot.Game("{SHOT}")
analysis = kingmoot.Engine(nodes=100_000).analyze(game)
assert analysis.best == analysis.to_dict()["best"] == "19-16" and analysis.verify()
game.play(analysis.best)

record = kingmoot.pdn.parse_game('[FEN "B:W22,25,30:B3,4,14"] 1. 14-18 22x15 *')
assert kingmoot.Engine(nodes=20_000).review(record).moves[0].verdict == "blunder"
assert kingmoot.Game() in kingmoot.Book()
assert kingmoot.Tables().probe(kingmoot.Game("B:W30:BK13,25")).value == "win"

for name in ("py.typed", "_native.pyi"):
    assert importlib.resources.files(kingmoot).joinpath(name).is_file()
assert kingmoot.__version__ == importlib.metadata.version("kingmoot")
"""


def install(source, tmp_path, environment=None):
    """Installs into a new virtual environment, and returns its folder of programs."""
    venv.create(tmp_path / "venv", symlinks=True)
    programs = tmp_path / "venv/bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-cache-dir", source, cwd=tmp_path, env=environment)
    return programs


def try_both(programs, tmp_path):
    run(programs / "python", "-I", "-c", MAIN_JOB, cwd=tmp_path, env={"HOME": str(tmp_path)})
    try_as_a_stranger(programs / "kingmoot", tmp_path)


def test_the_wheel_is_for_every_python_and_has_the_released_program(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("kingmoot-*-cp310-abi3-*.whl")
    programs = install(wheel, tmp_path)
    try_both(programs, tmp_path)
    assert (programs / "kingmoot").read_bytes() == (ROOT / "target/release/kingmoot").read_bytes()
    others = (programs.parent / "share/doc/kingmoot/THIRD-PARTY-LICENSES.txt").read_text()
    assert "encoding_rs" in others and "pyo3" in others


def test_pip_installs_it_from_git(tmp_path, quick_build):
    source = copy_of_the_source(tmp_path / "source")
    programs = install(f"git+{source.as_uri()}", tmp_path, quick_build)
    shutil.rmtree(source)
    try_both(programs, tmp_path)


def test_pip_installs_it_from_the_sdist(tmp_path, quick_build):
    source = copy_of_the_source(tmp_path / "source")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, source)
    shutil.rmtree(source)
    (sdist,) = tmp_path.glob("kingmoot-*.tar.gz")
    try_both(install(sdist, tmp_path, quick_build), tmp_path)


def test_the_workspace_needs_no_python():
    """pyo3 is all that could ask for it."""
    tree = ["cargo", "tree", "--locked", "--workspace", "--target=all", "--prefix=none"]
    assert "pyo3 " not in run(*tree, cwd=ROOT)
    assert "pyo3 " in run(*tree, "--features=kingmoot-python/extension", cwd=ROOT)
