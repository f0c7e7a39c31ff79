"""Checks that the manual's links and anchors lead on, and that its index lists every page."""

import re
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def prose_of(page):
    """With blocks of code blanked, so that lines keep their numbers."""
    text = page.read_text(encoding="utf-8")
    return re.sub(r"(?ms)^```.*?^```", lambda block: "\n" * block[0].count("\n"), text)


def anchors_of(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each link within the project: its line, its file and its anchor."""
    for number, line in enumerate(prose_of(page).splitlines(), 1):
        line = re.sub(r"`[^`]*`", "", line)
        for path, anchor in re.findall(r"\]\((?!\w+:)([^\s)#]*)#?([^\s)]*)", line):
            yield number, (page.parent / path).resolve() if path else page, anchor


def problems_of(root):
    index = root / "docs" / "README.md"
    pages = sorted(index.parent.glob("*.md"))
    for page in [root / "README.md", *pages]:
        for number, target, anchor in links_of(page):
            if not target.exists():
                yield f"{page.name}:{number}: there is no {target.name}"
            elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
                yield f"{page.name}:{number}: {target.name} has no heading for #{anchor}"
    listed = {index, *(target for _, target, _ in links_of(index))}
    yield from (f"the index lacks {page.name}" for page in pages if page not in listed)


class Links(unittest.TestCase):
    maxDiff = None

    def test_lead_on(self):
        self.assertEqual(list(problems_of(ROOT)), [])

    def test_are_found_when_broken(self):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            (root / "docs").mkdir()
            (root / "README.md").write_text("[a](docs/a.md#wits-run-scene) [c](docs/c.md)\n")
            (root / "docs/README.md").write_text("[a](a.md) `[x](code.md)`\n")
            (root / "docs/a.md").write_text("## `wits run SCENE`\n```\n# Gone\n```\n[b](#gone)\n")
            (root / "docs/b.md").write_text("")
            self.assertEqual(list(problems_of(root)), [
                "README.md:1: there is no c.md",
                "a.md:5: a.md has no heading for #gone",
                "the index lacks b.md",
            ])


if __name__ == "__main__":
    unittest.main()
