#include "url.hpp"

#include <algorithm>
#include <charconv>

#include "core/text.hpp"

namespace wits::http {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_plain(char letter, std::string_view others) {
  const char lower = lower_case(letter);
  return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') ||
         others.find(letter) != nowhere;
}

std::string escape_all_but(std::string_view text, std::string_view kept) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string escaped;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (is_plain(letter, kept)) {
      escaped += letter;
    } else {
      escaped += {'%', digits[byte >> 4], digits[byte & 15]};
    }
  }
  return escaped;
}

std::optional<unsigned> whole_number(std::string_view text, int base) {
  unsigned number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

Diagnostics bad_address(std::string_view text, std::string_view cause, std::string hint = {}) {
  Diagnostics problems;
  problems.error({}, join(quote(text), " ", cause), std::move(hint));
  return problems;
}

}  // namespace

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_case);
  return lower;
}

std::string percent_encode(std::string_view text) { return escape_all_but(text, "-._~"); }

std::string percent_decode(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escape = text[at] == '%' && at + 2 < text.size();
    const auto byte = escape ? whole_number(text.substr(at + 1, 2), 16) : std::nullopt;
    plain += byte ? static_cast<char>(*byte) : text[at];
    if (byte) at += 2;
  }
  return plain;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != nowhere; text.remove_prefix(end + 1)) {
    pieces.push_back(text.substr(0, end));
  }
  pieces.push_back(text);
  return pieces;
}

Fields parse_form(std::string_view text) {
  Fields fields;
  std::string spaced(text);
  std::ranges::replace(spaced, '+', ' ');
  for (std::string_view rest = spaced; !rest.empty();) {
    const std::string_view field = rest.substr(0, rest.find('&'));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    if (field.empty()) continue;
    const std::size_t equals = field.find('=');
    fields.emplace_back(percent_decode(field.substr(0, equals)),
                        equals == nowhere ? "" : percent_decode(field.substr(equals + 1)));
  }
  return fields;
}

std::optional<net::Address> parse_authority(std::string_view text) {
  const bool bracketed = text.starts_with('[');
  const std::size_t end = text.find(bracketed ? ']' : ':');
  if (bracketed && end == nowhere) return std::nullopt;
  net::Address address{in_lower_case(bracketed ? text.substr(1, end - 1) : text.substr(0, end))};
  const auto fits = [bracketed](char letter) { return is_plain(letter, bracketed ? ":." : "-._"); };
  if (address.host.empty() || !std::ranges::all_of(address.host, fits)) return std::nullopt;
  if (bracketed && !net::is_numeric(address.host)) return std::nullopt;
  const std::string_view rest = end == nowhere ? "" : text.substr(bracketed ? end + 1 : end);
  if (rest.empty()) return address;
  const unsigned port = whole_number(rest.substr(1), 10).value_or(0);
  if (rest.front() != ':' || port == 0 || port > 65535) return std::nullopt;
  address.port = static_cast<int>(port);
  return address;
}

Result<Url> Url::parse(std::string_view text) {
  const std::size_t mark = text.find("://");
  const std::string scheme = in_lower_case(text.substr(0, mark));
  if (mark == nowhere || (scheme != "http" && scheme != "https")) {
    return bad_address(text, "is not an http or https address");
  }
  std::string_view rest = text.substr(mark + 3);
  rest = rest.substr(0, rest.find('#'));
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?"));
  if (authority.find('@') != nowhere) {
    return bad_address(authority.substr(authority.rfind('@') + 1), "has a user name before it",
                       "send an Authorization header instead");
  }
  const auto address = parse_authority(authority);
  if (!address) return bad_address(text, "has no valid host and port");
  Url url{scheme == "https", *address,
          escape_all_but(rest.substr(authority.size()), "-._~%/?:@!$&'()*+,;=")};
  if (url.address.port == 0) url.address.port = url.secure ? 443 : 80;
  if (!url.target.starts_with('/')) url.target.insert(0, "/");
  return url;
}

Result<Url> Url::resolve(std::string_view reference) const {
  const std::size_t delimiter = reference.find_first_of(":/?#");
  if (delimiter != nowhere && reference[delimiter] == ':') return parse(reference);
  if (reference.starts_with("//")) return parse(join(secure ? "https:" : "http:", reference));
  std::string path = target.substr(0, target.find('?'));
  if (!reference.starts_with('?'))
    path.resize(reference.starts_with('/') ? 0 : path.rfind('/') + 1);
  return parse(join(origin(), path, reference));
}

std::string Url::origin() const { return join(secure ? "https://" : "http://", address.text()); }

Result<HostList> HostList::parse(const std::vector<std::string>& entries) {
  HostList list;
  Diagnostics problems;
  for (const std::string& entry : entries) {
    if (const auto address = parse_authority(entry)) {
      list.addresses_.push_back(*address);
    } else {
      problems.add(bad_address(entry, "is not a host", "write HOST or HOST:PORT, with no scheme"));
    }
  }
  if (!problems.ok()) return problems;
  return list;
}

Diagnostics HostList::check(const net::Address& address) const {
  const std::string host = in_lower_case(address.host);
  const auto covers = [&](const net::Address& listed) {
    return listed.host == host && (listed.port == 0 || listed.port == address.port);
  };
  if (std::ranges::any_of(addresses_, covers)) return {};
  return bad_address(address.text(), "is not among the hosts that may be called",
                     "list it with --allow-host");
}

std::vector<std::string> HostList::entries() const {
  std::vector<std::string> texts;
  for (const net::Address& address : addresses_) {
    texts.push_back(address.text());
    if (address.port == 0) texts.back().resize(texts.back().rfind(':'));
  }
  return texts;
}

}  // namespace wits::http
