#pragma once

// Between the types of C and those of C++.

#include <bit>

#include "wits/runtime.hpp"
#include "wits/wits.h"

namespace wits::capi {

inline Agent from_c(wits_agent agent) { return {agent.index, agent.generation}; }
inline wits_agent to_c(Agent agent) { return {agent.index, agent.generation}; }
inline Vec3 from_c(wits_vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline wits_vec3 to_c(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Symbol from_c(wits_symbol symbol) { return std::bit_cast<Symbol>(symbol); }
inline Ticket from_c(wits_ticket ticket) { return std::bit_cast<Ticket>(ticket); }
inline wits_ticket to_c(Ticket ticket) { return std::bit_cast<wits_ticket>(ticket); }
inline Noise from_c(const wits_noise& noise) {
  return {from_c(noise.position), noise.loudness, from_c(noise.kind), from_c(noise.source)};
}
inline wits_text to_c(const std::string& text) { return {text.c_str(), text.size()}; }
inline wits_type to_c(Type type) {
  return {static_cast<wits_kind>(type.kind), static_cast<wits_shape>(type.shape)};
}
inline wits_status to_c(std::optional<Status> status) {
  return status ? static_cast<wits_status>(*status) : WITS_NO_STATUS;
}
inline std::string text_or(const char* text, const char* fallback = "") {
  return text != nullptr ? text : fallback;
}

inline std::vector<const char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

/// Nothing for a number that is no status.
inline std::optional<Status> status_from_c(wits_status status) {
  const bool is_one = status >= WITS_RUNNING && status <= WITS_SKIPPED;
  return is_one ? std::optional(static_cast<Status>(status)) : std::nullopt;
}
/// Nothing for what is no type.
std::optional<Type> from_c(wits_type type);

wits_error to_c(Error error);
/// These point into what they are given. `line` is the diagnostic's whole text.
wits_location to_c(const Location& where);
wits_diagnostic to_c(const Diagnostic& diagnostic, const std::string& line);
wits_value to_c(const Value& value);
/// Checks all that the runtime trusts a Value for.
wits_error from_c(const wits_value& value, Value& converted);

/// An array of C structs that are laid out just as those of C++ are, or the reverse.
template <class To, class From>
std::span<To> same_bytes(std::span<From> items) {
  static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
  return {reinterpret_cast<To*>(items.data()), items.size()};
}

template <class List, class T>
void give_list(const List& list, const T** items, std::size_t* count) {
  *items = list.data();
  *count = list.size();
}

}  // namespace wits::capi
