#include "recording/replay/compare.hpp"

#include "core/text.hpp"

namespace wits::detail {
namespace {

std::string values_text(const Value& replayed, const Value& recorded) {
  return join("it is ", quote(to_string(replayed)), ", but was ", quote(to_string(recorded)),
              " in the recording");
}

bool cells_differ(Type type, const std::byte* a, const Heap& a_heap, const std::byte* b,
                  const Heap& b_heap) {
  Hasher first;
  Hasher second;
  hash_cell(type, a, a_heap, first);
  hash_cell(type, b, b_heap, second);
  return first.value() != second.value();
}

/// `how` says on which side the act is.
Difference difference_of(const World& world, Act act, std::string_view how) {
  if (act.agent / block_size >= world.blocks.size() ||
      act.agent % block_size >= world.blocks[act.agent / block_size].capacity) {
    return {.message = "an agent of the recording is missing"};
  }
  Difference made{.agent = world.agent_at(act.agent)};
  const auto& actions =
      insides(world.blocks[act.agent / block_size].program->source->actions).definitions();
  const std::uint32_t number = act.what / 4;
  const auto kind = static_cast<Act::Kind>(act.what % 4);
  if (kind == Act::Kind::shared_write && number < world.columns.size()) {
    made.key = world.columns[number].name;
    made.message = join("it wrote the key ", how);
  } else if (kind < Act::Kind::shared_write && number < actions.size()) {
    made.message = join(kind == Act::Kind::start ? "it started " : "it stopped ",
                        quote(actions[number].name), " ", how);
  } else {
    made.message = join("it sent a message, made a noise, spawned or despawned ", how);
  }
  return made;
}

std::optional<Difference> compare_acts(const World& world, std::span<const Act> replayed,
                                       std::span<const Act> recorded) {
  const auto [ours, theirs] = std::ranges::mismatch(replayed, recorded);
  const bool has_ours = ours != replayed.end();
  const bool has_theirs = theirs != recorded.end();
  if (has_ours && has_theirs && ours->agent == theirs->agent && ours->what == theirs->what) {
    return difference_of(world, *ours, "with other values than in the recording");
  }
  if (has_ours && (!has_theirs || std::find(theirs, recorded.end(), *ours) == recorded.end())) {
    return difference_of(world, *ours, "only in the replay");
  }
  return has_theirs ? std::optional(difference_of(world, *theirs, "only in the recording"))
                    : std::nullopt;
}

/// Workers' agents come in any order, so it reads on to find the lowest.
std::optional<Difference> compare_writes(const World& world, ArchiveReader& checks) {
  std::optional<Difference> first;
  while (!checks.at_end()) {
    const std::uint32_t index = checks.word();
    const std::uint32_t mask = checks.word();
    const std::uint32_t slot = index % block_size;
    if (index / block_size >= world.blocks.size() ||
        !test_bit(world.blocks[index / block_size].alive, slot)) {
      return Difference{.agent = {index, 1}, .message = "it lives only in the recording"};
    }
    const Block& block = world.blocks[index / block_size];
    std::uint64_t room = 0;
    each_own_key_in(*block.program, mask, [&](std::uint32_t key) {
      const std::span<const std::byte> ours = checked_bytes(block, slot, key, room);
      const std::span<const std::byte> theirs = checks.raw(ours.size());
      if (!checks.ok() || std::ranges::equal(ours, theirs) ||
          (first && first->agent.index <= index))
        return;
      const KeyInfo& info = block.program->keys[key];
      first = {0, block.agent(slot), info.name,
               uses_heap(info.type) ? "it holds another value than in the recording"
                                    : values_text(read_item(info.type.kind, ours.data()),
                                                  read_item(info.type.kind, theirs.data()))};
    });
  }
  return first;
}

std::optional<Difference> compare_agents(const Block& ours, const Block& theirs,
                                         std::uint32_t slot) {
  const Program& program = *ours.program;
  for (std::uint32_t key = 0; key < program.keys.size(); ++key) {
    const KeySlot& cell = program.slots[key];
    if (cell.scope != Scope::agent) continue;
    const std::byte* const our = ours.record(slot) + cell.offset;
    const std::byte* const their = theirs.record(slot) + cell.offset;
    if (!cells_differ(cell.type, our, ours.heap, their, theirs.heap)) continue;
    return Difference{0, ours.agent(slot), program.keys[key].name,
                      values_text(read_cell(cell.type, our, ours.heap),
                                  read_cell(cell.type, their, theirs.heap))};
  }
  std::array<std::vector<std::byte>, 2> records;
  for (std::size_t side = 0; side < records.size(); ++side) {
    records[side].resize(program.record_size);
    (side == 0 ? ours : theirs).copy_record(slot, records[side].data());
    std::fill_n(records[side].begin(), sizeof(RecordHeader), std::byte{0});
    for (const std::uint32_t key : program.heap_keys) {
      std::fill_n(&records[side][program.slots[key].offset], cell_size(program.slots[key].type),
                  std::byte{0});
    }
  }
  if (records[0] == records[1] && ours.header(slot).draws == theirs.header(slot).draws)
    return std::nullopt;
  return Difference{.agent = ours.agent(slot),
                    .message = "it runs something else than in the recording"};
}

std::optional<Difference> compare_columns(const World& replayed, const World& recorded) {
  for (std::uint32_t number = 0;
       number < std::min(replayed.columns.size(), recorded.columns.size()); ++number) {
    const Column& ours = replayed.columns[number];
    const Column& theirs = recorded.columns[number];
    for (std::uint32_t at = 0;
         at < std::min(ours.instances, theirs.instances) && ours.type == theirs.type; ++at) {
      if (!cells_differ(ours.type, ours.cell(at), replayed.heap, theirs.cell(at), recorded.heap))
        continue;
      const bool has_agent =
          ours.scope == Scope::published && replayed.block_at({at, 1}) != nullptr;
      return Difference{0, has_agent ? replayed.agent_at(at) : Agent(), ours.name,
                        values_text(replayed.read(number, at), recorded.read(number, at))};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Difference> compare_step(const Engine& engine, ArchiveReader& checks,
                                       std::vector<Act>& acts) {
  std::vector<Act> recorded;
  checks.list(recorded);
  if (auto difference = compare_writes(engine.world, checks)) return difference;
  list_acts(engine, acts);
  return compare_acts(engine.world, acts, recorded);
}

Difference compare_worlds(const World& replayed, const World& recorded) {
  for (std::size_t number = 0; number < std::min(replayed.blocks.size(), recorded.blocks.size());
       ++number) {
    const Block& ours = replayed.blocks[number];
    const Block& theirs = recorded.blocks[number];
    for (std::uint32_t slot = 0; slot < std::min(ours.capacity, theirs.capacity); ++slot) {
      if (ours.program != theirs.program || ours.generations[slot] != theirs.generations[slot]) {
        return {.agent = ours.agent(slot),
                .message = "another agent has its place in the recording"};
      }
      if (!test_bit(ours.alive, slot)) continue;
      if (auto difference = compare_agents(ours, theirs, slot)) return *std::move(difference);
    }
  }
  if (auto difference = compare_columns(replayed, recorded)) return *std::move(difference);
  for (std::size_t number = 0;
       number < std::min(replayed.services.size(), recorded.services.size()); ++number) {
    Hasher ours;
    Hasher theirs;
    replayed.services[number]->hash(ours);
    recorded.services[number]->hash(theirs);
    if (ours.value() == theirs.value()) continue;
    return {.message =
                join("the state of ", quote(replayed.services[number].type()->name), " differs")};
  }
  return {.message = "the state's hash differs"};
}

}  // namespace wits::detail
