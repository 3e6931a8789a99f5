"""The id3-explorer command. ID3_EXPLORER may name a copy that is installed elsewhere."""

import os
import select
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import free_port, serving
from tests.browser.remote import Remote
from tests.tables import named_after, sample

COMMAND = os.environ.get("ID3_EXPLORER") or Path(sys.executable).with_name("id3-explorer")
ANOTHER_ADDRESS = "127.0.0.2"  # this machine too; only a server on every interface answers there


@contextmanager
def launched(folder, *arguments):
    port, output = free_port(), folder / "output.txt"
    command = [COMMAND, "--no-browser", f"--port={port}", *arguments]
    with output.open("w") as file, serving(command, port, cwd=folder, stdout=file):
        yield port, output.read_text()


def test_it_opens_a_file_with_the_apps_own_defaults(tmp_path):
    sample("Play tennis").to_excel(tmp_path / "days.xlsx", index=False)
    with launched(tmp_path, "days.xlsx") as (port, printed):
        assert f"http://127.0.0.1:{port}" in printed and "Only this computer" in printed
        visitor = Remote(port)
        visitor.run()
        assert "Outlook?" in visitor.picture and not visitor.errors
        assert not visitor.start.config.gather_usage_stats
        assert visitor.start.custom_theme.light.primary_color == "#0B6BA8"
        for page in ("entropy", "explore", "evaluate", "predict", "workshop", "data"):
            visitor.run(page=page)
            assert (visitor.title, visitor.errors) == (f"{page.title()} · ID3 Explorer", [])
        with pytest.raises(OSError):
            socket.create_connection((ANOTHER_ADDRESS, port), timeout=2)


def test_a_shared_app_keeps_visitors_apart_and_waits_for_one_who_sleeps(tmp_path):
    with launched(tmp_path, "--share") as (port, printed):
        assert "Anyone who can reach this computer" in printed
        socket.create_connection((ANOTHER_ADDRESS, port), timeout=2).close()
        assert handshake(port, "laptop.test", f"http://laptop.test:{port}")
        visitors = [Remote(port), Remote(port)]
        for number, visitor in enumerate(visitors):
            visitor.run()
            table = named_after(f"secret{number}x")
            visitor.upload("mine.csv", table.to_csv(index=False).encode())
        visitors[0].leave()
        visitors[1].slide("max_depth", 1)
        visitors[0].connect()
        visitors[0].run()
        assert "secret0x" in visitors[0].picture
        assert [visitor.seen for visitor in visitors] == [{b"secret0x"}, {b"secret1x"}]


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot be opened"), (b"", "is empty")])
def test_a_bad_file_is_named_before_anything_starts(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.csv").write_bytes(content)
    result = subprocess.run(
        [COMMAND, "a.csv"], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 1 and cause in result.stderr and "Traceback" not in result.stderr


def handshake(port, host, origin):
    with socket.create_connection(("127.0.0.1", port)) as line:
        try:
            with connect(
                f"ws://{host}:{port}/_stcore/stream", sock=line, origin=origin, proxy=None
            ):
                return True
        except InvalidStatus:
            return False


def test_other_sites_are_refused_without_a_word_to_the_internet(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:  # anything sent out would arrive here
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        with launched(tmp_path) as (port, _):
            assert handshake(port, "localhost", f"http://localhost:{port}")
            assert not handshake(port, "other.test", f"http://other.test:{port}")
            assert not handshake(port, "localhost", "http://other.test")
        assert select.select([proxy], [], [], 0)[0] == []
