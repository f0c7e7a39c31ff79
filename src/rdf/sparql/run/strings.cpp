// The functions on strings.

#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <utf8proc.h>

#include "core/text.hpp"
#include "rdf/sparql/run/values.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

/// Whether the second may be sought in the first.
bool are_compatible(const Term& whole, const Term& part) {
  return is_string(whole) && is_string(part) &&
         (part.language.empty() ||
          std::ranges::equal(whole.language, part.language, {}, lower_case, lower_case));
}

bool language_matches(std::string_view tag, std::string_view range) {
  if (range == "*") return !tag.empty();
  return std::ranges::equal(tag.substr(0, range.size()), range, {}, lower_case, lower_case) &&
         (tag.size() == range.size() || tag[range.size()] == '-');
}

/// Spends the most that the search can take.
std::size_t find_part(Evaluation& run, std::string_view whole, std::string_view part) {
  return run.spend(whole.size() * (part.size() / 256)) ? whole.find(part) : whole.npos;
}

Computed split(Evaluation& run, const Term& whole, const Expression& call) {
  const Term part = evaluate_term(run, call.arguments[1]);
  if (!are_compatible(whole, part)) return {};
  const std::size_t at = find_part(run, whole.text, part.text);
  if (at == std::string_view::npos) return fresh_value(run, literal(""));
  return fresh_value(run, tagged(call.op == Op::before ? whole.text.substr(0, at)
                                                       : whole.text.substr(at + part.text.size()),
                                 whole.language));
}

Computed substring(Evaluation& run, const Term& whole, const Expression& call) {
  std::array<double, 2> span{0, 1e300};
  for (std::size_t at = 1; at < call.arguments.size(); ++at) {
    const auto number = evaluate_number(run, call.arguments[at]);
    if (!number) return {};
    span[at - 1] = to_double(rounded(*number, Rounding::nearest));
  }
  const auto offset_of = [&whole](double position) {
    std::size_t offset = 0;
    for (std::size_t letter = 1;
         static_cast<double>(letter) < position && offset < whole.text.size(); ++letter) {
      take_code_point(whole.text, offset);
    }
    return offset;
  };
  const std::size_t start = offset_of(span[0]);
  const std::size_t end = std::max(start, offset_of(span[0] + span[1]));
  return fresh_value(run, tagged(whole.text.substr(start, end - start), whole.language));
}

Computed change_case(Evaluation& run, const Term& term, bool is_upper) {
  char* const start = take_letters(run, 3 * term.text.size());
  if (start == nullptr) return {};
  char* end = start;
  for (std::size_t at = 0; at < term.text.size();) {
    const auto code = static_cast<utf8proc_int32_t>(take_code_point(term.text, at));
    if (is_upper && code == U'ß') {
      end = std::copy_n("SS", 2, end);
    } else {
      end = put_code_point(
          end, static_cast<char32_t>(is_upper ? utf8proc_toupper(code) : utf8proc_tolower(code)));
    }
  }
  return fresh_value(run, tagged({start, end}, term.language));
}

char* put_hex(char* to, unsigned char byte, std::string_view digits) {
  *to++ = digits[byte >> 4];
  *to++ = digits[byte & 15];
  return to;
}

Computed percent_encoded(Evaluation& run, std::string_view text) {
  char* const start = take_letters(run, 3 * text.size());
  if (start == nullptr) return {};
  char* end = start;
  for (const char letter : text) {
    const bool is_safe = is_letter(letter) || is_digit(letter) ||
                         std::string_view("-_.~").find(letter) != std::string_view::npos;
    *end++ = is_safe ? letter : '%';
    if (!is_safe) end = put_hex(end, static_cast<unsigned char>(letter), "0123456789ABCDEF");
  }
  return fresh_value(run, literal({start, end}));
}

Computed hashed(Evaluation& run, std::string_view text, Op op) {
  const std::array hashes{&nettle_md5, &nettle_sha1, &nettle_sha256, &nettle_sha384,
                          &nettle_sha512};
  const nettle_hash& hash =
      *hashes[static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::md5)];
  sha512_ctx largest_state{};
  std::array<std::uint8_t, SHA512_DIGEST_SIZE> digest{};
  char* const start = take_letters(run, 2 * digest.size());
  if (start == nullptr) return {};
  hash.init(&largest_state);
  if (!text.empty()) {
    hash.update(&largest_state, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
  }
  hash.digest(&largest_state, hash.digest_size, digest.data());
  char* end = start;
  for (std::size_t at = 0; at < hash.digest_size; ++at)
    end = put_hex(end, digest[at], "0123456789abcdef");
  return fresh_value(run, literal({start, end}));
}

Computed concatenated(Evaluation& run, const Expression& call) {
  Vector<std::string_view> parts(&run.scratch);
  std::string_view language;
  std::size_t size = 0;
  for (const Expression& argument : call.arguments) {
    const Term part = evaluate_term(run, argument);
    if (!is_string(part)) return {};
    if (parts.empty()) language = part.language;
    if (tagged("", language) != tagged("", part.language)) language = {};
    parts.push_back(part.text);
    size += part.text.size();
  }
  char* const start = take_letters(run, size);
  if (start == nullptr) return {};
  char* end = start;
  for (const std::string_view part : parts) end = std::ranges::copy(part, end).out;
  return fresh_value(run, tagged({start, end}, language));
}

}  // namespace

Truth test_strings(Evaluation& run, const Expression& call) {
  const Term whole = evaluate_term(run, call.arguments[0]);
  const Term part = evaluate_term(run, call.arguments[1]);
  if (!are_compatible(whole, part)) return {};
  if (call.op == Op::starts) return whole.text.starts_with(part.text);
  if (call.op == Op::ends) return whole.text.ends_with(part.text);
  if (call.op == Op::contains)
    return find_part(run, whole.text, part.text) != std::string_view::npos;
  if (!is_simple(whole)) return {};
  return language_matches(whole.text, part.text);
}

Computed call_on_strings(Evaluation& run, const Expression& call) {
  if (call.op == Op::concat) return concatenated(run, call);
  if (call.op == Op::replace) return replace_matches(run, call);
  const Term term = evaluate_term(run, call.arguments[0]);
  if (!is_string(term)) return {};
  switch (call.op) {
    case Op::substring: return substring(run, term, call);
    case Op::upper:
    case Op::lower: return change_case(run, term, call.op == Op::upper);
    case Op::before:
    case Op::after: return split(run, term, call);
    case Op::encode: return percent_encoded(run, term.text);
    default: return is_simple(term) ? hashed(run, term.text, call.op) : Computed{};
  }
}

}  // namespace wits::rdf
