#pragma once

#include "runtime/compiler.hpp"
#include "runtime/roll.hpp"
#include "runtime/senses/perception.hpp"

namespace wits::detail {

/// What vision and hearing share: their settings and their fading memory.
class Sense : public Pass {
 public:
  Sense(Compiler& compiler, const Bound& bound);

  /// For NodeKind::declare.
  static void declare(Compiler& compiler, const Node& node);
  /// For NodeKind::install.
  template <class Installed>
  static void install(Compiler& compiler, std::span<const Node* const> nodes) {
    for (const Node* node : nodes) {
      const Compiler::Visit visit(compiler, *node);
      if (visit.bound)
        compiler.program.passes.push_back(std::make_unique<Installed>(compiler, *visit.bound));
    }
  }

  /// An agent may write its own memory in its tick, which must then fade like any other.
  void prepare(Worker& worker, std::span<const std::uint16_t> slots) const override {
    for (const std::uint32_t slot : slots) set_bit(worker.block->remembering[number_], slot);
  }

 protected:
  enum Part : std::uint8_t { sensed, strength, target, position, count };

  /// `usual` gets the value that a new agent has, if that is known.
  static NumberInput setting(Compiler& compiler, const Text& text, float* usual = nullptr);

  /// Those of `agents` that may be within range of a field's points, if that is `scale` times
  /// theirs.
  [[nodiscard]] AgentBits in_range(const Worker& worker, const AgentBits& agents,
                                   const Perception::Field& field, float scale) const;

  /// Points the worker at each of `agents` that is `near` something or remembers something, and
  /// calls `visit(is_near)`. The records of all others, who are most, are never touched.
  template <class Visit>
  void each_concerned(Worker& worker, const AgentBits& agents, const AgentBits& near,
                      Visit visit) const {
    Block& block = *worker.block;
    AgentBits& remembering = block.remembering[number_];
    AgentBits concerned;
    for (std::size_t word = 0; word < agents.size(); ++word) {
      concerned[word] = (near[word] | remembering[word]) & agents[word];
      remembering[word] &= ~agents[word];
    }
    const Roll roll(concerned);
    const std::span<const std::uint16_t> slots = roll.slots();
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < slots.size() + ahead; ++i) {
      if (i < slots.size()) {
        __builtin_prefetch(block.record(slots[i]));
        __builtin_prefetch(block.record(slots[i]) + keys_[sensed].offset);
        __builtin_prefetch(block.record(slots[i]) + keys_[count].offset);
      }
      if (i < ahead) continue;
      worker.point_at(slots[i - ahead]);
      visit(test_bit(near, worker.slot()));
      if (!is_blank(worker)) set_bit(remembering, worker.slot());
    }
  }

  [[nodiscard]] bool is_blank(const Worker& worker) const {
    return get<int>(worker, count) == 0 && get<float>(worker, strength) == 0 &&
           !get<bool>(worker, sensed);
  }

  template <class T>
  [[nodiscard]] T get(const Worker& worker, Part part) const {
    return load<T>(worker.record + keys_[part].offset);
  }

  template <class T>
  void put(Worker& worker, Part part, const T& value) const {
    if (exchange(worker.record + keys_[part].offset, value)) {
      worker.block->note_change(worker.slot(), keys_[part].bit, worker.tick);
    }
  }

  /// The memory's strength after `seconds` more of fading.
  float faded(Worker& worker, double seconds) const {
    const auto before = get<float>(worker, strength);
    if (before == 0) return 0;
    const double fade = fade_(worker);
    return fade > 0 ? static_cast<float>(std::max(0.0, before - seconds / fade)) : 0;
  }

  float usual_range_ = 16;
  std::uint32_t service_;
  std::vector<Symbol> of_;
  NumberInput range_;
  NumberInput fade_;

 private:
  std::size_t number_;  ///< Its place in Program::passes.
  std::array<KeySlot, 5> keys_{};
};

Node sense_node(const NodeKind& kind, Text name, std::vector<Text> settings);

}  // namespace wits::detail
