#pragma once

#include "probe.hpp"
#include "runtime/why/observer.hpp"

namespace wits::studio {

inline constexpr std::size_t max_breakpoints = 64;

/// It has either a brain and a node, or a condition.
struct Breakpoint {
  std::string brain;
  std::optional<std::uint32_t> node;
  std::optional<std::string> when;
  std::optional<std::uint32_t> agent;
  std::string error;
};

struct Stop {
  std::size_t breakpoint = 0;
  std::optional<std::uint32_t> agent;
};

/// It is among a runtime's observers for as long as there are any.
class Breakpoints final : public detail::Observer {
 public:
  static constexpr char tag = 0;

  /// A condition that holds now has not turned true.
  Breakpoints(const Runtime& runtime, const std::vector<Breakpoint>& wanted);

  /// Between steps: the first that the last one hit, for the agent of the lowest index.
  std::optional<Stop> check(const Runtime& runtime);
  /// With what is wrong with each, as of the last `check`.
  [[nodiscard]] std::vector<Breakpoint> list() const;

  void begin_step(detail::Engine& engine) override;
  void choose(const detail::Block& block, detail::AgentBits& chosen) const override;
  void begin_tick(detail::Worker& worker) override;
  void on_node(detail::Worker& worker, const TraceEvent& event) override;
  void end_tick(detail::Worker& worker) override;

 private:
  struct Trap {
    [[nodiscard]] bool is_for(const detail::Program& program) const;
    std::optional<Stop> check_condition(const Runtime& runtime);

    Breakpoint breakpoint;
    std::optional<Probes> probes;
    std::vector<std::uint32_t> holding;  ///< By index, the generation for which it held, or 0.
    bool held_for_all = false;
  };
  /// One thread steps a block.
  struct BlockNotes {
    std::vector<bool> running;  ///< Of the agent that is being ticked; else empty.
    std::optional<Stop> hit;
  };

  std::vector<Trap> traps_;
  std::vector<BlockNotes> notes_;
};

}  // namespace wits::studio
