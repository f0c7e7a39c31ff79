#pragma once

#include <gmock/gmock.h>

#include "support/documents.hpp"
#include "support/rig.hpp"
#include "wits/load.hpp"
#include "wits/why.hpp"

namespace wits::test {

/// One agent of a brain in YAML, whose first line is line 1 of `brain.yaml`.
class Subject : public Rig {
 public:
  explicit Subject(const std::string& yaml, bool watched = true) { begin(yaml, watched); }
  Subject() = default;

  Brain brain_of(const std::string& yaml) {
    const std::string file = yaml.substr(yaml.starts_with('\n') ? 1 : 0) + "\nwits: 1\n";
    return built(load_brain("brain.yaml", builder.actions, reader_of({{"brain.yaml", file}})));
  }
  void begin(const std::string& yaml, bool watched = true) {
    agent = runtime.spawn(brain_of(yaml));
    if (watched) watch(runtime, agent);
  }

  using Rig::set;
  void set(std::string_view name, const Value& value) { set(agent, name, value); }

  /// The text, with each run of spaces as one.
  static std::string told(const Result<Explanation>& explanation) {
    std::string text = explanation ? to_string(*explanation) : to_string(explanation.diagnostics());
    const auto are_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
    text.erase(std::unique(text.begin(), text.end(), are_spaces), text.end());
    return text;
  }
  [[nodiscard]] std::string why() const { return told(wits::why(runtime, agent)); }
  [[nodiscard]] std::string why_not(std::string_view name) const {
    return told(wits::why_not(runtime, agent, name));
  }

  Agent agent;
};

/// Matches a text that has all these parts.
template <class... Parts>
auto says(const Parts&... parts) {
  return testing::AllOf(testing::HasSubstr(parts)...);
}

}  // namespace wits::test
