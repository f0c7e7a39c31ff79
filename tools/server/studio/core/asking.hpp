#pragma once

// Reading requests and making responses. What is wrong with a request is thrown as a Refusal.

#include <stdexcept>

#include "insight/json.hpp"
#include "server/http/server.hpp"

namespace wits::studio {

using insight::Json;

inline constexpr std::size_t max_body_depth = 8;
inline constexpr std::size_t max_body_values = 10'000;

struct Refusal : std::runtime_error {
  Refusal(int http_status, const std::string& cause) : runtime_error(cause), status(http_status) {}

  int status;
};

http::Response json_response(const Json& body, int status = 200);
http::Response bytes_response(std::string bytes);
/// `{"error": cause}`.
Json error_json(std::string_view cause);

/// A whole number from 0 to `most`; nothing if the parameter is absent.
std::optional<std::uint64_t> number_parameter(const http::Request& request, std::string_view name,
                                              std::uint64_t most = INT64_MAX);
std::optional<std::uint32_t> agent_parameter(const http::Request& request);
std::string required_parameter(const http::Request& request, std::string_view name);

/// A request's body, which is a JSON object.
Json body_of(const http::Request& request);

/// The fields of a JSON object. One that is null counts as absent.
class Form {
 public:
  /// It refuses any field but these.
  Form(const Json& object, const std::vector<std::string_view>& known);

  [[nodiscard]] const Json* find(const std::string& name) const;
  [[nodiscard]] std::optional<bool> flag(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(const std::string& name,
                                                   std::uint64_t most) const;
  [[nodiscard]] std::optional<std::uint32_t> index(const std::string& name) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, double least,
                                             double most) const;

 private:
  const Json& object_;
};

[[noreturn]] void refuse_missing(std::string_view name);

template <class T>
T required(std::optional<T> given, std::string_view name) {
  if (!given) refuse_missing(name);
  return *std::move(given);
}

}  // namespace wits::studio
