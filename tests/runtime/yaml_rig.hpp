#pragma once

#include <gmock/gmock.h>

#include "support/rig.hpp"
#include "wits/load.hpp"

namespace wits::test {

using testing::ElementsAre;
using testing::HasSubstr;

/// A Rig for brains in YAML. The texts leave out `wits: 1`, so their first line is line 2.
class YamlRig : public Rig {
 public:
  using Rig::Rig;

  [[nodiscard]] Result<Brain> try_load(const std::string& text) const {
    return load_brain("t.yaml", builder.actions,
                      [&](const std::string&) { return Result<std::string>("wits: 1\n" + text); });
  }
  [[nodiscard]] Brain load(const std::string& text) const { return built(try_load(text)); }
  Agent spawn(const std::string& text) { return runtime.spawn(load(text)); }

  std::vector<Agent> spawn(const Brain& brain, std::size_t count) {
    std::vector<Agent> agents(count);
    for (Agent& agent : agents) agent = runtime.spawn(brain);
    return agents;
  }

  /// The last step's instructions, like `-walk +run(2)`.
  [[nodiscard]] std::string orders() const {
    std::string text;
    for (const Instruction& order : runtime.instructions()) {
      text.append(text.empty() ? "" : " ")
          .append(order.order == Instruction::Order::start ? "+" : "-")
          .append(order.name);
      for (const Value& argument : order.arguments) text += "(" + to_string(argument) + ")";
    }
    return text;
  }
};

class RuntimeTest : public testing::Test, public YamlRig {
 public:
  Actions& actions = builder.actions;
};

}  // namespace wits::test
