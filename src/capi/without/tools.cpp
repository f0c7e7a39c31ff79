// Stands in for the folder `tools` when WITS_TOOLS is off.

#include "capi/parts.hpp"

namespace wits::capi {
namespace {

wits_error lacks_tool(std::string_view what, wits_runtime runtime, wits_text* output = nullptr) {
  clear(output);
  return run(runtime.instance, [&](Instance&) { refuse_unbuilt(what, "WITS_TOOLS"); });
}

}  // namespace

bool has_tools() { return false; }

std::string json_text(const Explanation&) { refuse_unbuilt("JSON", "WITS_TOOLS"); }

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_mind_json(wits_runtime runtime, wits_agent, wits_text* json) {
  return lacks_tool("JSON", runtime, json);
}
wits_error wits_plan_failures_json(wits_runtime runtime, wits_text* json) {
  return lacks_tool("JSON", runtime, json);
}
wits_error wits_profile_json(wits_runtime runtime, wits_text* json) {
  return lacks_tool("JSON", runtime, json);
}
wits_error wits_profile_trace_json(wits_runtime runtime, wits_text* json) {
  return lacks_tool("JSON", runtime, json);
}
wits_error wits_attach_studio(wits_runtime runtime, const wits_studio_desc*, wits_text* address) {
  return lacks_tool("Studio", runtime, address);
}
wits_error wits_detach_studio(wits_runtime runtime) { return lacks_tool("Studio", runtime); }
