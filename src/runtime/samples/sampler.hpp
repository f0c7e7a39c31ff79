#pragma once

#include "runtime/compiler.hpp"

namespace wits::detail {

/// The wall time that a step may spend on samples in real-time mode. It shrinks quickly while
/// frames take longer than they used to, and grows back slowly.
class SamplingAllowance {
 public:
  void note_frame(double seconds);
  /// Its part of the most that the host allows, from 1/16 to 1.
  [[nodiscard]] double share() const { return share_; }

 private:
  double usual_frame_ = 0;
  double share_ = 1;
};

/// Takes samples for agents before they decide. When a step's samples would pass its budget, agents
/// take turns. A new agent never waits for its first.
class Sampler : public Pass {
 public:
  Sampler(Compiler& compiler, std::uint32_t every);

  void sense(Worker& worker) const final;

 protected:
  /// With the worker at an agent. Gives how many values it took.
  virtual std::size_t sample(Worker& worker) const = 0;

 private:
  std::uint32_t service_;
  std::uint32_t every_;
  std::uint32_t has_sampled_;  ///< Where in the record that flag lies.
};

/// A faculty whose key, named by Node::target, aggregates the samples of an expression.
const NodeKind& sample_kind();

}  // namespace wits::detail
