"""Checks the examples and the manual against the JSON Schemas of brains and scenarios."""

import json
import pathlib
import re
import unittest

import jsonschema
import yaml

ROOT = pathlib.Path(__file__).resolve().parents[2]


def load(text):
    """Editors read YAML 1.2, in which the key `on` is a word; PyYAML would make it True."""
    return yaml.safe_load(re.sub(r"(?<![\w'\"])on:", '"on":', text))


def problems(kind, text):
    schema = json.loads((ROOT / "schemas" / f"{kind}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(load(text))]


def documents():
    patterns = {"brain": "*.brain.yaml", "scenario": "*.test.yaml", "scene": "scene.yaml"}
    for kind, pattern in patterns.items():
        for path in sorted(ROOT.glob(f"examples/**/{pattern}")):
            yield kind, path.name, path.read_text()
    for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")]):
        fenced = r"^```yaml ?(.*)\n((?:#.*\n)?wits: 1(?s:.*?))^```"
        for word, text in re.findall(fenced, page.read_text(), re.M):
            yield word if word in patterns else "brain", page.name, text


def words_of(schema):
    """The fields and the choices that a schema offers, but for AJAN's inner nodes and for types."""
    if isinstance(schema, list):
        for part in schema:
            yield from words_of(part)
    elif isinstance(schema, dict):
        for key, part in schema.items():
            if key == "enum":
                yield from (word for word in map(str, part) if "<" not in word)
            elif key == "properties":
                yield from part
                yield from words_of([part[name] for name in part if not name.startswith("ajan_")])
            else:
                yield from words_of(part)


class Schemas(unittest.TestCase):
    def test_accept_every_example(self):
        found = list(documents())
        self.assertEqual({kind for kind, _, _ in found}, {"brain", "scenario", "scene"})
        for kind, name, text in found:
            with self.subTest(name):
                self.assertEqual(problems(kind, text), [])

    def test_offer_nothing_that_the_manual_lacks(self):
        pages = {
            "brain": "brains expressions samples trees states utility needs planning jobs rules"
            " beliefs ajan",
            "scene": "stage playing needs",
            "scenario": "testing",
        }
        for kind, names in pages.items():
            text = "".join((ROOT / "docs" / f"{name}.md").read_text() for name in names.split())
            known = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))
            schema = json.loads((ROOT / "schemas" / f"{kind}.schema.json").read_text())
            with self.subTest(kind):
                self.assertEqual(set(words_of(schema)) - known, set())

    def test_refuse_mistakes(self):
        for kind, text in (
            ("brain", "{wits: 2}"),
            ("brain", "{wits: 1, behaviours: {}}"),
            ("brain", "{wits: 1, blackboard: {a: {type: flaot}}}"),
            ("brain", "{wits: 1, senses: {sight: {vision: {rnage: 3}}}}"),
            ("brain", "{wits: 1, behaviors: {main: {sequence: [{wait: {long: 1}}]}}}"),
            ("brain", "{wits: 1, behaviors: {main: {states: {a: {transitions: [{if: x}]}}}}}"),
            ("scenario", "{wits: 1, brain: a, tests: [{steps: [{run: soon}]}]}"),
            ("scenario", "{wits: 1, brain: a, tests: [{steps: [{expect: {nevr: a}}]}]}"),
            ("scene", "{wits: 1, map: {size: [9]}}"),
            ("scene", "{wits: 1, map: {size: [9, 9]}, populations: {cat: {count: 1}}}"),
            ("scene", "{wits: 1, map: {size: [9, 9]}, objects: {box: {radus: 1}}}"),
            ("scene", "{wits: 1, map: {size: [9, 9]}, actions: {nap: {do: sleep}}}"),
            ("scene", "{wits: 1, map: {size: [9, 9]}, commands: {a: {parameters: {b: text}}}}"),
            ("scene", "{wits: 1, map: {size: [9, 9]}, timeline: [{time: 1}]}"),
        ):
            with self.subTest(text):
                self.assertNotEqual(problems(kind, text), [])


if __name__ == "__main__":
    unittest.main()
