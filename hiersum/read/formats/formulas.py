"""MathML as one line of text, in which no figure joins its neighbour."""

import re

from hiersum.language.figures import lowered, raised

MAX_DEPTH = 50
"""Elements within each other that are laid out. More, and deep nesting costs its square."""


def formula(tag: str, parts: list[str]) -> str:
    """An element's text, from those of its children."""
    match tag, [part.strip() for part in parts]:
        case "msup" | "mover", [base, above]:
            return base + raised(above)
        case "msub" | "munder", [base, below]:
            return base + lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + lowered(below) + raised(above)
        case "mfrac", [above, below]:
            return f" {_grouped(above)}/{_grouped(below)} "
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_grouped(base)}"
        case "mtable" | "mtr", _:
            return " ".join(parts)
    return "".join(parts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|\w", text) else f"({text})"
