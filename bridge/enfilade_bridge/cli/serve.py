"""`enfilade serve`, and the commands that connect a tabletop to it."""

import argparse
import re
import ssl
from pathlib import Path

from enfilade_bridge import DEFAULT_PORT, limits
from enfilade_bridge.access import CODE_MINUTES, Access
from enfilade_bridge.addresses import is_loopback
from enfilade_bridge.cli.parsing import Commands, add_command, add_data_folder, whole_number
from enfilade_bridge.downloads import foundry
from enfilade_bridge.fault import Fault
from enfilade_bridge.store.file import explained
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID
from enfilade_rules.refusal import Json, quoted

ORIGIN = re.compile(r"https?://([\w.-]+|\[[\da-f:.]+\])(:(?P<port>\d{1,5}))?/?", re.IGNORECASE)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "serve", _serve, "run the bridge", "--port 8000 --no-browser")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on (default: this machine only)",
    )
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=DEFAULT_PORT,
        metavar="P",
        help="(default: %(default)s; 0 picks a free one)",
    )
    add_data_folder(parser)
    parser.add_argument("--no-browser", action="store_true", help="do not open the range")
    parser.add_argument(
        "--rate-limit",
        type=whole_number(0, 1_000_000),
        default=limits.REQUESTS_A_SECOND,
        metavar="N",
        help="requests a second for a connection; 0 turns it off (default: %(default)s)",
    )
    parser.add_argument(
        "--cert", type=Path, metavar="FILE", help="serve https and wss with this PEM certificate chain"
    )
    parser.add_argument(
        "--key", type=Path, metavar="FILE", help="its private key, if that is a file of its own"
    )
    parser.add_argument(
        "--public-url",
        type=_origin,
        metavar="URL",
        help="the address that others use, behind a reverse proxy; no page is then handed the token",
    )

    parser = add_command(
        commands, "pair", _pair, "print a pairing code, or list or revoke pairings", "--revoke 3"
    )
    add_data_folder(parser)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--table", metavar="NAME", help="make the code good for this table alone")
    choice.add_argument("--list", action="store_true", help="list the pairings")
    choice.add_argument("--names", action="store_true", help="list them with their names and last use")
    choice.add_argument(
        "--revoke", type=whole_number(1, 2**53), metavar="N", help="revoke the pairing with this number"
    )

    parser = add_command(
        commands,
        "foundry-zip",
        _foundry_zip,
        "write the Foundry module's zip, for a Foundry hosted elsewhere",
        "enfilade.zip",
    )
    parser.add_argument("file", nargs="?", type=Path, default=Path("enfilade.zip"), metavar="FILE")


def _serve(arguments: argparse.Namespace) -> None:
    # aiohttp takes a while to import, and no other command needs it.
    from enfilade_bridge.server.bridge import Options
    from enfilade_bridge.server.run import serve

    options = Options(
        data=arguments.data,
        rate_limit=arguments.rate_limit,
        private=is_loopback(arguments.host) and not arguments.public_url,
        public_url=arguments.public_url,
    )
    serve(
        options,
        arguments.host,
        arguments.port,
        _tls(arguments.cert, arguments.key),
        open_browser=not arguments.no_browser,
    )


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            raise Fault("--key needs --cert, the certificate that it belongs to.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        malformed = isinstance(error, ssl.SSLError)
        cause = "they are not a PEM certificate and its key" if malformed else error.strerror
        raise Fault(f"--cert {cert} and --key {key or cert} cannot be used: {cause}.") from error
    return context


def _origin(text: str) -> str:
    if not (found := ORIGIN.fullmatch(text.strip())) or int(found["port"] or 0) > 65535:
        raise argparse.ArgumentTypeError(
            f"{text!r} must be an address with no path, such as https://fire.example.org"
        )
    return found[0].rstrip("/").lower()


def _pair(arguments: argparse.Namespace) -> None:
    if not arguments.data.is_dir():
        raise Fault(
            f"No bridge has used {arguments.data}. Give the same --data as you gave `enfilade serve`."
        )
    access = Access(arguments.data)
    if arguments.list or arguments.names:
        rows = map(_named if arguments.names else _listed, access.pairings())
        print("\n".join(rows) or "There are no pairings.")
    elif arguments.revoke:
        if not access.revoke(arguments.revoke):
            raise Fault(
                f"There is no pairing {arguments.revoke}. `enfilade pair --list` shows their numbers."
            )
        print(f"Revoked pairing {arguments.revoke}.")
    else:
        # An empty name, as from a shell's unset variable, must not make a code for any table.
        table = None if arguments.table is None else schema.read(ID, arguments.table, "--table")
        print(f"Pairing code {access.new_code(table)} (good once, for {CODE_MINUTES} minutes)")


def _listed(pairing: Json) -> str:
    """Scripts read these three columns."""
    return f"{pairing['pairing']:>4}  {pairing['paired']}  {quoted(pairing['table'])}"


def _named(pairing: Json) -> str:
    name = f"  {quoted(pairing['name'])}" if pairing["name"] else ""
    used = f"  last used {pairing['used']}" if pairing["used"] else ""
    return f"{_listed(pairing)}{name}{used}"


def _foundry_zip(arguments: argparse.Namespace) -> None:
    with explained(arguments.file):
        arguments.file.write_bytes(foundry.archive())
    print(f"Wrote {arguments.file}. Unpack it into Data/modules/enfilade on the Foundry server.")
