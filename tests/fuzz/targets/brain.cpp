#include "fuzz/target.hpp"

namespace wits::fuzz {

const Registered brain_target({
    .name = "brain",
    .run = [](std::string_view input) { exercise_brain(Bundle(input, "input.yaml")); },
    .seeds = [] { return sample_files(".brain.yaml") + manual_blocks("yaml"); },
    .pages = {"brains.md", "expressions.md", "needs.md", "planning.md", "states.md", "trees.md",
              "utility.md"},
});

}  // namespace wits::fuzz
