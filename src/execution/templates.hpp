#pragma once

#include "formats/ajan/translator.hpp"
#include "rdf/ajan/roster.hpp"

namespace wits::execution {

/// A brain whose root is an `ajan_agent`.
struct Model {
  std::string name;
  std::string label;
  Brain brain;
  bool loops = false;  ///< Whether its main behaviour starts again.
  ajan::Origins origins;
  std::uint32_t shared_store_bits = 0;  ///< In masks of keys.

  [[nodiscard]] const ajan::Roster& roster() const {
    return *ajan::Roster::find(detail::insides(brain));
  }
  [[nodiscard]] std::vector<std::string> capabilities() const;
};

/// An AJAN template with an unsupported node is left out with a warning, unless none would remain.
Result<std::vector<Model>> read_models(const std::vector<File>& files, const Actions& actions);

}  // namespace wits::execution
