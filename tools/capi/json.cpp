#include "insight/json.hpp"

#include <nlohmann/json.hpp>

#include "capi/parts.hpp"

namespace wits::capi {
namespace {

std::string dumped(const insight::Json& json) {
  return json.dump(-1, ' ', false, insight::Json::error_handler_t::replace);
}

/// Answers with `write(runtime)`.
template <class Write>
wits_error answer_json(wits_runtime runtime, wits_text* json, const Write& write) {
  clear(json);
  return look_at(runtime, [&](Instance& wits, const Runtime& of) {
    needed(json, "json");
    *json = wits.answer_text(write(of));
  });
}

}  // namespace

bool has_tools() { return true; }

std::string json_text(const Explanation& explanation) {
  return dumped(insight::json_of(explanation));
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_mind_json(wits_runtime runtime, wits_agent agent, wits_text* json) {
  return answer_json(runtime, json, [&](const wits::Runtime& in) {
    const wits::Agent asked = living(in, agent);
    return dumped(wits::insight::json_of(*mind_of(in, asked), *in.brain(asked)));
  });
}

wits_error wits_plan_failures_json(wits_runtime runtime, wits_text* json) {
  return answer_json(runtime, json, [](const wits::Runtime& in) {
    return dumped(wits::insight::json_of(plan_failures(in)));
  });
}

wits_error wits_profile_json(wits_runtime runtime, wits_text* json) {
  return answer_json(runtime, json, [](const wits::Runtime& of) {
    return dumped(wits::insight::json_of(profile_of(of)));
  });
}

wits_error wits_profile_trace_json(wits_runtime runtime, wits_text* json) {
  return answer_json(runtime, json, [](const wits::Runtime& of) {
    return wits::insight::chrome_trace(profile_of(of));
  });
}
