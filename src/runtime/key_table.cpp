#include "runtime/key_table.hpp"

#include "core/text.hpp"
#include "memory/cell.hpp"

namespace wits::detail {

KeyTable::KeyTable(Program& program, Diagnostics& diagnostics)
    : program_(program), diagnostics_(diagnostics) {
  program.initial_record.resize(sizeof(RecordHeader));
  program.initial_record[offsetof(RecordHeader, interval)] = std::byte{1};
}

std::uint32_t KeyTable::redeclare(std::uint32_t key, KeyInfo again) {
  KeyInfo& first = program_.keys[key];
  if (first.type != again.type || first.scope != again.scope) {
    diagnostics_.error(
        again.where,
        join("the key ", quote(again.name), " is declared already, as ", to_string(first.type),
             first.scope == again.scope ? "" : " in another scope"),
        "choose another name");
    return no_key;
  }
  if (again.initial.view().is_set()) first.initial = std::move(again.initial);
  return key;
}

bool KeyTable::place(const KeyInfo& key, KeySlot& slot) {
  if (key.scope == Scope::agent) {
    const std::uint32_t size = cell_size(key.type);
    slot.offset = reserve_state(size, std::clamp(size, 1U, 4U));
    return true;
  }
  if (key.scope == Scope::group) {
    const std::size_t dot = key.name.find('.');
    if (dot == std::string::npos || dot == 0) {
      diagnostics_.error(key.where,
                         join("the group key ", quote(key.name), " names no kind of group"),
                         "write it like 'herd.alarm'");
      return false;
    }
    const std::uint32_t membership = declare(key.name.substr(0, dot), Kind::int32, key.where);
    if (membership == no_key) return false;
    slot.group_offset = program_.slots[membership].offset;
    slot.reads = program_.slots[membership].bit;
  }
  slot.offset = static_cast<std::uint32_t>(program_.shared_keys.size());
  return true;
}

std::uint32_t KeyTable::declare(KeyInfo key) {
  if (const std::uint32_t known = program_.find_key(key.name); known != no_key) {
    return redeclare(known, std::move(key));
  }
  if (key.name.empty() || key.type.kind == Kind::none) {
    diagnostics_.error(key.where, join("the key ", quote(key.name), " needs a name and a type"),
                       "give it a type such as float or list<vec3>, or a value that has one");
    return no_key;
  }
  KeySlot slot{key.type, key.scope};
  if (!place(key, slot)) return no_key;
  const auto index = static_cast<std::uint32_t>(program_.keys.size());
  // These change in every step, so no key that a guard watches may share their bit.
  const bool moves =
      key.scope == Scope::published && (key.name == "position" || key.name == "facing");
  slot.bit = 1U << (moves ? key_bits - 1 : index % (key_bits - 1));
  slot.reads |= slot.bit;
  if (key.scope != Scope::agent) program_.shared_keys.push_back(index);
  if (key.scope == Scope::agent && uses_heap(key.type)) program_.heap_keys.push_back(index);
  if (!key.initial.view().is_set()) key.initial = Value::zero(key.type);
  program_.key_by_name.emplace(key.name, index);
  program_.slots.push_back(slot);
  program_.keys.push_back(std::move(key));
  return index;
}

void KeyTable::embody(const Location& where) {
  program_.position = declare({"position", Kind::vec3, Scope::published, {}, where});
  program_.facing = declare({"facing", Kind::vec3, Scope::published, {}, where});
}

std::uint32_t KeyTable::reserve(std::uint32_t size, std::uint32_t alignment,
                                std::span<const std::byte> initial) {
  const std::uint32_t offset = reserve_state(size, alignment);
  if (offset == 0) return 0;
  std::copy(initial.begin(), initial.end(), program_.initial_record.begin() + offset);
  program_.lasting.push_back({owner, offset, size});
  return offset;
}

std::uint32_t KeyTable::reserve_as(std::string label, std::uint32_t size, std::uint32_t alignment) {
  const std::uint32_t offset = reserve(size, alignment);
  if (offset != 0) program_.lasting.back().label = std::move(label);
  return offset;
}

std::uint32_t KeyTable::reserve_state(std::uint32_t size, std::uint32_t alignment) {
  std::vector<std::byte>& record = program_.initial_record;
  const std::uint32_t offset = align_up(static_cast<std::uint32_t>(record.size()), alignment);
  if (std::uint64_t{offset} + size > max_record_bytes) {
    diagnostics_.error(
        program_.nodes.empty() ? Location() : program_.nodes.front().where,
        join("an agent would need more than the limit of ", max_record_bytes >> 20, " MiB"),
        "use fewer keys, or fewer nodes that run at once");
    return 0;
  }
  alignment_ = std::max(alignment_, alignment);
  record.resize(offset + size);
  return offset;
}

void KeyTable::finish() {
  if (!diagnostics_.ok()) return;
  for (std::size_t key = 0; key < program_.keys.size(); ++key) {
    const KeySlot& slot = program_.slots[key];
    if (slot.scope != Scope::agent || uses_heap(slot.type)) continue;
    write_item(slot.type.kind, &program_.initial_record[slot.offset], program_.keys[key].initial);
  }
  program_.record_size =
      align_up(static_cast<std::uint32_t>(program_.initial_record.size()), alignment_);
  program_.initial_record.resize(program_.record_size);
}

std::vector<std::string_view> KeyTable::names() const {
  std::vector<std::string_view> visible;
  for (const KeyInfo& key : program_.keys) {
    if (!key.internal) visible.emplace_back(key.name);
  }
  return visible;
}

}  // namespace wits::detail
