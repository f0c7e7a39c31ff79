#include "runtime/save/saved_columns.hpp"

#include "core/text.hpp"
#include "runtime/population.hpp"

namespace wits::detail {
namespace {

const KeyInfo* first_declaration(std::span<const Brain> brains, std::string_view name) {
  for (const Brain& brain : brains) {
    const std::uint32_t key = insides(brain).find_key(name);
    if (key != no_key && brain.keys()[key].scope != Scope::agent) return &brain.keys()[key];
  }
  return nullptr;
}

using PlainCell = std::array<std::byte, sizeof(Vec3)>;

/// Copies what was saved of the cell into `room`, which holds zeros.
const std::byte* cell_in(std::span<const std::span<const std::byte>> blocks, std::uint32_t instance,
                         std::size_t size, PlainCell& room) {
  const std::span<const std::byte> cells = blocks[instance / block_size];
  const auto rest = cells.subspan(std::min(instance % block_size * size, cells.size()));
  std::ranges::copy(rest.first(std::min(size, rest.size())), room.begin());
  return room.data();
}

}  // namespace

void SavedColumns::read(ArchiveReader& in, World& world, std::span<const Brain> brains,
                        bool keeps_all, Diagnostics& diagnostics) {
  for (std::uint32_t left = in.count(); left != 0 && in.ok(); --left) {
    KeyInfo key{std::string(in.text()), in.type(), static_cast<Scope>(in.below(4)),
                in.value(arena_)};
    // Each block takes more than its AgentBits, further on.
    const std::size_t most = in.rest().size() / sizeof(AgentBits) * block_size;
    const bool is_sparse = key.scope == Scope::published && !uses_heap(key.type);
    Saved saved{key.type, key.scope, is_sparse ? in.below(most + 1) : in.count(2)};
    in.expect(key.scope != Scope::agent && key.type.kind != Kind::none &&
              std::ranges::count(world.columns, key.name, &Column::name) == 0);
    while (!uses_heap(key.type) && saved.plain.size() * block_size < saved.instances && in.ok())
      saved.plain.push_back(in.bytes());
    for (std::uint32_t i = 0; i < saved.instances && uses_heap(key.type) && in.ok(); ++i) {
      saved.cells.push_back(SavedCell::read(in, key.type, arena_));
    }
    std::vector<std::int64_t> seen_at;
    in.list(seen_at);
    const std::int64_t last_seen_at = in.signed_number();
    in.expect(seen_at.size() == (saved.scope == Scope::published ? 0 : saved.instances));
    const KeyInfo* const declared = first_declaration(brains, key.name);
    if (declared == nullptr && !keeps_all) {
      diagnostics.warning({}, join("no brain has the shared key ", quote(key.name),
                                   " now, so its values are dropped"));
      continue;
    }
    if (declared != nullptr) key = *declared;
    saved.declared_at = key.where;
    Column& column = world.columns[add_column(world, key)];
    if (column.scope == saved.scope) column.seen_at.assign(seen_at.begin(), seen_at.end());
    column.last_seen_at = last_seen_at;
    saved_.push_back(std::move(saved));
  }
}

void SavedColumns::fill(Engine& engine, const IsKept& is_kept, Diagnostics& diagnostics) {
  World& world = engine.world;
  for (std::uint32_t number = 0; number < saved_.size(); ++number) {
    const Saved& saved = saved_[number];
    const Column& column = world.columns[number];
    bool fits = column.scope == saved.scope;
    // The last comes first, which makes room for all.
    for (std::uint32_t instance = saved.instances; instance-- > 0 && column.scope == saved.scope;) {
      engine.arena.reset();
      const Cell cell = world.cell(number, instance, engine.arena);
      const std::size_t size = cell_size(saved.type);
      PlainCell room{};
      const std::byte* const plain =
          saved.cells.empty() ? cell_in(saved.plain, instance, size, room) : nullptr;
      const SavedCell held =
          plain != nullptr ? SavedCell{read_item(saved.type.kind, plain)} : saved.cells[instance];
      if (saved.scope == Scope::published && !is_kept(column.name, instance, held.value)) continue;
      if (plain != nullptr && column.type == saved.type) {
        std::copy_n(plain, size, cell.bytes);
      } else {
        fits = held.put_into(cell, engine.arena) && fits;
      }
    }
    if (fits) continue;
    diagnostics.warning(saved.declared_at,
                        join("the shared key ", quote(column.name),
                             " has another type or scope now, so it starts afresh"));
  }
}

}  // namespace wits::detail
