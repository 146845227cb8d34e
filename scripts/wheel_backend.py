"""What pip calls to build the Python package: maturin's backend, with the program added.

The `kingmoot` command is then the very program of the release archive, and not a script that runs
inside Python, where signals, streams and the program's own path would all differ.
"""

import shutil
from collections.abc import Callable
from typing import Any

import maturin
import release
from maturin import (  # noqa: F401 (pip looks for these here)
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

# By this name, maturin takes the folder for the wheel's data.
DATA = release.ROOT / "kingmoot._native.data"
EXTENSION = "--features=kingmoot-python/extension"


def with_the_program(build: Callable[..., str]) -> Callable[..., str]:
    def hook(*arguments: Any, **options: Any) -> str:
        if not shutil.which("cargo"):
            raise SystemExit("Building Kingmoot needs Rust, and `cargo` is not on the path.")
        release.run("cargo", "build", "--release", "--locked", "--bin", "kingmoot")
        target, packages = release.workspace(EXTENSION)
        licences = release.notices(release.linked_crates(packages, EXTENSION))
        scripts, papers = DATA / "scripts", DATA / "data/share/doc/kingmoot"
        try:
            for folder in (scripts, papers):
                folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(target / "release" / release.PROGRAM, scripts)
            (papers / "THIRD-PARTY-LICENSES.txt").write_text(licences, encoding="utf-8")
            return build(*arguments, **options)
        finally:
            shutil.rmtree(DATA)

    return hook


build_wheel = with_the_program(maturin.build_wheel)
build_editable = with_the_program(maturin.build_editable)
