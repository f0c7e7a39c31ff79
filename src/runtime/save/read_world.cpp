#include "core/text.hpp"
#include "runtime/save/envelope.hpp"
#include "runtime/save/migration.hpp"
#include "runtime/save/saved_columns.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits::detail {
namespace {

/// Stands in for a brain that is gone, so that its blocks keep their numbers.
Brain vacant_brain() { return *BrainBuilder().build(); }

bool has_service(const Program& program, std::string_view name) {
  return std::ranges::count(program.services, name, &ServiceType::name) != 0;
}

class WorldReader {
 public:
  WorldReader(ArchiveReader& in, Engine& engine) : in_(in), engine_(engine), world_(engine.world) {}

  Diagnostics read(const ChooseBrains& choose) {
    read_clock();
    read_stops();
    read_brains();
    if (!in_.ok()) return malformed_save();
    take_brains(choose(saved_, diagnostics_));
    if (!diagnostics_.ok()) return diagnostics_;
    columns_.read(in_, world_, brains_, std::ranges::count(gone_, true) != 0, diagnostics_);
    for (const Brain& brain : brains_) {
      if (in_.ok() && engine_.adopt(insides(brain)) == nullptr) return engine_.faults;
    }
    if (!in_.expect(world_.populations.size() == saved_.size())) return malformed_save();
    read_agents();
    if (!in_.ok()) return malformed_save();
    columns_.fill(
        engine_, [this](const auto&... cell) { return is_published(cell...); }, diagnostics_);
    read_services();
    if (!in_.ok()) return malformed_save();
    settle_edited();
    return diagnostics_;
  }

 private:
  void read_clock() {
    world_.seed = in_.plain<std::uint64_t>();
    world_.tick = in_.signed_number();
    world_.now = in_.signed_number();
    world_.dt = in_.plain<double>();
    world_.next_phase = in_.plain<decltype(world_.next_phase)>();
    in_.list(world_.noises);
    in_.expect(is_moment(world_.tick) && is_moment(world_.now));
  }

  void read_stops() {
    const auto names = std::make_shared<std::deque<std::string>>();
    for (std::uint32_t left = in_.count(sizeof(Ticket)); left != 0; --left) {
      world_.pending_stops.push_back({Instruction::Order::stop, in_.plain<Ticket>(), in_.word(),
                                      names->emplace_back(in_.text())});
    }
    world_.stop_names = names;
  }

  void read_brains() {
    for (std::uint32_t left = in_.count(); left != 0; --left) {
      const std::string_view bytes = in_.text();
      std::optional<Manifest> manifest = read_manifest(bytes);
      if (!in_.expect(manifest.has_value())) return;
      saved_.push_back({bytes, *std::move(manifest), in_.number()});
    }
  }

