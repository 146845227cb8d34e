"""The release archive and `cargo install`, tried as a stranger would."""

import json
import platform
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest
from stranger import ROOT, copy_of_the_source, run, try_as_a_stranger


def unpack(archive, folder):
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder / archive.name.removesuffix(".tar.gz").removesuffix(".crate")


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


def test_cargo_installs_it_from_git(tmp_path, quick_build):
    source = copy_of_the_source(tmp_path / "source")
    install = ["cargo", "install", "--locked", "--git", source.as_uri(), "--root", tmp_path]
    run(*install, cwd=tmp_path, env=quick_build)
    shutil.rmtree(source)
    try_as_a_stranger(tmp_path / "bin/kingmoot", tmp_path)


def test_cargo_installs_it_from_the_packaged_crates(tmp_path, quick_build):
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
    install = ["cargo", "install", "--path", program, "--root", tmp_path, *patches]
    run(*install, cwd=tmp_path, env=quick_build)
    shutil.rmtree(crates)
    try_as_a_stranger(tmp_path / "bin/kingmoot", tmp_path)
