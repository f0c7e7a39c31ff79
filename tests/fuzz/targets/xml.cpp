#include "fuzz/target.hpp"

namespace wits::fuzz {

const Registered xml_target({
    .name = "xml",
    .run = [](std::string_view input) { exercise_brain(Bundle(input, "input.xml")); },
    .seeds = [] { return sample_files(".xml"); },
    .pages = {"behaviortree-cpp.md", "expressions.md"},
});

}  // namespace wits::fuzz
