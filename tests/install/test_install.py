"""Each way of installing Kingmoot, tried as a stranger would. These build the program afresh."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHOT = "W:W19,27,31:B5,12,17"
# Sharing the checkout's build folder saves compiling the dependencies again.
CARGO_ENVIRONMENT = os.environ | {"CARGO_TARGET_DIR": str(ROOT / "target")}


def run(*command, **options):
    return subprocess.check_output([*map(str, command)], text=True, **options)


def cargo(*arguments, cwd):
    return run("cargo", *arguments, cwd=cwd, env=CARGO_ENVIRONMENT)


def unpack(archive, folder):
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder / archive.name.removesuffix(".tar.gz").removesuffix(".crate")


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

    analysis = run(program, "analyze", SHOT, "--json", **alone)
    assert json.loads(analysis)["best"] == "19-16"
    assert run(program, "verify", "-", input=analysis, **alone).startswith("Verified")

    game = '[FEN "B:W22,25,30:B3,4,14"] 1. 14-18 22x15 *'
    review = json.loads(run(program, "review", "-", "--json", input=game, **alone))
    assert review["games"][0]["moves"][0]["verdict"] == "blunder"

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


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = Path(run(sys.executable, ROOT / "scripts/release.py").strip())
    return unpack(archive, tmp_path_factory.mktemp("release"))


def test_the_archive_runs(release, tmp_path):
    try_as_a_stranger(release / "kingmoot", tmp_path)
    (plugin,) = release.glob("libkingmoot_checkerboard.*")
    match = ["match", "--red", f"cb:{plugin},time=0.01", "--white", "random", "--json"]
    assert json.loads(run(release / "kingmoot", *match))["games"][0]["reason"] != "forfeit"


def test_the_archive_has_its_papers(release):
    assert "MIT License" in (release / "LICENSE-MIT").read_text()
    assert "Apache License" in (release / "LICENSE-APACHE").read_text()
    others = (release / "THIRD-PARTY-LICENSES.txt").read_text()
    assert "encoding_rs" in others and "Permission is hereby granted" in others

    pages = release / "man/man1"
    assert "kingmoot\\-analyze(1)" in (pages / "kingmoot.1").read_text()
    assert "nodes" in (pages / "kingmoot-analyze.1").read_text()

    typing = "COMP_WORDS=(kingmoot ana); COMP_CWORD=1; _kingmoot kingmoot ana kingmoot"
    script = f'source completions/kingmoot.bash; {typing}; echo "${{COMPREPLY[@]}}"'
    assert run("bash", "-c", script, cwd=release) == "analyze\n"


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="for Linux on x86-64"
)
def test_the_archive_needs_only_the_c_library_and_the_oldest_processor(release):
    program = release / "kingmoot"
    libraries = set(re.findall(r"(\S+)\.so\S* =>", run("ldd", program)))
    assert "libc" in libraries and libraries <= {"libc", "libm", "libgcc_s"}

    def analysis(*emulator):
        result = json.loads(run(*emulator, program, "analyze", "--nodes", "50000", "--json"))
        del result["search"]["seconds"]
        return result

    assert analysis("qemu-x86_64", "-cpu", "qemu64") == analysis()


def test_cargo_installs_it_from_git(tmp_path):
    source = copy_of_the_source(tmp_path / "source")
    cargo("install", "--locked", "--git", source.as_uri(), "--root", tmp_path, cwd=tmp_path)
    shutil.rmtree(source)
    try_as_a_stranger(tmp_path / "bin/kingmoot", tmp_path)


def test_cargo_installs_it_from_the_packaged_crates(tmp_path):
    source = copy_of_the_source(tmp_path / "source")
    # Installing them is the verification.
    run("cargo", "package", "--workspace", "--locked", "--no-verify", "--target-dir=t", cwd=source)
    crates = tmp_path / "crates"
    folders = {
        file.name.rsplit("-", 1)[0]: unpack(file, crates)
        for file in (source / "t/package").glob("*.crate")
    }
    shutil.rmtree(source)
    assert (folders["kingmoot"] / "LICENSE-MIT").read_text() == (ROOT / "LICENSE-MIT").read_text()

    program = folders.pop("kingmoot-cli")
    patches = [f"--config=patch.crates-io.{name}.path='{path}'" for name, path in folders.items()]
    cargo("install", "--path", program, "--root", tmp_path, *patches, cwd=tmp_path)
    shutil.rmtree(crates)
    try_as_a_stranger(tmp_path / "bin/kingmoot", tmp_path)
