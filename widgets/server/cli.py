"""The `wmbook` command. Every forked kernel imports this module again, so it imports nothing heavy at the top."""

import argparse
import contextlib
from collections.abc import Sequence

DEFAULT_PORT = 8866


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> None:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(prog="wmbook", description="Serves the Weapon Mastery book on this computer.")
    parser.add_argument(
        "--port", type=_port, help=f"the port to use; 0 takes any (default: the first free one from {DEFAULT_PORT})"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the book in a browser")
    parser.add_argument("--version", action="version", version=f"wmbook {version('weapon-mastery')}")
    check = parser.add_subparsers(dest="command", metavar="[COMMAND]").add_parser(
        "check",
        help="check a file of weapon charts, and print it normalised",
        description="Prints the chart as CSV. Notes and errors go to standard error, and errors give the status 1.",
    )
    check.add_argument("file", metavar="FILE", help="a CSV or xlsx file")
    options = parser.parse_args(arguments)
    if options.command == "check":
        from widgets.server.check import check_file

        raise SystemExit(check_file(options.file))
    ports = range(DEFAULT_PORT, DEFAULT_PORT + 50) if options.port is None else [options.port]
    with contextlib.suppress(KeyboardInterrupt):
        from widgets.server.app import serve

        serve(ports, open_browser=not options.no_browser)
