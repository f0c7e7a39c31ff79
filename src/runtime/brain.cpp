#include "wits/brain.hpp"

#include "core/packing.hpp"
#include "runtime/program.hpp"

namespace wits {
namespace detail {

std::uint32_t Program::find_key(std::string_view name) const {
  const auto found = key_by_name.find(name);
  return found == key_by_name.end() ? no_key : found->second;
}

KeyRef Program::key_ref(std::uint32_t key, Type type) const {
  const KeySlot& slot = slots[key];
  const bool direct = slot.scope == Scope::agent && slot.type == type && !slot.is_sensory &&
                      item_size(type.kind) != 0;
  return {identity, direct ? identity : nullptr, key, slot.offset, slot.bit};
}

const Mailbox* Program::find_mailbox(Symbol event) const {
  for (const Mailbox& mailbox : mailboxes) {
    if (mailbox.event == event) return &mailbox;
  }
  return nullptr;
}

}  // namespace detail

const std::string& Brain::name() const { return program_->name(); }
std::span<const KeyInfo> Brain::keys() const { return program_->keys; }
std::span<const NodeInfo> Brain::nodes() const { return program_->nodes; }

std::string_view Brain::symbol_name(Symbol symbol) const {
  const auto found = program_->symbol_names.find(symbol.id);
  return found == program_->symbol_names.end() ? std::string_view() : found->second;
}

detail::KeyRef Brain::find_key(std::string_view name, Type type) const {
  const std::uint32_t key = program_->find_key(name);
  if (key == detail::no_key) return {};
  const Type held = program_->slots[key].type;
  if (held != type && held.kind != Kind::any && type.kind != Kind::any) return {};
  return program_->key_ref(key, type);
}

}  // namespace wits
