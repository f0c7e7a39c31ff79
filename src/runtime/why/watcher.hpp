#pragma once

#include "runtime/why/diary.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {

/// Keeps a diary of each watched agent.
class Watcher final : public Observer {
 public:
  static constexpr char tag = 0;

  Watcher() : Observer(&tag), reader_(std::pmr::new_delete_resource()) {}

  /// The agent must live.
  void add(Engine& engine, Agent agent);
  void remove(Agent agent);
  [[nodiscard]] bool empty() const { return diaries_.empty(); }
  /// Null unless the agent is watched. What the host wrote since the last step is in it.
  const Diary* diary_of(Engine& engine, Agent agent);

  void begin_step(Engine& engine) override;
  void end_step(Engine& engine) override;
  void choose(const Block& block, AgentBits& chosen) const override;
  void after(Worker& worker, Work work, std::size_t pass) override;
  void begin_tick(Worker& worker) override;
  void on_node(Worker& worker, const TraceEvent& event) override;
  void end_tick(Worker& worker) override;
  void begin_turn(Worker& worker, std::uint32_t node) override;
  void end_turn(Worker& worker, std::uint32_t node) override;
  void after_command(Engine& engine, const Command& command) override;

 private:
  /// Forgets the dead, begins afresh after a restore or a reload, and notes the host's writes.
  void catch_up(Engine& engine);

  std::map<std::uint32_t, Diary> diaries_;  ///< By the agent's index.
  Worker reader_;                           ///< For looking at agents from one thread.
};

/// Points a worker that is not stepping at a living agent.
void visit_agent(Engine& engine, Worker& worker, Agent agent);
/// A diary of a living agent that begins now.
Diary begin_diary(Engine& engine, Worker& worker, Agent agent);

}  // namespace wits::detail
