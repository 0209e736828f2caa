"""A page that is one huge table, as a data listing or a generated index may be."""

ITEMS = "hive", "frame", "smoker", "flour", "yeast", "perch", "compost"


def odd_page(rows: int) -> bytes:
    """Each row takes about 80 bytes, and every second one has a link of its own."""
    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Stock list</title>'
        "<h1>Stock list</h1><p>This table lists every item that the shop has ever kept.</p>"
        f"<table>{''.join(map(row, range(rows)))}</table>"
    ).encode()


def row(number: int) -> str:
    item = f"{ITEMS[number % len(ITEMS)]} {number:06}"
    cell = f'<a href="item/{number:06}.html">{item}</a>' if number % 2 else item
    return f"<tr><td>{cell}</td><td>{number * 7 % 1000:03} are left in the shop</td></tr>\n"
