#!/usr/bin/env python3
"""Usage: offline.py PAGE SITE

Makes the page's files a site that installs on a phone, works offline and is safe to update.
"""

import base64
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path

from release import ROOT

# What keeps its address from one version to the next.
SHELL = ROOT / "crates" / "wasm" / "shell"
WORKER = "offline-worker.js"
HEAD = """<link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icons/180.png" />
    <meta name="theme-color" content="#efece6" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="#171614" media="(prefers-color-scheme: dark)" />
    <meta name="description" content="{description}" />
  </head>"""


def digests(folder: Path) -> list[tuple[str, str]]:
    """Each file's path and SHA-256, the smallest file first."""
    files = sorted((file.stat().st_size, file) for file in folder.rglob("*") if file.is_file())
    return [(file.relative_to(folder).as_posix(), digest(file)) for _, file in files]


def digest(file: Path) -> str:
    return base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()


def write_site(page: Path, site: Path) -> None:
    # No address names two contents, so no cache can mix the files of two versions.
    everything = json.dumps([digests(page), digests(SHELL), HEAD])
    version = hashlib.sha256(everything.encode()).hexdigest()[:12]
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(SHELL, site, ignore=shutil.ignore_patterns(WORKER, "*.svg", "tsconfig.json"))
    shutil.copytree(page, site / version, ignore=shutil.ignore_patterns("index.html"))

    index = (page / "index.html").read_text(encoding="utf-8")
    index = re.sub(r'\b(href|src)="(?!#)', rf'\1="{version}/', index)
    manifest = json.loads((SHELL / "manifest.webmanifest").read_bytes())
    index = index.replace("</head>", HEAD.format_map(manifest))
    (site / "index.html").write_bytes(index.encode())

    contents = json.dumps({"version": version, "files": digests(site)})
    worker = (SHELL / WORKER).read_text(encoding="utf-8")
    (site / WORKER).write_bytes(worker.replace("{ version: '', files: [] }", contents).encode())


if __name__ == "__main__":
    write_site(Path(sys.argv[1]), Path(sys.argv[2]))
