#pragma once

// The JSON of the execution API, as openapi.yaml describes it.

#include <nlohmann/json_fwd.hpp>

#include "server/http/message.hpp"
#include "wits/execution.hpp"

namespace wits::agents {

using Json = nlohmann::json;

inline constexpr std::size_t max_uploaded_files = 256;

struct Completion {
  bool succeeded = true;
  beliefs::Graph result;
};

Result<std::vector<execution::File>> read_files(std::string_view body);
Result<execution::NewAgent> read_new_agent(std::string_view body);
Result<beliefs::SceneChanges> read_scene_changes(std::string_view body);
Result<Completion> read_completion(std::string_view body);

Json json_of(const Diagnostics& diagnostics);
Json json_of(const execution::TemplateInfo& info);
Json json_of(const execution::AgentInfo& info);
Json json_of(const execution::Order& order);

/// Bytes that are not UTF-8 are replaced.
http::Response json_response(int status, const Json& body);

}  // namespace wits::agents
