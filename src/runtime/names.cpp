#include "runtime/names.hpp"

#include "core/packing.hpp"
#include "core/text.hpp"

namespace wits::detail {
namespace {

std::string entry_name(const NameScope* scope, std::string_view name) {
  return scope == nullptr || !scope->isolated ? std::string(name) : join(scope->prefix, name);
}

}  // namespace

const Expression* Names::parameter(std::string_view name) const {
  if (scope_ == nullptr) return nullptr;
  const auto found = scope_->bindings.find(name);
  return found == scope_->bindings.end() ? nullptr : found->second.expression;
}

Names::Home Names::home_of(std::string_view name) const {
  if (name.starts_with('@')) return {nullptr, name.substr(1), no_key};
  for (const NameScope* scope = scope_; scope != nullptr; scope = scope->caller) {
    if (const auto bound = scope->bindings.find(name); bound != scope->bindings.end()) {
      const auto& [expression, key] = bound->second;
      return {scope, name, expression != nullptr ? expression->key : key};
    }
    if (!scope->isolated) break;
    if (!scope->autoremap || name.starts_with('_')) return {scope, name, no_key};
  }
  return {nullptr, name, no_key};
}

std::uint32_t Names::find(std::string_view name) const {
  const Home home = home_of(name);
  return home.linked != no_key ? home.linked : program_.find_key(entry_name(home.scope, home.name));
}

bool Names::is_remapped(std::string_view name) const {
  return scope_ != nullptr && scope_->isolated &&
         find(name) != program_.find_key(entry_name(scope_, name));
}

std::uint32_t Names::resolve(std::string_view name, const Location& where) {
  const std::uint32_t key = find(name);
  if (key != no_key || !implicit()) return key;
  const Home home = home_of(name);
  return own_entry(home.scope, home.name, where);
}

std::uint32_t Names::own_entry(const NameScope* scope, std::string_view name, const Location& where,
                               const Value& initial) {
  KeyInfo entry{entry_name(scope, name), Kind::any, Scope::agent, initial, where};
  if (const std::uint32_t key = program_.find_key(entry.name); key != no_key) return key;
  entry.internal = entry.name != name;
  if (const auto narrowed = narrowed_.find(entry.name); narrowed != narrowed_.end()) {
    Arena arena;
    entry.type = narrowed->second;
    entry.initial = convert_leniently(initial, entry.type, arena).value_or(Value());
  }
  const std::uint32_t key = keys_.declare(std::move(entry));
  if (key != no_key) entry_uses_.emplace(key, Kind::none);
  return key;
}

void Names::note_use(std::uint32_t key, Type wanted) {
  const auto entry = entry_uses_.find(key);
  if (entry == entry_uses_.end()) return;
  entry->second = entry->second == Kind::none || entry->second == wanted ? wanted : Kind::any;
}

EntryTypes Names::narrowable() const {
  EntryTypes types;
  Arena arena;
  for (const auto& [key, wanted] : entry_uses_) {
    if (wanted.kind == Kind::none || wanted.kind == Kind::any) continue;
    const Value initial = program_.keys[key].initial;
    if (initial.is_set() && !convert_leniently(initial, wanted, arena)) continue;
    types.emplace(program_.keys[key].name, wanted);
  }
  return types;
}

std::vector<std::string_view> Names::candidates() const {
  std::vector<std::string_view> names = keys_.names();
  if (scope_ != nullptr) {
    for (const auto& [name, binding] : scope_->bindings) names.emplace_back(name);
  }
  for (const auto& [name, value] : insides(program_.source->actions).constants())
    names.emplace_back(name);
  return names;
}

}  // namespace wits::detail
