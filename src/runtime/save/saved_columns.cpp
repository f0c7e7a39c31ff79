#include "runtime/save/saved_columns.hpp"

#include "core/text.hpp"
#include "runtime/columns.hpp"

namespace wits::detail {
namespace {

const KeyInfo* first_declaration(std::span<const Brain> brains, std::string_view name) {
  for (const Brain& brain : brains) {
    const std::uint32_t key = brain.program().find_key(name);
    if (key != no_key && brain.keys()[key].scope != Scope::agent) return &brain.keys()[key];
  }
  return nullptr;
}

}  // namespace

void SavedColumns::read(ArchiveReader& in, World& world, std::span<const Brain> brains) {
  for (std::uint32_t left = in.count(); left != 0 && in.ok(); --left) {
    KeyInfo key{std::string(in.text()), in.type(), static_cast<Scope>(in.below(4)),
                in.value(arena_)};
    Saved saved{key.type, key.scope,
                in.count(std::max(uses_heap(key.type) ? 2 : cell_size(key.type), 1U))};
    in.expect(key.scope != Scope::agent && key.type.kind != Kind::none &&
              std::ranges::count(world.columns, key.name, &Column::name) == 0);
    if (!uses_heap(key.type))
      saved.plain = in.raw(std::size_t{saved.instances} * cell_size(key.type));
    for (std::uint32_t i = 0; i < saved.instances && uses_heap(key.type) && in.ok(); ++i) {
      saved.cells.push_back(SavedCell::read(in, key.type, arena_));
    }
    if (const KeyInfo* const declared = first_declaration(brains, key.name)) key = *declared;
    saved.declared_at = key.where;
    Column& column = world.columns[add_column(world, key)];
    in.list(column.seen_at);
    column.last_seen_at = in.signed_number();
    in.expect(column.seen_at.size() == (saved.scope == Scope::published ? 0 : saved.instances));
    if (column.scope != saved.scope) column.seen_at.clear();
    saved_.push_back(std::move(saved));
  }
}

void SavedColumns::fill(
    Engine& engine, const std::function<bool(std::string_view name, std::uint32_t index)>& is_kept,
    Diagnostics& diagnostics) {
  World& world = engine.world;
  for (std::uint32_t number = 0; number < saved_.size(); ++number) {
    const Saved& saved = saved_[number];
    const Column& column = world.columns[number];
    bool fits = column.scope == saved.scope;
    // The last comes first, which makes room for all.
    for (std::uint32_t instance = saved.instances; instance-- > 0 && column.scope == saved.scope;) {
      engine.arena.reset();
      const Cell cell = world.cell(number, instance, engine.arena);
      if (saved.scope == Scope::published && !is_kept(column.name, instance)) continue;
      const std::size_t size = cell_size(saved.type);
      if (!saved.cells.empty()) {
        fits = saved.cells[instance].put_into(cell, engine.arena) && fits;
      } else if (column.type == saved.type) {
        std::copy_n(&saved.plain[instance * size], size, cell.bytes);
      } else {
        const SavedCell value{read_item(saved.type.kind, &saved.plain[instance * size])};
        fits = value.put_into(cell, engine.arena) && fits;
      }
    }
    if (fits) continue;
    diagnostics.warning(saved.declared_at,
                        join("the shared key ", quote(column.name),
                             " has another type or scope now, so it starts afresh"));
  }
}

}  // namespace wits::detail
