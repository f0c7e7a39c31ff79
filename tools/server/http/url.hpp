#pragma once

#include <optional>
#include <string>
#include <vector>

#include "socket.hpp"

namespace wits::http {

/// Names and values, in order; a name may repeat.
using Fields = std::vector<std::pair<std::string, std::string>>;

std::string in_lower_case(std::string_view text);
/// Escapes all but letters, digits and `-._~`, so that any text is one segment or one value.
std::string percent_encode(std::string_view text);
std::string percent_decode(std::string_view text);
/// Reads `a=1&b=2`, as in a query or a form.
Fields parse_form(std::string_view text);
/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Reads `host`, `host:port` or `[v6]:port`. The port is 0 if there is none.
std::optional<net::Address> parse_authority(std::string_view text);

struct Url {
  bool secure = false;
  net::Address address;
  std::string target;  ///< The path and the query, escaped so that they fit a request line.

  /// An absolute http or https URL. One with a user name is refused: it disguises its host.
  static Result<Url> parse(std::string_view text);
  /// Where a reference, such as a redirect's, leads from here.
  [[nodiscard]] Result<Url> resolve(std::string_view reference) const;
  /// `scheme://host:port`.
  [[nodiscard]] std::string origin() const;
};

/// The hosts that the operator allows calls to. Names are compared as written, never resolved.
class HostList {
 public:
  /// Each entry is `host`, for all its ports, or `host:port`.
  static Result<HostList> parse(const std::vector<std::string>& entries);

  /// An error unless the address is listed.
  [[nodiscard]] Diagnostics check(const net::Address& address) const;
  [[nodiscard]] std::vector<std::string> entries() const;

 private:
  std::vector<net::Address> addresses_;
};

}  // namespace wits::http
