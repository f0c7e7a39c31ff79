#pragma once

#include <functional>
#include <span>

#include "url.hpp"

namespace wits::http {

/// The first value of a field; header names match in any letter case.
std::optional<std::string_view> find_field(const Fields& fields, std::string_view name);
std::string_view find_header(const Fields& headers, std::string_view name);
/// Whether it can be sent without breaking out of its line.
bool is_valid_header(std::string_view name, std::string_view value);
/// A Content-Type in lower case and without its parameters.
std::string media_type(std::string_view content_type);

struct Request {
  std::string method;
  std::string path;  ///< As it was sent, still escaped.
  Fields query;
  Fields headers;
  std::string body;
  Fields parts;  ///< What the route's `{names}` matched, decoded.

  /// Each is empty if absent.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  [[nodiscard]] std::string_view parameter(std::string_view name) const;
  [[nodiscard]] std::string part(std::string_view name) const;
  /// The media type of the body.
  [[nodiscard]] std::string type() const { return media_type(header("Content-Type")); }
  /// The media type on offer that Accept likes best, the earliest of equals; empty if none will do.
  [[nodiscard]] std::string_view prefers(std::span<const std::string_view> offers) const;
};

/// Sends a piece of a streamed body. False once the client has left or the server is stopping;
/// an empty piece only asks that.
using Send = std::function<bool(std::string_view piece)>;

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
  Fields headers;
  /// If set, it makes the body piece by piece. It must call `Send` often, and return on false.
  std::function<void(const Send&)> stream;
};

/// One line of plain text.
Response plain(int status, std::string_view text);

}  // namespace wits::http
