#include "recording/replay/inputs.hpp"

#include "recording/replay/recorded_brains.hpp"

namespace wits::detail {
namespace {

Key<> key_at(const Program& program, std::uint32_t index) {
  return index < program.keys.size() ? Key<>(program.key_ref(index, Kind::any)) : Key<>();
}

class InputPlayer {
 public:
  InputPlayer(std::span<const std::byte> bytes, std::span<const Placement> placed, const Reel& reel,
              Runtime& runtime)
      : in_(bytes),
        placed_(placed),
        reel_(reel),
        runtime_(runtime),
        world_(insides(runtime).world) {}

  bool play() {
    while (!in_.at_end()) {
      arena_.reset();
      const auto verb = in_.plain<std::uint8_t>();
      if (verb == static_cast<std::uint8_t>(BulkVerb::set)) {
        set_in_bulk();
      } else if (verb == static_cast<std::uint8_t>(BulkVerb::place)) {
        const std::uint32_t count = in_.below(placed_.size() + 1);
        runtime_.place(std::exchange(placed_, placed_.subspan(count)).first(count));
      } else {
        play(static_cast<Input::Verb>(verb));
      }
    }
    return in_.ok();
  }

 private:
  using Verb = Input::Verb;

  void play(Verb verb) {
    if (verb == Verb::spawn || verb == Verb::set_shared) return play_for_brain(verb);
    if (verb == Verb::noise) return void(runtime_.make_noise(in_.plain<Noise>()));
    if (verb == Verb::complete) {
      const auto ticket = in_.plain<Ticket>();
      return void(runtime_.complete(ticket, static_cast<Status>(in_.below(4))));
    }
    Input input{verb};
    if (verb == Verb::send || verb == Verb::broadcast) {
      input.event = in_.plain<Symbol>();
      input.from = in_.agent();
    }
    input.agent = in_.agent();
    input.number = in_.word();
    input.value = in_.value(arena_);
    if (in_.ok()) play(input);
  }

  void play(const Input& input) {
    switch (input.verb) {
      case Verb::despawn: return void(runtime_.despawn(input.agent));
      case Verb::interval: return void(runtime_.set_interval(input.agent, input.number));
      case Verb::set: return set(input.agent, input.number, input.value);
      case Verb::send:
        return void(runtime_.send(input.agent, input.event, input.value, input.from));
      case Verb::broadcast: return void(runtime_.broadcast(input.event, input.value));
      case Verb::service:
        if (input.number < world_.services.size()) {
          ArchiveReader change(input.value.bytes());
          world_.services[input.number]->replay_input(change, insides(runtime_));
          in_.expect(change.ok());
        }
        return;
      default: return in_.fail();
    }
  }

  void play_for_brain(Verb verb) {
    const std::uint32_t number = in_.below(reel_.brains.size());
    const std::uint32_t key = in_.word();
    if (!in_.ok()) return;
    const Result<Brain>& brain = recorded_brain(reel_, number);
    if (!in_.expect(static_cast<bool>(brain))) return;
    if (verb == Verb::spawn) return void(runtime_.spawn(*brain));
    const Group group{in_.word()};
    runtime_.set(group, key_at(insides(*brain), key), in_.value(arena_));
  }

  void set(Agent agent, std::uint32_t key, const Value& value) {
    if (const Block* const block = world_.block_of(agent))
      runtime_.set(agent, key_at(*block->program, key), value);
  }

  void set_in_bulk() {
    const std::uint32_t population = in_.below(world_.populations.size());
    const auto kind = in_.plain<Kind>();
    std::vector<std::uint32_t> keys;
    std::vector<Agent> agents;
    in_.list(keys);
    in_.list(agents);
    const std::size_t size = item_size(kind);
    const std::span<const std::byte> rows = in_.raw(agents.size() * keys.size() * size);
    if (!in_.expect(size != 0)) return;
    const Program& program = world_.populations[population].program();
    for (std::size_t k = 0; k < keys.size(); ++k) {
      if (!in_.expect(keys[k] < program.slots.size() && program.slots[keys[k]].type == kind &&
                      program.slots[keys[k]].scope == Scope::agent)) {
        return;
      }
      for (std::size_t i = 0; i < agents.size(); ++i) {
        set_plainly(agents[i], program, program.slots[keys[k]],
                    rows.subspan((i * keys.size() + k) * size, size));
      }
    }
  }

  /// Bit for bit, as the host's own write was.
  void set_plainly(Agent agent, const Program& program, const KeySlot& key,
                   std::span<const std::byte> value) {
    Block* const block = world_.block_of(agent);
    if (block == nullptr || block->program != &program) return;
    const std::span cell(block->record(agent.index % block_size) + key.offset, value.size());
    if (std::ranges::equal(cell, value)) return;
    std::ranges::copy(value, cell.begin());
    block->note_change(agent.index % block_size, key.bit, world_.tick);
  }

  ArchiveReader in_;
  std::span<const Placement> placed_;
  const Reel& reel_;
  Runtime& runtime_;
  World& world_;
  Arena arena_;
};

}  // namespace

bool replay_inputs(std::span<const std::byte> bytes, std::span<const Placement> placed,
                   const Reel& reel, Runtime& runtime) {
  return InputPlayer(bytes, placed, reel, runtime).play();
}

}  // namespace wits::detail
