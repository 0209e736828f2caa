"""TOML as a list of lines, each of which means the same wherever it stands.

In TOML a key below `[pin]` belongs to that table, so a line that a user appends would be misread.
Tables are therefore read, and written back, as dotted keys.
"""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

Key = tuple[str, ...]
"""A setting's name and, if the setting is a table, one key in it."""

HEADER = re.compile(r"^[ \t]*\[([^][\n]+)\][ \t]*(?=#|$)", re.MULTILINE)
FIRST_KEY = re.compile(r"\s*([^\s.=#]+)")
MAY_END_VALUE = re.compile(r"[]}]|\"\"\"|'''")


def flattened(text: str, settings: Container[str]) -> str:
    """Without headers, line for line. A key that names one of the `settings` is in no table."""
    if not HEADER.search(text):
        return text
    table, lines = "", []
    for line in _statements(text):
        if header := HEADER.match(line):
            table, line = header[1].strip(), line[header.end() :]
            if table not in settings and "." not in table:
                return text  # The error will name it.
        elif table and (key := FIRST_KEY.match(line)) and key[1] not in settings:
            line = f"{table}.{line.lstrip()}"
        lines.append(line)
    return "".join(lines)


def entries(values: Mapping[str, Any]) -> dict[Key, Any]:
    found: dict[Key, Any] = {}
    for name, value in values.items():
        is_table = isinstance(value, Mapping)
        found |= {(name, key): value[key] for key in value} if is_table else {(name,): value}
    return found


def edited(text: str, changes: Mapping[Key, Any]) -> str:
    """Flat text with these values set, and those that are None deleted. Comments are kept."""
    lines, waiting = [], dict(changes)
    for line in _statements(text.removesuffix("\n") + "\n"):
        values = tomlkit.parse(line).unwrap()
        own = entries(values)
        # An inline table is closed to further keys, so it is spelt out.
        is_inline = any(k[0] in values and re.match(rf"\s*{k[0]}\s*=", line) for k in changes)
        if is_inline or own.keys() & changes.keys():
            own = {key: waiting.pop(key, None) if key in changes else own[key] for key in own}
            line = (written(own).removesuffix("\n") + _comment(line)).lstrip()
        lines.append(line)
    return "".join(lines) + written(waiting)


def _statements(text: str) -> Iterator[str]:
    """Each line, with the further lines of its value."""
    statement = ""
    for line in re.findall(r".*\n|.+", text):
        statement += line
        if (statement == line or MAY_END_VALUE.search(line)) and _is_toml(statement):
            yield statement
            statement = ""
    yield statement


def _is_toml(text: str) -> bool:
    try:
        tomlkit.parse(text)
    except TOMLKitError:
        return False
    return True


def _comment(statement: str) -> str:
    starts = (mark.start() for mark in re.finditer(" *#", statement))
    return next((statement[start:] for start in starts if _is_toml(statement[:start])), "\n")


def written(values: Mapping[Key, Any]) -> str:
    def spelt(value: Any) -> str:
        if isinstance(value, Mapping):
            return f"{{ {', '.join(f'{key} = {spelt(value[key])}' for key in value)} }}"
        return str(tomlkit.item(value).as_string())

    pairs = ((tomlkit.key(key), value) for key, value in values.items() if value is not None)
    return "".join(f"{key.as_string()} = {spelt(value)}\n" for key, value in pairs)
