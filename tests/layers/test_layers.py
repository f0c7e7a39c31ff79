"""The layer check passes on the project, and finds each kind of fault."""

import unittest

import layers

HEADERS = (
    "include/wits/runtime.hpp", "include/wits/tree.hpp", "include/wits/load.hpp",
    "src/core/text.hpp", "src/runtime/engine.hpp", "src/tree/kinds.hpp", "src/capi/handles.hpp",
    "stage/play/stage.hpp", "tools/insight/json.hpp",
)


def problems(path, included):
    files = {**dict.fromkeys(HEADERS, ""), path: f"// A file.\n#include {included}\n"}
    return "\n".join(layers.problems_of(files))


class Layers(unittest.TestCase):
    def test_the_project_keeps_them(self):
        self.assertEqual(layers.main(), 0)

    def test_allows_what_lies_above(self):
        for path, included in (
            ("src/tree/a.cpp", '"runtime/engine.hpp"'),
            ("src/tree/a.cpp", '"wits/tree.hpp"'),
            ("src/utility/a.cpp", "<hwy/highway.h>"),
            ("src/formats/a.cpp", '"tree/kinds.hpp"'),
            ("src/capi/a.cpp", '"wits/load.hpp"'),
            ("bindings/python/a.cpp", '"stage/play/stage.hpp"'),
        ):
            with self.subTest(path + included):
                self.assertEqual(problems(path, included), "")

    def test_finds_each_fault(self):
        for path, included, words in (
            ("src/core/a.cpp", '"runtime/engine.hpp"', "a.cpp:2: runtime/engine.hpp: src/runtime"),
            ("src/core/a.cpp", '"../runtime/engine.hpp"', "lies below"),
            ("src/runtime/a.cpp", "<wits/tree.hpp>", "src/tree lies below"),
            ("src/utility/a.cpp", '"tree/kinds.hpp"', "must stay apart"),
            ("src/planner/a.cpp", '"wits/tree.hpp"', "must stay apart"),
            ("src/capi/a.cpp", '"insight/json.hpp"', "tools lies below"),
            ("include/wits/load.hpp", '"core/text.hpp"', "only public ones"),
            ("examples/a/main.cpp", '"core/text.hpp"', "only public headers"),
            ("src/runtime/a.cpp", "<fmt/core.h>", "no library"),
            ("src/tree/a.cpp", "<hwy/highway.h>", "no library"),
            ("src/new/a.cpp", "<vector>", "no layer"),
        ):
            with self.subTest(path + included):
                self.assertIn(words, problems(path, included))


if __name__ == "__main__":
    unittest.main()
