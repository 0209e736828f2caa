"""The packages' HTML templates, which escape all that they are given."""

from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from hiersum.model.wording import href


def asset(path: str) -> str:
    """A file that comes with hiersum, as in "report/assets/main.js"."""
    return files("hiersum").joinpath(path).read_text(encoding="utf-8")


TEMPLATES = Environment(loader=FunctionLoader(asset), autoescape=True, undefined=StrictUndefined)
TEMPLATES.filters["href"] = href


def fill(path: str, **values: object) -> str:
    return TEMPLATES.get_template(path).render(values)
