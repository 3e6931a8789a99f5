"""The id3-explorer command."""

import argparse
import os
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

from id3.engine.builder import warm_up
from id3.errors import InputError
from id3.state.session import FILE_VARIABLE, starting_file

PACKAGE = Path(__file__).parents[1]
PORTS = range(8501, 8601)
THIS_MACHINE, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


def main() -> None:
    parser = argparse.ArgumentParser(description="A decision tree that explains itself.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or lesson file to open")
    parser.add_argument("--share", action="store_true", help="let the local network use the app")
    parser.add_argument("--port", type=int, help="by default, the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser window")
    arguments = parser.parse_args()

    listen_on = EVERY_NETWORK if arguments.share else THIS_MACHINE
    try:
        port = _free_port(listen_on, PORTS if arguments.port is None else [arguments.port])
        if arguments.file:
            os.environ[FILE_VARIABLE] = str(arguments.file.resolve())
            starting_file()
    except InputError as error:
        sys.exit(str(error))
    threading.Thread(target=warm_up, daemon=True).start()  # while the server starts
    address = _network_address() if arguments.share else None
    print(_welcome(arguments, port, address), flush=True)

    from streamlit.web import cli  # slow to load, and --help does without it

    stay_offline()
    options = {
        "server.address": listen_on,
        "server.port": port,
        "browser.serverAddress": address or THIS_MACHINE,  # so that copied links suit the room
        "logger.hideWelcomeMessage": True,  # Streamlit's own would ask the internet for our address
    }
    if arguments.share:  # the room may know this computer by any name
        options["server.allowedHosts"] = "*"
    if arguments.no_browser:
        options["server.headless"] = True
    cli.main(["run", str(_app()), *(f"--{name}={value}" for name, value in options.items())])


def stay_offline() -> None:
    """When another site knocks, Streamlit asks a public service for this computer's address."""
    from streamlit import net_util

    for name in ("get_external_ip", "get_internal_ip"):  # no option stops it
        setattr(net_util, name, lambda: None)


def _welcome(arguments: argparse.Namespace, port: int, address: str | None) -> str:
    lines = [f"ID3 Explorer is at http://{THIS_MACHINE}:{port}"]
    if not arguments.share:
        lines.append("Only this computer can reach it. To let a room in, start it with --share.")
    else:
        lines += [
            f"\nWrite this on the board:  http://{address}:{port}\n"
            if address
            else "\nThis computer is on no network yet. Join one, and start it again.\n",
            "Anyone who can reach this computer over a network can use the app. There is no",
            "password, and the connection is not encrypted. Visitors do not see each other's",
            "tables, but what they upload is sent to this computer.",
        ]
        if arguments.file:
            lines.append(f"Every visitor can see all of “{arguments.file.name}”.")
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def _app() -> Path:
    """A wheel carries the pages inside the package. In a checkout they stand beside it."""
    installed = PACKAGE / "app" / "app.py"
    return installed if installed.exists() else PACKAGE.parent / "app.py"


def _free_port(address: str, ports: range | list[int]) -> int:
    for port in ports:
        with suppress(OSError, OverflowError), socket.create_server((address, port)) as server:
            return server.getsockname()[1]
    raise InputError(f"Port {ports[0]} cannot be used. Choose another with --port.")


def _network_address() -> str | None:
    """The address that this computer would send from. Connecting by UDP sends nothing."""
    for neighbour in ("192.168.0.1", "10.0.0.1", "172.16.0.1"):
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect((neighbour, 9))
            return probe.getsockname()[0]
    with suppress(OSError):  # a network with no router
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((each for each in addresses if not each.startswith("127.")), None)
    return None
