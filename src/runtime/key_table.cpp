#include "runtime/key_table.hpp"

#include <numeric>

#include "core/text.hpp"
#include "memory/cell.hpp"

namespace wits::detail {
namespace {

constexpr std::uint32_t bits_to_share = key_bits - 1;

enum Pace : std::uint8_t { everybodys, drifting, sensory, quiet, pace_count };

bool is_place(const KeyInfo& key) {
  return key.scope == Scope::published && (key.name == "position" || key.name == "facing");
}

Pace pace_of(const KeySlot& slot) {
  if (slot.scope == Scope::group || slot.scope == Scope::global) return everybodys;
  return slot.drifts ? drifting : slot.is_sensory ? sensory : quiet;
}

/// Bit by bit to the kind with the most keys for each. Quiet keys get what no kind needs, and one
/// at least, since nodes declare more of them.
std::array<std::uint32_t, pace_count> bits_for(const std::array<std::uint32_t, pace_count>& keys) {
  std::array<std::uint32_t, pace_count> bits{};
  bits[quiet] = 1;
  for (std::uint32_t left = bits_to_share - 1; left != 0; --left) {
    std::size_t neediest = quiet;
    for (std::size_t pace = 0; pace < quiet; ++pace) {
      if (keys[pace] > bits[pace] && keys[pace] * bits[neediest] > keys[neediest] * bits[pace])
        neediest = pace;
    }
    ++bits[neediest];
  }
  return bits;
}

}  // namespace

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
  slot.is_read = key.internal;
  if (key.scope != Scope::agent) program_.shared_keys.push_back(index);
  if (key.scope == Scope::agent && uses_heap(key.type)) program_.heap_keys.push_back(index);
  if (!key.initial.view().is_set()) key.initial = Value::zero(key.type);
  program_.key_by_name.emplace(key.name, index);
  program_.slots.push_back(slot);
  program_.keys.push_back(std::move(key));
  give_bit(index, is_place(program_.keys[index]) ? place_bit : take_quiet_bit());
  return index;
}

std::uint32_t KeyTable::take_quiet_bit() {
  if (next_bit_ == bits_to_share) next_bit_ = first_quiet_bit_;
  return 1U << next_bit_++;
}

void KeyTable::give_bit(std::uint32_t key, std::uint32_t bit) {
  KeySlot& slot = program_.slots[key];
  slot.reads = slot.bit = bit;
  if (slot.scope != Scope::group) return;
  const std::string& name = program_.keys[key].name;
  slot.reads |= program_.slots[program_.find_key(name.substr(0, name.find('.')))].bit;
}

void KeyTable::share_out_bits() {
  std::array<std::uint32_t, pace_count> keys{};
  for (const KeySlot& slot : program_.slots) keys[pace_of(slot)] += slot.bit != place_bit ? 1 : 0;
  const std::array<std::uint32_t, pace_count> bits = bits_for(keys);
  std::array<std::uint32_t, pace_count> firsts{};
  std::exclusive_scan(bits.begin(), bits.end(), firsts.begin(), 0U);
  next_bit_ = first_quiet_bit_ = firsts[quiet];
  std::array<std::uint32_t, pace_count> given{};
  for (std::uint32_t key = 0; key < program_.slots.size(); ++key) {
    if (program_.slots[key].bit == place_bit) continue;
    const Pace pace = pace_of(program_.slots[key]);
    give_bit(key,
             pace == quiet ? take_quiet_bit() : 1U << (firsts[pace] + given[pace]++ % bits[pace]));
  }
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
    if (slot.scope != Scope::agent) continue;
    program_.own_keys_by_bit[std::countr_zero(slot.bit)].push_back(static_cast<std::uint32_t>(key));
    if (uses_heap(slot.type)) continue;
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
