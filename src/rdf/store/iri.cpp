// serd 0.30 resolves only the dots at the start of a reference, so this follows RFC 3986, 5.2.

#include <algorithm>

#include "core/text.hpp"
#include "rdf/store/reader.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

/// Each part has its delimiter, so an absent one is empty.
struct IriParts {
  std::string_view scheme, authority, path, query, fragment;

  explicit IriParts(std::string_view text) {
    const auto take = [&text](std::size_t size) {
      const std::string_view part = text.substr(0, size);
      text.remove_prefix(part.size());
      return part;
    };
    if (has_scheme(text)) scheme = take(text.find(':') + 1);
    if (text.starts_with("//")) authority = take(text.find_first_of("/?#", 2));
    path = take(text.find_first_of("?#"));
    query = take(text.find('#'));
    fragment = text;
  }
};

std::string without_dot_segments(std::string_view path) {
  std::string kept;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));
    path.remove_prefix(segment.size());
    if (segment == "." || segment == "..") {
      path.remove_prefix(path.empty() ? 0 : 1);
    } else if (segment == "/." || segment == "/..") {
      const std::size_t slash = kept.rfind('/');
      if (segment == "/..") kept.resize(slash == std::string::npos ? 0 : slash);
      if (path.empty()) kept += '/';
    } else {
      kept += segment;
    }
  }
  return kept;
}

}  // namespace

bool has_scheme(std::string_view iri) {
  const auto* const end = std::ranges::find_if_not(iri, [](char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '+' || letter == '-' || letter == '.';
  });
  return end != iri.end() && *end == ':' && is_letter(iri[0]);
}

std::string resolve_iri(std::string_view reference, std::string_view base) {
  if (base.empty() || has_scheme(reference)) return std::string(reference);
  const IriParts from(base);
  const IriParts to(reference);
  const std::string_view authority = to.authority.empty() ? from.authority : to.authority;
  if (to.authority.empty() && to.path.empty()) {
    return join(from.scheme, authority, from.path, to.query.empty() ? from.query : to.query,
                to.fragment);
  }
  std::string_view folder;
  if (to.authority.empty() && !to.path.starts_with('/')) {
    const bool is_root = !from.authority.empty() && from.path.empty();
    folder = is_root ? "/" : from.path.substr(0, from.path.rfind('/') + 1);
  }
  return join(from.scheme, authority, without_dot_segments(join(folder, to.path)), to.query,
              to.fragment);
}

}  // namespace wits::rdf
