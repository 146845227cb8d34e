"""What the tests of installing share."""

import json
import shutil
import subprocess
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHOT = "W:W19,27,31:B5,12,17"


def run(*command, **options):
    return subprocess.check_output([*map(str, command)], text=True, **options)


def copy_of_the_source(folder):
    """What a commit of the checkout would hold, as a repository of its own."""
    ignored = shutil.ignore_patterns(".git", "target", "node_modules")
    shutil.copytree(ROOT, folder, symlinks=True, ignore=ignored)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Source"]):
        run("git", *arguments, cwd=folder)
    return folder


def try_as_a_stranger(program, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    alone = {"cwd": home, "env": {"HOME": str(home)}}

    analysis = run(program, "analyze", SHOT, "--nodes", 100_000, "--json", **alone)
    assert json.loads(analysis)["best"] == "19-16"
    assert run(program, "verify", "-", input=analysis, **alone).startswith("Verified")

    game = '[FEN "B:W22,25,30:B3,4,14"] 1. 14-18 22x15 *'
    review = run(program, "review", "-", "--nodes", 20_000, "--json", input=game, **alone)
    assert json.loads(review)["games"][0]["moves"][0]["verdict"] == "blunder"

    command = [program, "play", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **alone) as server:
        try:
            url = server.stdout.readline().strip()
            get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            web = ROOT / "crates/board/web"
            assert get(url).read() == (web / "index.html").read_bytes()
            for file in [*web.rglob("*.js"), *web.rglob("*.css")]:
                assert get(url + file.relative_to(web).as_posix()).read() == file.read_bytes()
            assert json.load(get(url + "api/games")) == []
        finally:
            server.terminate()
