#include "utility/objects.hpp"

#include "core/text.hpp"
#include "runtime/engine.hpp"
#include "utility/kinds.hpp"
#include "utility/settings.hpp"
#include "wits/utility.hpp"

namespace wits::utility {

using namespace detail;

namespace {

std::uint32_t publish(Compiler& compiler, std::string name, Kind kind, const Location& where) {
  return compiler.keys.declare({std::move(name), kind, Scope::published, {}, where});
}

void declare_object(Compiler& compiler, const Node& node) {
  if (is_declared_twice(compiler, node)) return;
  compiler.program.tags.push_back(object_tag);
  const ObjectKeys declared(compiler, node.where);
  for (const Node& gain : node.children) declare_gain(compiler, gain.target.text, gain.where);
}

void install_object(Compiler& compiler, std::span<const Node* const> nodes) {
  const Compiler::Visit visit(compiler, *nodes.front());
  if (!visit.bound) return;
  compiler.service<Claims>();
  const auto start_at = [&](std::uint32_t key, double value) {
    if (key == no_key) return;
    KeyInfo& info = compiler.program.keys[key];
    info.initial = number_as(info.type.kind, value).value_or(Value());
  };
  const Bound& bound = *visit.bound;
  const ObjectKeys keys(compiler, bound.node.where);
  start_at(keys.price, constant_of(compiler, bound, "price", 0, 1e9));
  start_at(keys.duration, constant_of(compiler, bound, "duration", 0, 1e9));
  start_at(keys.capacity, constant_of(compiler, bound, "capacity", 0, 1e6, Kind::int32));
  for (const Node& gain : bound.node.children) {
    const Compiler::Visit part(compiler, gain);
    if (gain.kind != &gain_kind()) {
      compiler.error(gain.where, "an advertisement holds only gains");
    } else if (part.bound) {
      start_at(declare_gain(compiler, gain.target.text, gain.where),
               constant_of(compiler, *part.bound, "gain", -1e9, 1e9));
    }
  }
}

/// Adds the agent to the users of each object that its record says it holds.
void count_as_user(Engine& engine, const Block& block, std::uint32_t slot) {
  const Program& program = *block.program;
  for (const Lasting& room : program.lasting) {
    if (room.label != Claims::held_label) continue;
    const auto object = load<Agent>(block.record(slot) + room.offset);
    if (engine.world.block_of(object) == nullptr) continue;
    const std::uint32_t users = program.slots[program.find_key("users")].offset;
    engine.edit_shared(engine.world.populations[block.population].columns[users], object.index,
                       {Edit::Operation::add, 1});
  }
}

}  // namespace

ObjectKeys::ObjectKeys(Compiler& compiler, const Location& where) {
  compiler.keys.embody(where);
  price = publish(compiler, "price", Kind::float32, where);
  duration = publish(compiler, "duration", Kind::float32, where);
  capacity = publish(compiler, "capacity", Kind::int32, where);
  users = publish(compiler, "users", Kind::int32, where);
}

std::uint32_t declare_gain(Compiler& compiler, std::string_view motive, const Location& where) {
  return publish(compiler, join(motive, "_gain"), Kind::float32, where);
}

void Claims::load(ArchiveReader& /*in*/, const Loading& loading) {
  World& world = loading.engine.world;
  const auto users = std::ranges::find(world.columns, "users", &Column::name);
  if (users == world.columns.end() || std::ranges::count(loading.edited, 1) == 0) return;
  std::fill_n(users->cells.data(), users->cells.size(), std::byte{0});
  for (const Block& block : world.blocks) {
    each_bit(block.alive, [&](std::uint32_t slot) { count_as_user(loading.engine, block, slot); });
  }
}

void Claims::load_agent(ArchiveReader& /*in*/, Engine& engine, Agent agent) {
  Block& block = *engine.world.block_of(agent);
  const std::uint32_t slot = agent.index % block_size;
  // Nobody holds an object under its new handle.
  if (std::ranges::count(block.program->tags, object_tag) != 0) {
    engine.edit(block, slot, block.program->find_key("users"), {.value = 0});
  }
  count_as_user(engine, block, slot);
}

void Claims::commit(Engine& engine, Agent from, std::span<const std::byte> posted) {
  settle(engine, from, detail::load<Request>(posted.data()));
}

void Claims::settle(Engine& engine, Agent from, const Request& request) {
  World& world = engine.world;
  Block* const block = world.block_of(from);
  if (block == nullptr) return;
  const auto& columns = world.populations[block->population].columns;
  const auto count = [&](Agent object, Edit::Operation change) {
    engine.edit_shared(columns[request.users], object.index, {change, 1});
  };
  std::byte* const held = block->record(from.index % block_size) + request.held;
  if (world.block_of(detail::load<Agent>(held)) != nullptr) {
    count(detail::load<Agent>(held), Edit::Operation::subtract);
  }
  const Agent object = request.object;
  const bool granted = world.block_of(object) != nullptr &&
                       world.read(columns[request.users], object.index).number() <
                           world.read(columns[request.capacity], object.index).number();
  if (granted) count(object, Edit::Operation::add);
  store(held, granted ? object : Agent());
}

Diagnostics check_gains(std::span<const Brain> brains) {
  const auto each_node = [&](const NodeKind& kind, auto visit) {
    for (const Brain& brain : brains) {
      for (const NodeInfo& node : brain.nodes()) {
        if (node.kind == kind.name) visit(node);
      }
    }
  };
  std::vector<std::string_view> motives;
  each_node(motive_kind(), [&](const NodeInfo& motive) { motives.emplace_back(motive.target); });
  Diagnostics problems;
  each_node(gain_kind(), [&](const NodeInfo& gain) {
    if (motives.empty() || problems.full() || std::ranges::count(motives, gain.target) != 0) return;
    problems.error(gain.where, "no brain has the motive " + quote(gain.target),
                   did_you_mean(gain.target, motives));
  });
  return problems;
}

const NodeKind& advertises_kind() {
  static const NodeKind kind{.name = "advertises",
                             .max_children = many_children,
                             .parameters = {{"price", Kind::float32, "0"},
                                            {"duration", Kind::float32, "0"},
                                            {"capacity", Kind::int32, "1"}},
                             .declare = declare_object,
                             .install = install_object};
  return kind;
}

const NodeKind& gain_kind() {
  static const NodeKind kind{.name = "gain", .parameters = {{"gain", Kind::float32}}};
  return kind;
}

}  // namespace wits::utility
