#!/usr/bin/env python3
"""Builds the release archive for this system in `target/dist`, and prints its path."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROGRAM, PLUGIN, ARCHIVE = {
    "win32": ("kingmoot.exe", "kingmoot_checkerboard.dll", "zip"),
    "darwin": ("kingmoot", "libkingmoot_checkerboard.dylib", "gztar"),
}.get(sys.platform, ("kingmoot", "libkingmoot_checkerboard.so", "gztar"))
# A new Windows lacks Visual C++'s runtime, and would refuse to start a program that needs it.
FLAGS = "-Ctarget-feature=+crt-static" if sys.platform == "win32" else ""
COMPLETIONS = {
    "bash": "kingmoot.bash",
    "zsh": "_kingmoot",
    "fish": "kingmoot.fish",
    "powershell": "_kingmoot.ps1",
}
LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
PREFACE = """Kingmoot includes these crates unchanged. The source of each is in Rust's public registry,
under its name and version.

"""


def run(*command: str | Path) -> str:
    # These outrank any flags of the builder's own, which could tie the program to their processor.
    environment = os.environ | {"CARGO_ENCODED_RUSTFLAGS": FLAGS}
    return subprocess.check_output(command, cwd=ROOT, env=environment, encoding="utf-8")


def host() -> str:
    return run("rustc", "--print", "host-tuple").strip()


def workspace(*flags: str) -> tuple[Path, list[dict[str, Any]]]:
    """The build folder, and every crate."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host()}"]
    metadata = json.loads(run(*command, *flags))
    return Path(metadata["target_directory"]), metadata["packages"]


def linked_crates(packages: list[dict[str, Any]], *flags: str) -> list[dict[str, Any]]:
    """The other people's crates whose code is in the program or the plug-in."""
    tree = run("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", *flags)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [
        package
        for package in packages
        if package["source"] and (package["name"], "v" + package["version"]) in linked
    ]


def notices(crates: list[dict[str, Any]]) -> str:
    """Each licence text once, under the crates that it came with."""
    holders: dict[str, list[str]] = defaultdict(list)
    for crate in crates:
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        texts = [
            file.read_text(encoding="utf-8").strip()
            for file in files
            if file.is_file() and file.name.upper().startswith(LICENCE_NAMES)
        ]
        authors = ", ".join(crate["authors"]) or "its authors"
        for text in texts or [f"Licensed by {authors} under {crate['license']}."]:
            holders[text].append(f"{crate['name']} {crate['version']}")
    rule = "=" * 80
    return PREFACE + "".join(
        f"{rule}\n{', '.join(names)}\n{rule}\n\n{text}\n\n" for text, names in holders.items()
    )


def fill(folder: Path, built: Path, packages: list[dict[str, Any]]) -> None:
    shutil.copytree(ROOT / "docs", folder / "docs")
    ours = [ROOT / "README.md", *ROOT.glob("LICENSE-*"), built / PROGRAM, built / PLUGIN]
    for file in ours:
        shutil.copy(file, folder)
    licences = notices(linked_crates(packages))
    (folder / "THIRD-PARTY-LICENSES.txt").write_text(licences, encoding="utf-8")

    run(built / PROGRAM, "manual", folder / "man" / "man1")
    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        script = run(built / PROGRAM, "completions", shell)
        (folder / "completions" / name).write_text(script, encoding="utf-8", newline="\n")


def main() -> None:
    run("cargo", "build", "--release", "--locked")
    target, packages = workspace()
    version = next(package["version"] for package in packages if package["name"] == "kingmoot")
    name = f"kingmoot-{version}-{host()}"
    with tempfile.TemporaryDirectory() as stage:
        fill(Path(stage, name), target / "release", packages)
        print(shutil.make_archive(str(target / "dist" / name), ARCHIVE, stage, name))


if __name__ == "__main__":
    main()
