"""What a crawl needs to get into a private site. No message here repeats a secret."""

import os
import re
import ssl
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.model.frontier import Resource
from hiersum.urls import origin, secure_twin, twins

HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*([^\0-\x1f\x7f]+)", re.ASCII)


def read_headers(lines: Sequence[str], variables: Sequence[str]) -> dict[str, str]:
    given = [("--header", line) for line in lines]
    for name in variables:
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise HiersumError("--header-env takes the name of a variable, not its value.")
        if not os.environ.get(name):
            raise HiersumError(f"The variable {name} is not set; set it to 'Name: value'.")
        given.insert(0, (f"The variable {name}", os.environ[name]))
    headers = {}
    for source, line in given:
        if not (match := HEADER.fullmatch(line.strip())):
            raise HiersumError(f"{source} does not hold a header; write it as 'Name: value'.")
        headers[match[1]] = match[2]
    return headers


def trusted_origins(urls: Iterable[str]) -> set[str]:
    """The origins of these URLs, and their HTTPS twins, to which most sites redirect."""
    return {origin(twin) for url in urls for twin in (url, secure_twin(url))}


def left_without(trusted: Collection[str], pages: Iterable[Resource]) -> list[str]:
    """The origins that start URLs led to, and that differ from a trusted one only in "www."."""
    ends = {origin(page.target or page.url) for page in pages if page.scope}
    return sorted(end for end in ends - {*trusted} if any(twin in trusted for twin in twins(end)))


def read_authority(ca_file: str | None) -> bytes | None:
    if ca_file is None:
        return None
    try:
        ssl.create_default_context(cafile=ca_file)
        return Path(ca_file).read_bytes()
    except OSError as error:
        cause = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise HiersumError(f"{ca_file} cannot be used: {cause}; name a PEM file.") from error
