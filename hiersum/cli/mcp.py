"""hiersum mcp: a workspace, served to an assistant."""

from importlib.util import find_spec
from pathlib import Path

import click

from hiersum.cli.flags import workspace_argument
from hiersum.errors import HiersumError


@click.command()
@workspace_argument
def mcp(folder: Path) -> None:
    """Serve a workspace to an assistant, read-only.

    It speaks the Model Context Protocol on standard input and output.
    """
    if not find_spec("mcp"):
        raise HiersumError('The MCP server needs its SDK; install it with: pip install ".[mcp]"')
    from hiersum.mcp_server import server_for

    server_for(folder).run("stdio")
