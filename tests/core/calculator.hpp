#pragma once

#include "support/rig.hpp"
#include "wits/tree.hpp"

namespace wits::test {

/// Evaluates expressions on a fresh agent with a key of each type.
class Calculator {
 public:
  Calculator() {
    const auto declare = [this](const char* name, const char* type, const char* initial) {
      keys_.push_back({name, Scope::agent, parse_type(type), initial});
    };
    declare("yes", "bool", "true");
    declare("n", "int", "7");
    declare("zero", "int", "0");
    declare("big", "int", "2147483647");
    declare("f", "float", "0.5");
    declare("d", "double", "0.1");
    declare("v", "vec3", "[3, 0, 4]");
    declare("s", "string", "'ab'");
    declare("mood", "symbol", "calm");
    declare("e", "entity", "none");
    declare("l", "list<int>", "[5, 6, 7]");
    declare("words", "list<string>", "['a', 'bc']");
    declare("g", "grid<int>", "[[1, 2, 3], [4, 5, 6]]");
    declare("my-key", "int", "9");
    declare("größe", "int", "2");
    keys_.push_back({"x", Scope::agent, Kind::any});
    keys_.push_back({"position", Scope::published, Kind::vec3, "[0, 2, 0]"});
  }

  /// The value as text; or `error` for a problem at load or `fault` for one in the step, then its
  /// column and message.
  [[nodiscard]] std::string operator()(const std::string& expression) const {
    Rig rig;
    BrainBuilder& builder = rig.builder;
    builder.keys = keys_;
    builder.actions.constant("ANSWER", 42);
    builder.actions.function("twice", [](double number) { return 2 * number; });
    builder.actions.function("shout",
                             [](const std::string& text) { return text + " and much more!"; });
    const Result<Brain> brain =
        builder.behavior("main", action("say", {{expression, {nullptr, 1, 1}}})).build();
    if (!brain) return "error" + to_string(brain.diagnostics()[0]).substr(3);
    rig.runtime.spawn(*brain);
    rig.runtime.step(0.25);
    const Diagnostics& faults = rig.runtime.faults();
    return faults.empty() ? rig.notes() : "fault" + to_string(faults[0]).substr(3);
  }

 private:
  std::vector<KeyDeclaration> keys_;
};

}  // namespace wits::test
