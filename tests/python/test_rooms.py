"""No two files on the debate's path import each other, directly or in a circle.

Cargo keeps the crates apart, and this does the same within each. A name is traced through
re-exports to the file that defines it, so a `mod.rs` or a `lib.rs` hides nothing.
"""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

CRATES = Path(__file__).parents[2] / "crates"
USE = re.compile(r"(pub(?:\(\w+\))? )?use ([^;]+);")


def paths(tree):
    """Each path in the tree of a `use`."""
    tree = re.sub(r"\s+", "", re.sub(r" as \w+", "", tree))
    while match := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        inner = ",".join(match[1] + name for name in match[2].split(",") if name)
        tree = tree[: match.start()] + inner + tree[match.end() :]
    return [tuple(path.removesuffix("::self").split("::")) for path in tree.split(",") if path]


def imports(sources):
    """The modules that each module takes a name from. A module is a tuple of names."""

    def define(module, path):
        """The module that defines a path which is written in another, unless it is foreign."""
        first, *rest = path
        inner = {"crate": (), "super": module[:-1], "self": module}.get(first, (*module, first))
        return look_up(inner, rest) if inner in sources else None

    def look_up(module, names):
        if not names:
            return module
        if (*module, names[0]) in sources or names[0] == "super":
            return define(module, names)
        for _, tree in USE.findall(sources[module]):
            for path in paths(tree):
                if path[-1] == names[0]:
                    return define(module, path)
        return module

    def taken(module, source):
        used = [path for public, tree in USE.findall(source) if not public for path in paths(tree)]
        inline = re.findall(r"\b\w+(?:::\w+)+", USE.sub("", source))
        known = {path[-1]: path for _, tree in USE.findall(source) for path in paths(tree)}
        for first, *rest in (path.split("::") for path in inline):
            used.append((*known.get(first, [first]), *rest))
        return {define(module, path) for path in used} - {None, module}

    return {module: taken(module, source) for module, source in sources.items()}


def read(folder):
    sources = {}
    for file in folder.rglob("*.rs"):
        parts = file.relative_to(folder).with_suffix("").parts
        code = re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]")[0])
        sources[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = code
    return sources


def by_folder(graph):
    """The same imports, with each folder as one module."""
    folders = {}
    for module, taken in graph.items():
        folders.setdefault(module[:1], set()).update({other[:1] for other in taken} - {module[:1]})
    return folders


@pytest.mark.parametrize("crate", ["features", "debate", "words", "kingmoot"])
def test_no_files_or_folders_import_each_other(crate):
    graph = imports(read(CRATES / crate / "src"))
    assert any(graph.values())
    TopologicalSorter(graph).prepare()
    TopologicalSorter(by_folder(graph)).prepare()


def test_a_circle_through_a_re_export_is_found():
    sources = {
        (): "pub use claims::Claim;",
        ("claims",): "use crate::evidence::{self, Finding}; pub struct Claim;",
        ("evidence",): "pub struct Finding(crate::Claim);",
    }
    with pytest.raises(CycleError):
        TopologicalSorter(imports(sources)).prepare()
