#include "message.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::http {
namespace {

/// The quality that the most specific range of an Accept header gives to a media type.
double quality_of(std::string_view offer, std::string_view accept) {
  const std::string family = join(offer.substr(0, offer.find('/')), "/*");
  int closest = 0;
  double quality = 0;
  for (const std::string_view range : split(accept, ',')) {
    const std::string type = media_type(range);
    const int closeness = type == offer ? 3 : type == family ? 2 : type == "*/*" ? 1 : 0;
    if (closeness <= closest) continue;
    closest = closeness;
    quality = 1;
    for (const std::string_view parameter : split(range, ';')) {
      const std::string text = in_lower_case(trim(parameter));
      if (text.starts_with("q=")) quality = parse_number(text.substr(2)).value_or(1);
    }
  }
  return quality;
}

}  // namespace

std::optional<std::string_view> find_field(const Fields& fields, std::string_view name) {
  for (const auto& [key, value] : fields) {
    if (key == name) return value;
  }
  return std::nullopt;
}

std::string_view find_header(const Fields& headers, std::string_view name) {
  for (const auto& [key, value] : headers) {
    if (std::ranges::equal(key, name, {}, lower_case, lower_case)) return value;
  }
  return {};
}

bool is_valid_header(std::string_view name, std::string_view value) {
  const auto in_name = [](char letter) { return letter > ' ' && letter < 127 && letter != ':'; };
  const auto in_value = [](unsigned char letter) { return letter >= ' ' || letter == '\t'; };
  return !name.empty() && std::ranges::all_of(name, in_name) &&
         std::ranges::all_of(value, in_value);
}

std::string media_type(std::string_view content_type) {
  return in_lower_case(trim(content_type.substr(0, content_type.find(';'))));
}

std::string_view Request::header(std::string_view name) const { return find_header(headers, name); }

std::string_view Request::parameter(std::string_view name) const {
  return find_field(query, name).value_or("");
}

std::string Request::part(std::string_view name) const {
  return std::string(find_field(parts, name).value_or(""));
}

std::string_view Request::prefers(std::span<const std::string_view> offers) const {
  const std::string_view accept = header("Accept");
  std::string_view best;
  double highest = 0;
  for (const std::string_view offer : offers) {
    const double quality = quality_of(offer, accept.empty() ? "*/*" : accept);
    if (quality <= highest) continue;
    best = offer;
    highest = quality;
  }
  return best;
}

Response plain(int status, std::string_view text) {
  return {status, "text/plain; charset=utf-8", join(text, text.ends_with('\n') ? "" : "\n")};
}

}  // namespace wits::http
