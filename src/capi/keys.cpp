#include "capi/keys.hpp"

#include "core/packing.hpp"
#include "core/text.hpp"
#include "runtime/engine.hpp"

namespace wits::capi {
namespace {

bool is_shared(const FoundKey& key) {
  return key.info().scope == Scope::group || key.info().scope == Scope::global;
}

wits_error get_of_group(const Runtime& runtime, std::uint32_t group, const FoundKey& key,
                        Value& value) {
  if (!is_shared(key)) return WITS_ERROR_UNKNOWN_KEY;
  if (key.info().scope == Scope::group && group >= Group::limit) return WITS_ERROR_OUT_OF_RANGE;
  value = runtime.get(Group{group}, key.as()).value_or(Value());
  return WITS_OK;
}

wits_error set_of_group(Runtime& runtime, std::uint32_t group, const FoundKey& key,
                        const wits_value& given) {
  Value value;
  if (const wits_error error = from_c(given, value)) return error;
  return to_c(runtime.set(Group{key.info().scope == Scope::group ? group : 0}, key.as(), value));
}

/// A null agent with an agent's key is more likely a stale handle than a wrong scope.
bool names_group(const wits_cell& cell, const FoundKey& key) {
  return cell.agent.generation == 0 && is_shared(key);
}

/// Refuses in words that name the key, where the code alone would leave the host guessing.
wits_error explained(wits_error error, const FoundKey& key) {
  if (error == WITS_OK) return error;
  const std::string_view name = key.info().name;
  if (error == WITS_ERROR_UNKNOWN_KEY) {
    refuse(error,
           join("the key ", quote(name), " of the brain ", quote(key.owner->brain.name()),
                " is not to be found there"),
           "a key serves the agents of the brain that gave it, and only a group's or a global key "
           "is shared");
  }
  if (error == WITS_ERROR_WRONG_TYPE || error == WITS_ERROR_OUT_OF_RANGE) {
    refuse(error, join("the value does not fit ", quote(name), ", which is of type ",
                       to_string(key.info().type)));
  }
  return error;
}

/// Runs `read(runtime, key, value)`, which callbacks may.
template <class Read>
wits_error get_one(wits_runtime runtime, const wits_key& key, wits_value* value, const Read& read) {
  clear(value);
  return run_reading(runtime.instance, [&](Instance& wits) {
    Value held;
    const Runtime& from = *wits.get<RuntimeObject>(runtime).runtime;
    const FoundKey found = checked(wits, key);
    const wits_error error = read(from, found, held);
    *needed(value, "value") = to_c(held);
    return error == WITS_ERROR_UNKNOWN_KEY ? explained(error, found) : error;
  });
}

template <class T, class InC>
wits_error get_typed(wits_runtime runtime, wits_agent agent, const wits_key& key, InC* value) {
  constexpr Kind kind = ValueTraits<T>::type.kind;
  clear(value);
  return run_reading(runtime.instance, [&](Instance& wits) -> wits_error {
    const Runtime& from = *wits.get<RuntimeObject>(runtime).runtime;
    const FoundKey found = checked(wits, key);
    if (!found.holds(kind)) refuse(WITS_ERROR_WRONG_TYPE, mismatch(found, kind));
    Value held;
    if (const wits_error error = get_of_agent(from, from_c(agent), found, held))
      return explained(error, found);
    Arena arena;
    const std::optional<Value> converted = convert_leniently(held, kind, arena);
    if (!held.is_set() || !converted) return WITS_ERROR_WRONG_TYPE;
    *needed(value, "value") = std::bit_cast<InC>(ValueTraits<T>::from(*converted));
    return WITS_OK;
  });
}

template <class T>
wits_error set_typed(wits_runtime runtime, wits_agent agent, const wits_key& key, T value) {
  constexpr Kind kind = ValueTraits<T>::type.kind;
  return change(runtime, [&](Instance& wits, Runtime& into) {
    const FoundKey found = checked(wits, key);
    if (!found.holds(kind)) refuse(WITS_ERROR_WRONG_TYPE, mismatch(found, kind));
    return explained(to_c(into.set(from_c(agent), found.as<T>(), value)), found);
  });
}

}  // namespace

wits_error get_of_agent(const Runtime& runtime, Agent agent, const FoundKey& key, Value& value) {
  const Key<> any = key.as();
  value = runtime.get(agent, any).value_or(Value());
  if (value.is_set()) return WITS_OK;
  const detail::Engine& engine = detail::insides(runtime);
  const detail::Block* const block = engine.world.block_of(agent);
  if (block == nullptr) return WITS_ERROR_STALE_AGENT;
  if (engine.world.populations[block->population].key_for(detail::insides(any)) == detail::no_key) {
    return WITS_ERROR_UNKNOWN_KEY;
  }
  const bool is_private = key.info().scope == Scope::agent || key.info().scope == Scope::group;
  return engine.busy && is_private ? WITS_ERROR_IN_CALLBACK : WITS_OK;
}

wits_error set_of_agent(Runtime& runtime, Agent agent, const FoundKey& key,
                        const wits_value& value) {
  Value converted;
  if (const wits_error error = from_c(value, converted)) return error;
  return to_c(runtime.set(agent, key.as(), converted));
}

FoundKey checked(const Instance& wits, const wits_key& key) {
  FoundKey found;
  const wits_error error = find_key(wits, key, found);
  if (error == WITS_ERROR_STALE_HANDLE) {
    refuse(error, "the key's brain was destroyed, or belongs to another instance");
  }
  if (error != WITS_OK) refuse(error, "the key is null, or not one that Wits gave");
  return found;
}

std::string mismatch(const FoundKey& key, Kind kind) {
  return join(quote(key.info().name), " is of type ", to_string(key.info().type), ", not ",
              to_string(Type(kind)));
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_get(wits_runtime runtime, wits_agent agent, wits_key key, wits_value* value) {
  return get_one(runtime, key, value,
                 [&](const wits::Runtime& from, const FoundKey& found, wits::Value& held) {
                   return get_of_agent(from, from_c(agent), found, held);
                 });
}

wits_error wits_set(wits_runtime runtime, wits_agent agent, wits_key key, const wits_value* value) {
  return change(runtime, [&](Instance& wits, wits::Runtime& into) {
    const FoundKey found = checked(wits, key);
    return explained(set_of_agent(into, from_c(agent), found, *needed(value, "value")), found);
  });
}

wits_error wits_get_shared(wits_runtime runtime, uint32_t group, wits_key key, wits_value* value) {
  return get_one(runtime, key, value,
                 [&](const wits::Runtime& from, const FoundKey& found, wits::Value& held) {
                   return get_of_group(from, group, found, held);
                 });
}

wits_error wits_set_shared(wits_runtime runtime, uint32_t group, wits_key key,
                           const wits_value* value) {
  return change(runtime, [&](Instance& wits, wits::Runtime& into) {
    const FoundKey found = checked(wits, key);
    if (found.info().scope == wits::Scope::group && group >= wits::Group::limit)
      refuse(WITS_ERROR_OUT_OF_RANGE, wits::join("groups are numbered below ", wits::Group::limit));
    return explained(set_of_group(into, group, found, *needed(value, "value")), found);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are types.
#define WITS_TYPED_ACCESS(name, T, InC)                                                          \
  wits_error wits_get_##name(wits_runtime runtime, wits_agent agent, wits_key key, InC* value) { \
    return get_typed<T>(runtime, agent, key, value);                                             \
  }                                                                                              \
  wits_error wits_set_##name(wits_runtime runtime, wits_agent agent, wits_key key, InC value) {  \
    return set_typed(runtime, agent, key, std::bit_cast<T>(value));                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
WITS_TYPED_ACCESS(bool, bool, bool)
WITS_TYPED_ACCESS(int, int, int32_t)
WITS_TYPED_ACCESS(float, float, float)
WITS_TYPED_ACCESS(double, double, double)
WITS_TYPED_ACCESS(vec3, wits::Vec3, wits_vec3)
WITS_TYPED_ACCESS(symbol, wits::Symbol, wits_symbol)
WITS_TYPED_ACCESS(entity, wits::Agent, wits_agent)
#undef WITS_TYPED_ACCESS

wits_error wits_get_cells(wits_runtime runtime, wits_cell* cells, size_t count) {
  return look_at(runtime, [&](Instance& wits, const wits::Runtime& from) -> wits_error {
    FirstError first;
    for (wits_cell& cell : array_of(cells, count, "cells")) {
      FoundKey key;
      wits::Value held;
      const wits_error error = find_key(wits, cell.key, key);
      first.add(error != WITS_OK         ? error
                : names_group(cell, key) ? get_of_group(from, cell.group, key, held)
                                         : get_of_agent(from, from_c(cell.agent), key, held));
      cell.value = to_c(held);
    }
    return first;
  });
}

wits_error wits_set_cells(wits_runtime runtime, const wits_cell* cells, size_t count) {
  return change(runtime, [&](Instance& wits, wits::Runtime& into) -> wits_error {
    FirstError first;
    for (const wits_cell& cell : array_of(cells, count, "cells")) {
      FoundKey key;
      const wits_error error = find_key(wits, cell.key, key);
      first.add(error != WITS_OK         ? error
                : names_group(cell, key) ? set_of_group(into, cell.group, key, cell.value)
                                         : set_of_agent(into, from_c(cell.agent), key, cell.value));
    }
    return first;
  });
}
