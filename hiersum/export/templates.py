"""The HTML templates in assets/, which escape all that they are given."""

from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from hiersum.model.wording import href


def asset(name: str) -> str:
    return (files("hiersum.export") / "assets" / name).read_text(encoding="utf-8")


TEMPLATES = Environment(loader=FunctionLoader(asset), autoescape=True, undefined=StrictUndefined)
TEMPLATES.filters["href"] = href


def fill(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)
