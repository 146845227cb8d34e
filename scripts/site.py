#!/usr/bin/env python3
"""Builds the static site in `target/site`, and prints its path."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from offline import write_site
from release import ROOT, linked_crates, notices, run

TARGET = "wasm32-unknown-unknown"
SITE = ROOT / "target" / "site"
BUILD = ROOT / "target" / "wasm"
PAGE = BUILD / "page"
# Every file that `kingmoot_data::built_in!` names.
DATA = (
    "crates/openings/data/book.kmb",
    "crates/search/src/*/*.safetensors",
    "crates/tables/embedded/*.kmt",
)
# The server sends its policy as a header, which a static host cannot.
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def check_tools() -> None:
    if not (shutil.which("cargo") and shutil.which("rustc")):
        sys.exit("Rust is missing. Install it from https://rustup.rs")
    if not Path(run("rustc", "--print=target-libdir", f"--target={TARGET}").strip()).is_dir():
        sys.exit(
            f"Rust has no WebAssembly target. Run `rustup target add {TARGET}`, or put "
            f"conda-forge's `rust` and `rust-std-{TARGET}` first on PATH."
        )


def cargo(command: str, *arguments: str | Path) -> None:
    # The builder's own flags would replace those in `.cargo/config.toml`.
    environment = {name: value for name, value in os.environ.items() if "RUSTFLAGS" not in name}
    flags = ("--locked", "--package=kingmoot-wasm", f"--target-dir={BUILD}")
    if subprocess.call(["cargo", command, *flags, *arguments], cwd=ROOT, env=environment):
        sys.exit("The site was not built.")


def build_engine() -> Path:
    """The folder that holds the module and its glue."""
    cargo("rustc", "--lib", "--crate-type=cdylib", "--profile=site", f"--target={TARGET}")
    module, bound = BUILD / TARGET / "site" / "kingmoot_wasm.wasm", BUILD / "bound"
    # Optimising the tool would take longer than it runs.
    unoptimised = "--config=profile.dev.opt-level=0"
    cargo("run", "--example=bind", "--features=bind", unoptimised, "--", module, bound)
    return bound


def pack(source: Path, target: Path) -> None:
    """Hosts compress only some types of file, and some unpack one whose name ends in `.gz`."""
    target.parent.mkdir(exist_ok=True)
    target.with_name(f"{target.name}.gzip").write_bytes(gzip.compress(source.read_bytes(), mtime=0))


def copy_page() -> None:
    for crate in ("board", "wasm"):
        web, types = ROOT / "crates" / crate / "web", shutil.ignore_patterns("types", "*.d.ts")
        shutil.copytree(web, PAGE, ignore=types, dirs_exist_ok=True)
    index = PAGE / "index.html"
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}" />\n    <title>'
    index.write_bytes(index.read_bytes().replace(b"<title>", policy.encode(), 1))


def copy_licences() -> None:
    for licence in ROOT.glob("LICENSE-*"):
        shutil.copy(licence, PAGE)
    metadata = run(
        "cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={TARGET}"
    )
    packages = json.loads(metadata)["packages"]
    crates = linked_crates(packages, "--package=kingmoot-wasm", f"--target={TARGET}")
    (PAGE / "THIRD-PARTY-LICENSES.txt").write_text(notices(crates), encoding="utf-8")


def main() -> None:
    check_tools()
    engine = build_engine()
    shutil.rmtree(PAGE, ignore_errors=True)
    copy_page()
    copy_licences()
    shutil.copy(engine / "kingmoot.js", PAGE / "engine")
    pack(engine / "kingmoot_bg.wasm", PAGE / "engine" / "kingmoot.wasm")
    for pattern in DATA:
        for file in ROOT.glob(pattern):
            pack(file, PAGE / "data" / file.name)
    write_site(PAGE, SITE)
    print(SITE)


if __name__ == "__main__":
    main()
