"""The GNU parallel recipe in docs/reference/clusters.md gives what one run gives."""

import os
import re
import subprocess

import pytest
from programs import KINGMOOT, ROOT, report, run

MATCH = "match --red engine,nodes=2000 --white minimax:2 --openings two-move -n 20"
SHARDS = [f"match-{number}.json" for number in range(1, 5)]


def follow_recipe(folder):
    page = (ROOT / "docs/reference/clusters.md").read_text()
    recipe = re.search(r"## GNU parallel.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    path = f"{KINGMOOT.parent}{os.pathsep}{os.environ['PATH']}"
    variables = {**os.environ, "PATH": path, "PARALLEL_HOME": str(folder)}
    subprocess.run(["sh", "-ec", recipe], cwd=folder, env=variables, check=True, timeout=600)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    follow_recipe(folder)
    return folder


def untimed(match):
    return {**match, "time": None}


def test_a_merged_match_is_one_run(folder):
    whole = report(*MATCH.split(), "--pdn", "whole.pdn", cwd=folder)
    assert len(whole["games"]) == 20
    assert untimed(report("merge", *reversed(SHARDS), cwd=folder)) == untimed(whole)
    assert (folder / "match.pdn").read_bytes() == (folder / "whole.pdn").read_bytes()


def test_merged_selfplay_is_one_run(folder):
    result = run("selfplay", "--games", 50, "--nodes", 500, "--out", "whole.bin", cwd=folder)
    assert "holds 50 games" in result.stdout
    assert (folder / "games.bin").read_bytes() == (folder / "whole.bin").read_bytes()


def test_the_recipe_can_be_repeated(folder):
    names = [*SHARDS, "match.pdn", "games-2.bin", "games.bin"]
    before = [(folder / name).read_bytes() for name in names]
    (folder / "games-2.bin").write_bytes(before[-2][:-700])
    follow_recipe(folder)
    assert [(folder / name).read_bytes() for name in names] == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_printed_reports_merge_too(folder, encoding):
    printed = [run(*MATCH.split(), "--shard", shard, "--json").stdout for shard in ("4/4", "3/4")]
    (folder / "printed.json").write_text("".join(printed), encoding=encoding)
    merged = report("merge", *SHARDS[:2], "printed.json", cwd=folder)
    assert untimed(merged) == untimed(report("merge", *SHARDS, cwd=folder))


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("merge match-1.json match-3.json", 1, "the shards 2/4 and 4/4 are missing"),
        ("merge match-1.json match.pdn", 1, "was not made by `match --out`"),
        ("merge match-1.json --pdn match-1.json", 1, "would replace match-1.json"),
        ("merge games-1.bin", 1, "need --out"),
        ("merge games-1.bin match-1.json --out x", 1, "not a file made by `kingmoot selfplay`"),
        ("match --out match.pdn", 1, "was not made by `match --out`"),
        ("match --shard 0/4", 2, "K from 1 to N"),
        ("selfplay --out x --shard 5/4", 2, "K from 1 to N"),
    ],
)
def test_mistakes_are_named(folder, arguments, status, cause):
    result = run(*arguments.split(), cwd=folder)
    assert result.returncode == status
    assert cause in result.stderr
