#pragma once

#include "agents.hpp"
#include "runtime/compiler.hpp"

namespace wits::studio {

/// A user's condition, compiled for one brain. It has no effects and calls nothing of the host's.
class Probe {
 public:
  static Result<Probe> compile(const Brain& brain, const std::string& text);

  /// Calls `visit(agent, holds)` for the population's agents, or for the one with this index.
  /// It does not hold where it has a fault.
  void test(const Runtime& runtime, const detail::Population& population,
            std::optional<std::uint32_t> only, const std::function<void(Agent, bool)>& visit) const;
  /// Whether it is the same for all agents.
  [[nodiscard]] bool is_global() const { return is_global_; }

 private:
  std::shared_ptr<detail::Program> twin_;
  const detail::Expression* condition_ = nullptr;
  bool is_global_ = true;
};

/// One condition for all the brains of a runtime in which it makes sense.
class Probes {
 public:
  explicit Probes(std::string text) : text_(std::move(text)) {}

  /// Compiles it for brains that are new. False if it fits none.
  bool renew(const Runtime& runtime);
  /// What is wrong with it in the brain that has the most agents; empty if it fits any.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// After `renew`.
  [[nodiscard]] std::vector<std::pair<const detail::Population*, const Probe*>> of(
      const Runtime& runtime) const;

 private:
  std::string text_;
  std::vector<std::pair<Brain, Result<Probe>>> compiled_;  ///< By population.
  std::string error_;
};

/// A constant's value, or a key's first one; 0 for any other expression.
double usual_number(const Brain& brain, const std::string& text);

/// The first error's cause and hint, on one line.
std::string complaint(const Diagnostics& problems);

}  // namespace wits::studio
