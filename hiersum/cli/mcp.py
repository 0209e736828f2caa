"""hiersum mcp: workspaces, served to an assistant."""

from importlib.util import find_spec
from pathlib import Path

import click

from hiersum.errors import HiersumError


@click.command()
@click.argument(
    "folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
def mcp(folders: tuple[Path, ...]) -> None:
    """Serve workspaces to an assistant, read-only.

    It speaks the Model Context Protocol on standard input and output.
    """
    if not find_spec("mcp"):
        raise HiersumError('The MCP server needs its SDK; install it with: pip install ".[mcp]"')
    from hiersum.mcp_server import server_for

    server_for(folders).run("stdio")
