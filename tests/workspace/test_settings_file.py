import random
import re
import tomllib

import pytest
from msgspec.structs import replace

from hiersum.errors import HiersumError
from hiersum.options import Settings
from hiersum.workspace.settings_file import read_settings, write_settings

SITE = "https://example.org/docs/"
EDITED = f"""\
# My notes
sources = ["{SITE}"]
delay = 2  # They asked for this.

[rename]
t1 = "Café"
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hiersum.toml"


def test_the_guide_s_examples_work(file):
    write_settings(file.parent, Settings(sources=(SITE,)), Settings())
    file.write_text(re.sub("(?m)^#   ", "", file.read_text()))
    settings = read_settings(file.parent)
    assert settings.rename == {"TOPIC_ID": "A better name"}
    assert settings.pin == {"https://example.org/a-page.html": "TOPIC_ID"}
    assert settings.add["gifts"].name == "Gifts"
    assert settings.omit == ("*/drafts/*", "*/changelog.html")
    assert settings.sources == (SITE,)


@pytest.mark.parametrize("saved", [EDITED, "\ufeff" + EDITED, EDITED.replace("\n", "\r\n")])
def test_comments_and_edits_made_during_a_run_are_kept(file, saved):
    file.write_bytes(saved.encode())
    before = read_settings(file.parent)
    assert before == Settings(sources=(SITE,), delay=2, rename={"t1": "Café"})

    file.write_bytes(saved.replace("Café", "Tea").encode())
    write_settings(file.parent, replace(before, delay=3.0, keep=5), before)
    assert read_settings(file.parent) == replace(before, delay=3, keep=5, rename={"t1": "Tea"})
    assert re.findall("#.*", file.read_text()) == ["# My notes", "# They asked for this."]


def test_any_settings_come_back_as_they_were_written(file):
    chance = random.Random(1)

    def word():
        return "x" + "".join(chance.choices("\"'\\#=.[] \t\n\x1b\x7fé語", k=5))

    before = Settings()
    for _ in range(100):
        choices = {"omit": (word(), word()), "rename": {word(): word()}, "pin": {word(): word()}}
        choices |= {"keep": chance.randint(1, 9), "method": "paper", "delay": 0.0}
        settings = Settings(**dict(chance.sample(sorted(choices.items()), k=3)))
        write_settings(file.parent, settings, before)
        assert read_settings(file.parent) == settings
        before = settings


def test_what_is_typed_by_hand_is_normalized(file):
    (file.parent / "saved").mkdir()
    file.write_text('sources = ["Example.org/docs/", "saved", "../gone"]\nurls = "list.txt"')
    file.write_text(file.read_text() + '\nmethod = "Paper"\nomit = "*.txt"')
    settings = read_settings(file.parent)
    assert (settings.method, settings.omit) == ("paper", ("*.txt",))
    assert settings.sources == (SITE, str(file.parent / "saved"), str(file.parent.parent / "gone"))
    assert settings.urls == str(file.parent / "list.txt")
    file.write_text('sources = ["~saved pages"]')
    assert read_settings(file.parent).sources == (str(file.parent / "~saved pages"),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"max-pages = 3", "unknown key 'max-pages'; did you mean 'max_pages'"),
        (b"[Rename]", "unknown key 'Rename'; did you mean 'rename'"),
        (b'method = "best"', "'best' - at `method`; choose from fused, paper"),
        (b"omit = 3", "Expected `array`, got `int` - at `omit`"),
        (b'rename.t4 = " "', "`rename.t4` needs a name of 1 to 60"),
        (b'sources = ["ht tp://x"]', "key 'sources'"),
        (b"keep = 1\nkeep = 2", 'Key "keep" already exists'),
        (b"\nmethod = paper", "not valid TOML.* line 2"),
        ("keep = 1".encode("utf-16"), "not in UTF-8"),
    ],
)
def test_a_mistake_is_named(file, content, message):
    file.write_bytes(content)
    with pytest.raises(HiersumError, match=rf"hiersum\.toml.*{message}"):
        read_settings(file.parent)


@pytest.mark.parametrize("selector", ["", "div >", "p::before", "x|p", "a:unheard-of"])
def test_a_malformed_selector_is_refused(tmp_path, selector):
    (tmp_path / "hiersum.toml").write_text(f'sources = ["https://a.test/"]\ndrop = "{selector}"')
    with pytest.raises(HiersumError, match="is no CSS selector"):
        read_settings(tmp_path)


TABLES = '''\
omit = [
  "*/drafts/*",  # [pin]
]
[rename]  # Agreed in May.
t1 = """
[pin]"""
[ pin ]
"https://example.org/a" = "t1"  # For now.
'''


@pytest.mark.parametrize("place", [0, 3, 4, 6, 7, 8])
@pytest.mark.parametrize(
    "line", ['rename.t2 = "Bees"', 'pin."https://example.org/b" = "t2"', 'drop = [".ad"]']
)
def test_a_line_means_the_same_wherever_it_stands(file, line, place):
    lines = TABLES.splitlines()
    file.write_text("\n".join([line, *lines]))
    wanted = read_settings(file.parent)
    assert wanted.rename["t1"] == "[pin]"
    file.write_text("\n".join([*lines[:place], line, *lines[place:]]))
    assert read_settings(file.parent) == wanted


@pytest.mark.parametrize("text", [TABLES, 'pin = { "https://example.org/a" = "t1" }  # For now.'])
def test_what_is_written_is_plain_toml_that_takes_more_lines(file, text):
    file.write_text(text)
    before = read_settings(file.parent)
    moved = replace(before, pin={"https://example.org/b": "t1"})
    write_settings(file.parent, moved, before)
    assert read_settings(file.parent) == moved
    assert re.findall("#.*", file.read_text()) == re.findall("#.*", text)
    values = tomllib.loads(file.read_text() + 'rename.t2 = "Bees"\npin.c = "t2"')
    assert (values["rename"]["t2"], values["pin"]) == ("Bees", moved.pin | {"c": "t2"})