  void take_brains(std::span<const std::optional<Brain>> chosen) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const Program& program =
          insides(brains_.emplace_back(chosen[i] ? *chosen[i] : vacant_brain()));
      const bool edited = bytes_of(manifest_of(program)) != saved_[i].bytes;
      gone_.push_back(!chosen[i]);
      migrations_.push_back(edited ? std::make_unique<Migration>(saved_[i].manifest, program)
                                   : nullptr);
    }
  }

  void read_agents() {
    for (Population& population : world_.populations) {
      population.lost_at = in_.signed_number();
      in_.list(population.open_blocks);
    }
    const std::uint32_t count = in_.count(sizeof(AgentBits));
    world_.blocks.reserve(count);
    for (std::uint32_t number = 0; number < count && in_.ok(); ++number) {
      const std::uint32_t population = in_.below(world_.populations.size());
      if (!in_.ok()) return;
      world_.populations[population].blocks.push_back(number);
      read_block(world_.blocks.emplace_back(insides(brains_[population]), population,
                                            number * block_size, engine_.options.memory));
    }
    for (const Population& population : world_.populations) {
      std::vector<std::uint32_t> open;
      std::ranges::copy_if(
          population.blocks, std::back_inserter(open),
          [this](std::uint32_t block) { return world_.blocks[block].count < block_size; });
      in_.expect(open.size() == population.open_blocks.size() &&
                 std::ranges::is_permutation(open, population.open_blocks));
    }
  }

  void read_block(Block& block) {
    in_.list(block.generations);
    const std::size_t capacity = block.generations.size();
    if (!in_.expect(capacity % 64 == 0 && capacity <= block_size)) return;
    block.make_room(static_cast<std::uint32_t>(capacity));
    read_tickets(block);
    const std::size_t senses = block.remembering.size();
    in_.list(block.wake_ticks);
    in_.list(block.wake_times);
    block.timed = in_.plain<AgentBits>();
    in_.list(block.remembering);
    Migration* const migration = migrations_[block.population].get();
    if (migration != nullptr) block.remembering.assign(senses, {});
    in_.expect(block.wake_ticks.size() == capacity && block.wake_times.size() == capacity &&
               block.remembering.size() == senses);
    kept_tickets_.assign(block.tickets.size(), false);
    for (std::uint32_t slot = 0; slot < capacity && in_.ok(); ++slot) {
      block.header(slot).generation = block.generations[slot];
      const bool lives = block.generations[slot] % 2 != 0;
      if (!lives || migration != nullptr) clear_bit(block.timed, slot);
      if (!lives) continue;
      arena_.reset();
      agent_.read(in_, saved_[block.population].manifest, arena_);
      if (in_.ok())
        migration == nullptr ? restore_agent(block, slot) : move_agent(block, slot, *migration);
    }
    for (std::uint32_t ticket = 0; ticket < kept_tickets_.size() && migration != nullptr;
         ++ticket) {
      if (block.tickets[ticket].serial != 0 && !kept_tickets_[ticket]) block.close_ticket(ticket);
    }
  }

  void read_tickets(Block& block) {
    in_.list(block.tickets);
    block.free_ticket = in_.below(block.tickets.size() + 1);
    block.last_serial = in_.word();
    for (const TicketSlot& ticket : block.tickets) {
      in_.expect(ticket.serial == 0 ? ticket.link <= block.tickets.size()
                                    : ticket.link < block.capacity);
    }
  }

  /// Into the brain that it was saved with: it even sleeps as it did.
  void restore_agent(Block& block, std::uint32_t slot) {
    const Program& program = *block.program;
    set_bit(block.alive, slot);
    ++block.count;
    ++world_.populations[block.population].count;
    std::ranges::copy(agent_.record, block.record(slot));
    in_.expect(std::ranges::equal(std::as_bytes(std::span(walker_.runs_of(program, agent_.record))),
                                  agent_.runs));
    for (const std::uint32_t key : program.heap_keys) {
      const Cell cell{program.slots[key].type, block.record(slot) + program.slots[key].offset,
                      &block.heap};
      std::fill_n(cell.bytes, cell_size(cell.type), std::byte{0});
      agent_.keys[key].put_into(cell, arena_);
    }
    const RecordHeader& header = block.header(slot);
    in_.expect(header.generation == block.generations[slot] && header.lane <= block.lanes.size());
    if (header.lane == 0 || !in_.ok()) return;
    LaneStore& lane = block.lanes[header.lane - 1];
    if (!in_.expect(header.lane_offset + lane.state_size < block.record_size)) return;
    copy_state(lane.states.data() + slot * lane.state_size, block.record(slot) + header.lane_offset,
               lane.state_size);
    set_bit(lane.members, slot);
  }

  void move_agent(Block& block, std::uint32_t slot, Migration& migration) {
    const auto keep = [&](std::uint32_t ticket) -> std::optional<std::uint32_t> {
      if (ticket >= kept_tickets_.size() || block.tickets[ticket].serial == 0) return std::nullopt;
      kept_tickets_[ticket] = true;
      return ticket;
    };
    engine_.fill_slot(block, slot);
    in_.expect(migration.move(agent_, block, slot, keep, arena_));
    block.rouse(slot, world_.tick);
  }

  /// Whether the value belongs to an agent that still has this published key.
  [[nodiscard]] bool is_published(std::string_view name, std::uint32_t index,
                                  const Value& value) const {
    if (index / block_size >= world_.blocks.size()) return false;
    const Block& block = world_.blocks[index / block_size];
    if (!migrations_[block.population]) return true;
    const std::vector<Manifest::Key>& keys = saved_[block.population].manifest.keys;
    const auto key = std::ranges::find(keys, name, &Manifest::Key::name);
    return test_bit(block.alive, index % block_size) && key != keys.end() &&
           migrations_[block.population]->carries(static_cast<std::uint32_t>(key - keys.begin()),
                                                  value);
  }

  void read_services() {
    std::map<std::string_view, std::span<const std::byte>> states;
    for (std::uint32_t left = in_.count(); left != 0; --left) {
      const std::string_view name = in_.text();
      states.emplace(name, in_.bytes());
    }
    std::vector<std::uint8_t> edited(migrations_.size());
    for (std::size_t i = 0; i < edited.size(); ++i) edited[i] = migrations_[i] ? 1 : 0;
    for (const OwnedService& service : world_.services) {
      const auto state = states.find(service.type()->name);
      if (state == states.end() || !in_.ok()) continue;
      ArchiveReader own(state->second);
      service->load(own, {engine_, edited});
      in_.expect(own.ok());
    }
  }

  /// Tells services of the agents that they gain or lose, and drops those whose brain is gone.
  void settle_edited() {
    for (const Block& block : world_.blocks) {
      if (!migrations_[block.population]) continue;
      const AgentBits alive = block.alive;
      for (const OwnedService& service : world_.services) {
        const std::string_view name = service.type()->name;
        const bool has = has_service(*block.program, name);
        if (has == (std::ranges::count(saved_[block.population].manifest.services, name) != 0))
          continue;
        each_bit(alive, [&](std::uint32_t slot) {
          has ? service->on_spawn(engine_, block.agent(slot))
              : service->on_despawn(engine_, block.agent(slot));
        });
      }
      if (gone_[block.population])
        each_bit(alive, [&](std::uint32_t slot) { engine_.despawn(block.agent(slot)); });
    }
    engine_.commit_host();
    for (std::size_t i = 0; i < saved_.size(); ++i) {
      if (!gone_[i] && migrations_[i] && saved_[i].agents != 0)
        migrations_[i]->report(diagnostics_);
    }
  }

  ArchiveReader& in_;
  Engine& engine_;
  World& world_;
  Diagnostics diagnostics_;
  SavedColumns columns_;
  // By population.
  std::vector<SavedBrain> saved_;
  std::vector<Brain> brains_;
  std::vector<bool> gone_;
  std::vector<std::unique_ptr<Migration>> migrations_;  ///< Null unless the brain was edited.

  Arena arena_;
  SavedAgent agent_;
  AgentWriter walker_;
  std::vector<bool> kept_tickets_;
};

}  // namespace

std::vector<Agent> traced_agents(const World& world) {
  std::vector<Agent> agents;
  for (const Block& block : world.blocks) {
    each_bit(block.traced, [&](std::uint32_t slot) { agents.push_back(block.agent(slot)); });
  }
  return agents;
}

std::unique_ptr<Engine> make_workshop(const Engine& like) {
  RuntimeOptions options = like.options;
  options.threads = 1;
  options.log = nullptr;
  return std::make_unique<Engine>(std::move(options));
}

Result<std::unique_ptr<Engine>> read_world(ArchiveReader& in, const Engine& like,
                                           const ChooseBrains& choose) {
  std::unique_ptr<Engine> workshop = make_workshop(like);
  Diagnostics diagnostics = WorldReader(in, *workshop).read(choose);
  if (!diagnostics.ok()) return diagnostics;
  return {std::move(workshop), std::move(diagnostics)};
}

}  // namespace wits::detail
