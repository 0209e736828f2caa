"""A folder of pages that a test changes, and the workspace that follows it."""

import json

import tomlkit
from promises import check_names, check_pages, check_quotations, check_shape
from sites import paths, save, themed

import hiersum

THEMES = {"pear": 10, "plum": 9, "hazel": 8}


class Orchard:
    def __init__(self, folder, site=None):
        self.folder, self.workspace = folder / "site", folder / "workspace"
        self.base = self.folder.as_uri() + "/"
        self.write(site or themed(THEMES))
        self.first = self.run()

    def write(self, site):
        save(site, self.folder)

    def remove(self, pages):
        for path in pages:
            (self.folder / path).unlink()

    def append(self, path, sentence):
        markup = (self.folder / path).read_text("utf-8")
        self.write({path: markup.replace("</p></body>", f" {sentence}</p></body>")})

    def configure(self, **settings):
        file = self.workspace / "hiersum.toml"
        file.write_text(tomlkit.dumps(tomlkit.loads(file.read_text()).unwrap() | settings))

    def run(self, **options):
        """Run on the folder as it is now, and check what every tree must keep to."""
        self.tree = tree = hiersum.run(self.folder, self.workspace, **options)
        markup = {file.as_uri(): file.read_text("utf-8") for file in self.folder.rglob("*.html")}
        check_pages(tree, markup)
        check_shape(tree.root)
        check_names(tree.root)
        check_quotations(tree.root, markup)
        return tree

    @property
    def changes(self):
        return json.loads((self.workspace / "changes.json").read_text("utf-8"))

    def changed_pages(self, changes=None):
        """The paths of each kind of change, for the kinds that occurred."""
        return {
            kind: [page["url"].removeprefix(self.base) for page in pages]
            for kind, pages in (changes or self.changes)["pages"].items()
            if pages
        }

    def homes(self):
        """The id of each page's topic."""
        topics = self.tree.root.walk()
        return {p.url.removeprefix(self.base): topic.id for topic in topics for p in topic.pages}

    def names(self):
        return {topic.id: topic.name for topic in self.tree.root.walk()}

    def topic_of(self, theme):
        """The topic that has all the pages of a theme, and no others."""
        wanted = {path for path in self.homes() if path.startswith(theme)}
        [topic] = (topic for topic in self.tree.root.walk() if paths(topic, self.base) == wanted)
        return topic
