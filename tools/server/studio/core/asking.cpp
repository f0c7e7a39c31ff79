#include "asking.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace wits::studio {
namespace {

[[noreturn]] void refuse_value(std::string_view name, std::string_view wanted) {
  throw Refusal(400, join(quote(name), " must be ", wanted));
}

[[noreturn]] void refuse_number(std::string_view name, std::uint64_t most) {
  refuse_value(name, join("a whole number from 0 to ", most));
}

}  // namespace

void refuse_missing(std::string_view name) { throw Refusal(400, quote(name) + " is missing"); }

http::Response json_response(const Json& body, int status) {
  return {status, "application/json", body.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

http::Response bytes_response(std::string bytes) {
  return {200, "application/octet-stream", std::move(bytes)};
}

Json error_json(std::string_view cause) { return {{"error", cause}}; }

std::optional<std::uint64_t> number_parameter(const http::Request& request, std::string_view name,
                                              std::uint64_t most) {
  const std::optional<std::string_view> text = http::find_field(request.query, name);
  if (!text) return std::nullopt;
  std::uint64_t number = 0;
  const char* const end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, number);
  if (error != std::errc() || stop != end || number > most) refuse_number(name, most);
  return number;
}

std::optional<std::uint32_t> agent_parameter(const http::Request& request) {
  return number_parameter(request, "agent", UINT32_MAX);
}

std::string required_parameter(const http::Request& request, std::string_view name) {
  return std::string(required(http::find_field(request.query, name), name));
}

Json body_of(const http::Request& request) {
  std::size_t values = 0;
  const auto count = [&values](int depth, Json::parse_event_t event, const Json& /*parsed*/) {
    using Event = Json::parse_event_t;
    if (static_cast<std::size_t>(depth) > max_body_depth)
      throw Refusal(400, join("the body nests deeper than ", max_body_depth));
    if (event != Event::key && event != Event::object_start && event != Event::array_start &&
        ++values > max_body_values) {
      throw Refusal(400, join("the body has more than ", max_body_values, " values"));
    }
    return true;
  };
  try {
    Json body = Json::parse(request.body, count);
    if (body.is_object()) return body;
  } catch (const Json::parse_error& error) {
    throw Refusal(400, join("the body is not JSON, at byte ", error.byte));
  } catch (const Json::out_of_range&) {
    throw Refusal(400, "the body has a number that is too large");
  }
  throw Refusal(400, "the body must be a JSON object");
}

Form::Form(const Json& object, const std::vector<std::string_view>& known) : object_(object) {
  if (!object.is_object()) throw Refusal(400, join("expected an object, not ", object.type_name()));
  for (const auto& field : object.items()) {
    if (std::ranges::count(known, field.key()) != 0) continue;
    const std::string hint = did_you_mean(field.key(), known);
    throw Refusal(400,
                  join("there is no field ", quote(field.key()), hint.empty() ? "" : "; ", hint));
  }
}

const Json* Form::find(const std::string& name) const {
  const auto found = object_.find(name);
  return found == object_.end() || found->is_null() ? nullptr : &*found;
}

std::optional<bool> Form::flag(const std::string& name) const {
  const Json* const value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_boolean()) refuse_value(name, "true or false");
  return value->get<bool>();
}

std::optional<std::string> Form::text(const std::string& name) const {
  const Json* const value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) refuse_value(name, "a text");
  return value->get<std::string>();
}

std::optional<std::uint64_t> Form::whole(const std::string& name, std::uint64_t most) const {
  const Json* const value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number_unsigned() || value->get<std::uint64_t>() > most) refuse_number(name, most);
  return value->get<std::uint64_t>();
}

std::optional<std::uint32_t> Form::index(const std::string& name) const {
  return whole(name, UINT32_MAX);
}

std::optional<double> Form::number(const std::string& name, double least, double most) const {
  const Json* const value = find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number() || value->get<double>() < least || value->get<double>() > most)
    refuse_value(name, join("a number from ", least, " to ", most));
  return value->get<double>();
}

}  // namespace wits::studio
