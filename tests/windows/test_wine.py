"""The Windows program and plug-in under Wine. Run `tests/windows/build` first."""

import json
import os
import pty
import re
import select
import subprocess
import tempfile
import termios
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / "target/windows"
WINDOWS = ["wine", BUILT / "kingmoot.exe"]
LINUX = [Path(os.environ.get("KINGMOOT", ROOT / "target/release/kingmoot")).resolve()]
PATIENCE = 120
GAMES = (
    '[Event "Coupe d’été"]\r\n[FEN "B:W22,25,30:B3,4,14"]\r\n1. 14-18 22x15 *\r\n\r\n'
    '[FEN "W:W19,27,31:B5,12,17"]\r\n1... 19-16 2. 12x19 *\r\n'
).encode()

os.environ |= {
    "KINGMOOT_TABLES": "no-tables",
    "LC_ALL": "C.UTF-8",
    "WINEDEBUG": "-all",
    # Wine would offer to download the first two, and the third writes to the desktop's menus.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
}


@pytest.fixture(scope="module", autouse=True)
def prefix():
    """A new Windows, which takes 700 MB."""
    with tempfile.TemporaryDirectory() as prefix:
        os.environ["WINEPREFIX"] = prefix
        # Wine's own processes outlive the first command, and must not hold that command's pipes.
        subprocess.run(["wineserver", "--persistent"], check=True)
        try:
            subprocess.run(["wine", "wineboot", "--init"], check=True, stdin=subprocess.DEVNULL)
            yield Path(prefix)
        finally:
            subprocess.run(["wineserver", "--kill"], check=True)
            subprocess.run(["wineserver", "--wait"], check=True)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder with a name such as users have."""
    folder = tmp_path / "José Müller"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def run(program, *arguments, status=0):
    command = [*program, *arguments]
    result = subprocess.run(command, input=b"", capture_output=True, timeout=PATIENCE, check=False)
    assert result.returncode == status, result.stderr
    return (result.stderr if status else result.stdout).decode()


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


def timeless(report):
    return re.sub(r'"seconds":[\d.e-]+', "", report)


@contextmanager
def console(*command):
    """Starts a program in a console of its own, as a double click does."""
    keyboard, screen = pty.openpty()
    # Enter must reach Wine as it is, however soon it is pressed.
    modes = termios.tcgetattr(screen)
    modes[0] &= ~termios.ICRNL
    termios.tcsetattr(screen, termios.TCSANOW, modes)
    process = subprocess.Popen(
        ["setsid", "--ctty", *command], stdin=screen, stdout=screen, stderr=screen
    )
    os.close(screen)
    shown = b""

    def wait_for(pattern):
        nonlocal shown
        # Wine draws a console with escape codes, and a run of spaces as one of them.
        while not (found := re.search(pattern, re.sub(rb"(\x1b\[[?\d;]*\w|\s)+", b" ", shown))):
            assert select.select([keyboard], [], [], PATIENCE)[0], shown
            shown += os.read(keyboard, 4096)
        return found[0].decode()

    try:
        yield process, wait_for, lambda keys: os.write(keyboard, keys)
    finally:
        process.kill()
        os.close(keyboard)


def ask(address, route, body=None):
    data = body and json.dumps(body).encode()
    request = urllib.request.Request(address + route, data, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=PATIENCE) as answer:
        return json.load(answer)


@pytest.mark.parametrize(
    "position",
    ["B:W18,21,23,24,26,28,30,31:B1,3,6,7,9,11,12,16", "W:W19,27,31:B5,12,17", "B:WK32:BK1,K5"],
)
def test_an_analysis_is_the_same_as_on_linux(position):
    arguments = ["analyze", position, "--nodes", "20000", "--json"]
    analysis = run(WINDOWS, *arguments)
    assert timeless(analysis) == timeless(run(LINUX, *arguments))
    # This is how Windows PowerShell's `>` writes it.
    Path("analysis.json").write_text(analysis, encoding="utf-16")
    assert run(WINDOWS, "verify", "analysis.json").startswith("Verified")


@pytest.mark.parametrize("is_held", [False, True])
def test_a_review_in_place_writes_what_linux_does(folder, is_held):
    for name in ("linux.pdn", "club.pdn"):
        Path(name).write_bytes(GAMES)
    run(LINUX, "review", "linux.pdn", "--out", "linux.pdn", "--nodes", "5000")
    review = [*WINDOWS, "review", "club.pdn", "--out", "club.pdn", "--nodes", "5000"]
    holder = ["wine", BUILT / "holder.exe", "club.pdn"]
    with subprocess.Popen(
        holder if is_held else ["echo"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        run(review)
    assert "blunder" in Path("club.pdn").read_text(encoding="utf-8")
    assert Path("club.pdn").read_bytes() == Path("linux.pdn").read_bytes()
    assert sorted(file.name for file in folder.iterdir()) == ["club.pdn", "linux.pdn"]


def test_a_message_names_a_file_as_its_user_would():
    Path("club.pdn").write_bytes(GAMES)
    Path("club.pdn.kingmoot-review").write_text("not a journal\n")
    message = run(WINDOWS, "review", "club.pdn", "--out", "club.pdn", status=1)
    assert re.search(r"cannot write Z:\\.*\\José Müller\\club.pdn.kingmoot-review", message)


def test_wildcards_name_files():
    match = ["match", "--red", "minimax:1", "--games", "4"]
    for shard in "12":
        run(LINUX, *match, "--shard", f"{shard}/2", "--out", f"part-{shard}.json")
    merged = json.loads(run(WINDOWS, "merge", "part-*.json", "--json"))
    assert merged["games"] == json.loads(run(LINUX, *match, "--json"))["games"]


def test_a_double_click_opens_the_board_which_saves_and_ends_on_ctrl_c(folder, prefix):
    opened = folder.parent / "opened.txt"
    browser = folder.parent / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    key = r"HKCU\Software\Wine\WineBrowser"
    run(["wine", "reg", "add", key, "/v", "Browsers", "/d", browser, "/f"])
    with console(*WINDOWS) as (process, wait_for, press):
        address = wait_for(rb"http://127\.0\.0\.1:\d+/")
        deadline = time.monotonic() + PATIENCE
        while not opened.exists() or address not in opened.read_text():
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.05)
        with urllib.request.urlopen(address + "board/board.js") as script:
            assert b"export class Board" in script.read()

        study = ask(address, "api/pdn/read", {"text": "11-15 23-19"})
        stamp = ask(address, "api/studies", {"stamp": None, "content": study})
        route = f"api/studies/{stamp['id']}"
        # A list may be read at any moment of a save.
        with ThreadPoolExecutor(2) as others:
            for number in range(30):
                reads = [others.submit(ask, address, route) for _ in range(4)]
                study["comments"] = [f"Été {number}"]
                stamp = ask(address, "api/studies", {"stamp": stamp, "content": study})
                assert all(read.result()["content"]["moves"] == study["moves"] for read in reads)
        press(b"\x03")
        assert process.wait(PATIENCE) == 0

    (saved,) = prefix.glob(f"drive_c/users/*/AppData/Local/kingmoot/data/{route[4:]}.json")
    stored = json.loads(saved.read_bytes())
    assert (stored["version"], stored["revision"], stored["content"]) == (2, 31, study)


@pytest.mark.parametrize(
    ("arguments", "status"), [(["play", "--book", "lost.kmb"], 1), (["dropped on it.pdn"], 2)]
)
def test_a_failure_stays_readable_in_a_window_of_its_own(arguments, status):
    with console(*WINDOWS, *arguments) as (process, wait_for, press):
        wait_for(rb"error.*Press Enter to close")
        assert process.poll() is None
        press(b"\r")
        assert process.wait(PATIENCE) == status
    with console("wine", "cmd", "/c", windows_path(WINDOWS[1]), *arguments) as shell:
        assert shell[0].wait(PATIENCE) == status


def test_the_plug_in_plays_stops_and_survives_being_unloaded():
    Path("Tablas de José").mkdir()
    run(["wine", BUILT / "host.exe", "kingmoot_checkerboard.dll", "Tablas de José"])


def test_a_match_hosts_the_plug_in_and_a_hub_engine():
    plugin = f"cb:{windows_path(BUILT / 'kingmoot_checkerboard.dll')},time=0.01"
    hub = f"hub:{windows_path(BUILT / 'kingmoot.exe')} hub,nodes=200"
    match = ["match", "--red", plugin, "--white", hub, "--start-fen", "W:W19,27,31:B5,12,17"]
    report = json.loads(run(WINDOWS, *match, "--json"))
    assert (report["losses"], report["games"][0]["reason"]) == (1, "terminal")
