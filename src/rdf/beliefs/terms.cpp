#include "rdf/beliefs/terms.hpp"

#include <charconv>

#include "core/packing.hpp"
#include "core/text.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "runtime/program.hpp"

namespace wits::beliefs {
namespace {

rdf::Term vec3_term(Vec3 point, Arena& arena) {
  const auto part = [&](float number) {
    return spell_number(number, arena.take<char>(max_number_text));
  };
  return rdf::literal(concatenated({part(point.x), " ", part(point.y), " ", part(point.z)}, arena),
                      vocabulary::vec3_type);
}

/// Three numbers between spaces, commas, semicolons or brackets.
std::optional<Value> vec3_in(std::string_view text) {
  constexpr std::string_view gaps = " \t,;()[]";
  std::array<float, 3> parts{};
  for (float& part : parts) {
    text.remove_prefix(std::min(text.find_first_not_of(gaps), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(gaps));
    const std::optional<double> number = parse_number(word);
    const auto fitted = number ? number_as(Kind::float32, *number) : std::nullopt;
    if (!fitted) return std::nullopt;
    part = static_cast<float>(fitted->number());
    text.remove_prefix(word.size());
  }
  if (text.find_first_not_of(gaps) != std::string_view::npos) return std::nullopt;
  return Value(Vec3{parts[0], parts[1], parts[2]});
}

std::optional<Value> agent_in(std::string_view text) {
  if (text.empty()) return Value(Agent{});
  if (text.starts_with(vocabulary::object_namespace)) {
    text.remove_prefix(vocabulary::object_namespace.size());
  }
  Agent agent;
  const char* const end = text.data() + text.size();
  const auto [dot, index_error] = std::from_chars(text.data(), end, agent.index);
  if (index_error != std::errc() || dot == end || *dot != '.') return std::nullopt;
  const auto [rest, generation_error] = std::from_chars(dot + 1, end, agent.generation);
  if (generation_error != std::errc() || rest != end) return std::nullopt;
  return Value(agent);
}

/// Properties of motions and of the scene's objects are plain text, so that counts too.
std::optional<double> number_in(const rdf::Term& term) {
  if (term.kind != rdf::TermKind::literal) return std::nullopt;
  if (const auto truth = rdf::boolean_of(term)) return *truth ? 1 : 0;
  if (!term.datatype.empty()) return rdf::number_of(term);
  if (term.text == "true" || term.text == "false") return term.text == "true" ? 1 : 0;
  return parse_number(trim(term.text));
}

Kind natural_kind(const rdf::Term& term) {
  if (term.datatype == vocabulary::vec3_type) return Kind::vec3;
  if (rdf::boolean_of(term)) return Kind::boolean;
  const std::optional<double> number = rdf::number_of(term);
  if (!number) return Kind::string;
  const bool whole = term.datatype == rdf::xsd_integer && number_as(Kind::int32, *number);
  return whole ? Kind::int32 : Kind::float64;
}

}  // namespace

std::string_view concatenated(std::initializer_list<std::string_view> parts, Arena& arena) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  if (size == 0) return {};
  char* const start = arena.take<char>(size).data();
  char* end = start;
  for (const std::string_view part : parts) end = std::copy(part.begin(), part.end(), end);
  return {start, size};
}

rdf::Term kept(const rdf::Term& term, Arena& arena) {
  return {term.kind, concatenated({term.text}, arena), concatenated({term.datatype}, arena),
          concatenated({term.language}, arena)};
}

std::string_view id_text(Agent agent, Arena& arena) {
  return term_of(agent, arena).text.substr(agent ? vocabulary::object_namespace.size() : 0);
}

rdf::Term term_of(Agent agent, rdf::TermRoom& room) {
  constexpr std::size_t most_digits = 10;
  static_assert(vocabulary::object_namespace.size() + 2 * most_digits < sizeof room);
  if (!agent) return {};
  char* end = std::ranges::copy(vocabulary::object_namespace, room.data()).out;
  end = std::to_chars(end, end + most_digits, agent.index).ptr;
  *end++ = '.';
  return rdf::iri({room.data(), std::to_chars(end, end + most_digits, agent.generation).ptr});
}

rdf::Term term_of(Agent agent, Arena& arena) {
  return term_of(agent, arena.take<rdf::TermRoom>(1)[0]);
}

rdf::Term term_of(const Value& value, const detail::Program* program, Arena& arena) {
  if (value.type().is_collection()) return {};
  const auto room = [&]() -> rdf::TermRoom& { return arena.take<rdf::TermRoom>(1)[0]; };
  switch (value.type().kind) {
    case Kind::boolean: return rdf::boolean_term(value.number() != 0);
    case Kind::int32: return rdf::integer_term(static_cast<std::int64_t>(value.number()), room());
    case Kind::float32: return rdf::float_term(static_cast<float>(value.number()), room());
    case Kind::float64: return rdf::double_term(value.number(), room());
    case Kind::vec3: return vec3_term(value.vec3(), arena);
    case Kind::entity: return term_of(value.entity(), arena);
    case Kind::string: return rdf::literal(concatenated({value.text()}, arena));
    case Kind::symbol: {
      if (value.symbol() == Symbol()) return rdf::literal("");
      if (program == nullptr) return {};
      const auto name = program->symbol_names.find(value.symbol().id);
      return name == program->symbol_names.end() ? rdf::Term() : rdf::literal(name->second);
    }
    default: return {};
  }
}

rdf::Term resource_named(std::string_view text, std::span<const rdf::Prefix> prefixes,
                         Arena& arena) {
  if (text.starts_with("_:")) return rdf::blank(concatenated({text.substr(2)}, arena));
  if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.size() - 2);
  const auto is_forbidden = [](char letter) {
    return static_cast<unsigned char>(letter) <= ' ' ||
           std::string_view("<>\"{}|^`\\").find(letter) != std::string_view::npos;
  };
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || std::ranges::any_of(text, is_forbidden)) return {};
  for (const rdf::Prefix& prefix : prefixes) {
    if (prefix.name != text.substr(0, colon)) continue;
    return rdf::iri(concatenated({prefix.iri, text.substr(colon + 1)}, arena));
  }
  return rdf::iri(concatenated({text}, arena));
}

std::optional<Value> value_of(const rdf::Term& term, Kind kind, Arena& arena) {
  switch (kind == Kind::any ? kind = natural_kind(term) : kind) {
    case Kind::string:
      return Value(concatenated({term.kind == rdf::TermKind::blank ? "_:" : "", term.text}, arena));
    case Kind::symbol: {
      const std::size_t cut =
          term.kind == rdf::TermKind::iri ? term.text.find_last_of("#/:") + 1 : 0;
      return Value(Symbol(term.text.substr(cut)));
    }
    case Kind::vec3: return vec3_in(term.text);
    case Kind::entity: return agent_in(term.text);
    default: {
      const std::optional<double> number = number_in(term);
      return number ? number_as(kind, *number) : std::nullopt;
    }
  }
}

std::string_view uuid_text(std::uint64_t bits, Arena& arena) {
  constexpr std::string_view shape = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  const std::span<char> text = arena.take<char>(shape.size());
  for (std::size_t at = 0; at < shape.size(); ++at) {
    const std::uint64_t digit = random_bits(bits, at) % 16;
    text[at] = shape[at] == 'x'   ? "0123456789abcdef"[digit]
               : shape[at] == 'y' ? "89ab"[digit % 4]
                                  : shape[at];
  }
  return {text.data(), text.size()};
}

}  // namespace wits::beliefs
