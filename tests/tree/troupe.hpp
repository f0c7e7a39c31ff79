#pragma once

#include <map>

#include "tree/puppet.hpp"
#include "tree/sketch.hpp"
#include "wits/runtime.hpp"

namespace wits::test {

/// A few agents that run a sketch in a real runtime, with puppets for their actions.
class Troupe {
 public:
  static constexpr std::size_t size = 3;

  Troupe(const BrainSketch& sketch, std::uint64_t seed);
  Troupe(const Troupe&) = delete;
  Troupe& operator=(const Troupe&) = delete;

  /// Steps, and writes each agent's orders into `instructions`.
  void step(double dt);

  BrainBuilder builder;
  Diagnostics problems;
  Runtime runtime;
  std::vector<Key<int>> keys;  ///< By Slot.
  std::vector<Agent> agents;
  std::vector<Puppet> puppets;
  std::array<std::vector<Ticket>, size> tickets;  ///< Of every instruction that was ever started.
  std::array<std::string, size> instructions;

 private:
  void offer_actions(const std::string& suffix);
  Status obey(Context& agent, const Puppet::Move& move);
};

/// Gives the numbers that a troupe's agent draws, one by one.
std::function<double()> random_stream(std::uint64_t seed, std::size_t agent);

}  // namespace wits::test
