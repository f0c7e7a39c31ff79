// The routes that tell of some tick. None of them runs on the stepping thread.

#include <nlohmann/json.hpp>

#include "asking.hpp"
#include "core/text.hpp"
#include "sights.hpp"
#include "site.hpp"

namespace wits::studio {
namespace {

constexpr std::size_t max_series = 64;

std::optional<std::uint64_t> tick_in(const http::Request& request) {
  return number_parameter(request, "tick");
}

http::Response nobody_there(const Runtime& runtime, std::uint32_t index) {
  return json_response(error_json(join("there is no agent ", index, " at tick ", runtime.tick())));
}

}  // namespace

Site::Visit Site::visit(std::optional<std::uint64_t> tick, std::optional<std::uint32_t> watched) {
  Seat& seat = tick ? past_ : present_;
  std::unique_lock alone(seat.taken);
  Footage now = footage();
  if (watched) seat.cursor.watch_agent(*watched);
  Runtime& runtime = seat.cursor.go(now, now.nearest(tick));
  return {std::move(alone), std::move(now), runtime};
}

http::Response Site::get_scene(const Request& request) {
  const Visit at = visit(tick_in(request));
  return json_response(at.footage.backdrop->describe(at.runtime));
}

http::Response Site::get_frame(const Request& request) {
  const Visit at = visit(tick_in(request));
  return bytes_response(frame_of(*at.footage.backdrop, at.runtime));
}

http::Response Site::get_values(const Request& request) {
  const Visit at = visit(tick_in(request));
  return json_response(values_of(*at.footage.backdrop, at.runtime));
}

http::Response Site::get_influence(const Request& request) {
  const std::string name = required_parameter(request, "name");
  return bytes_response(influence_of(visit(tick_in(request)).runtime, name));
}

http::Response Site::get_find(const Request& request) {
  const std::string where = required_parameter(request, "where");
  return json_response(find_agents(visit(tick_in(request)).runtime, where));
}

/// The stage knows the way that lies ahead. Of the past, it is the way that the agent went.
std::vector<Vec3> Site::path_of(std::uint32_t agent, std::optional<std::uint64_t> tick) {
  std::vector<Vec3> path;
  if (subject_.path && (!tick || *tick >= footage().recording.last_tick())) {
    subject_.live->call([&] { path = subject_.path(agent); });
  } else if (const std::unique_lock alone(chronicling_, std::try_to_lock); alone && tick) {
    path = chronicle_.way_from(agent, *tick);
  }
  return path;
}

http::Response Site::get_agent(const Request& request) {
  const std::uint32_t index = required(agent_parameter(request), "agent");
  Json path = Json::array();
  for (const Vec3 point : path_of(index, tick_in(request))) path.push_back(point_json(point));
  Visit at = visit(tick_in(request), index);
  const Agent agent = agent_with(at.runtime, index);
  const std::optional<Mind> mind = mind_of(at.runtime, agent);
  const std::optional<Brain> brain = at.runtime.brain(agent);
  if (!mind || !brain) return nobody_there(at.runtime, index);
  Json answer{{"tick", at.runtime.tick()}, {"path", std::move(path)}};
  at.seat.unlock();
  answer["mind"] = folder_.with_names(insight::json_of(*mind, *brain));
  return json_response(answer);
}

http::Response Site::get_why(const Request& request) {
  Question question{required(agent_parameter(request), "agent")};
  if (const auto name = http::find_field(request.query, "not")) question.why_not = *name;
  const Footage now = footage();
  question.tick = now.nearest(tick_in(request));
  const Result<Explanation> answer = why(now.recording, question);
  return json_response(answer ? folder_.with_names(insight::json_of(*answer))
                              : error_json(complaint(answer.diagnostics())));
}

http::Response Site::get_history(const Request& request) {
  std::vector<std::string> series;
  for (const auto& [name, value] : request.query) {
    if (name != "series") continue;
    if (!value.starts_with("metric:") && !value.starts_with("key:"))
      throw Refusal(400, join("a series is 'metric:NAME' or 'key:NAME', not ", quote(value)));
    series.push_back(value);
  }
  if (series.size() > max_series)
    throw Refusal(400, join("ask for at most ", max_series, " series"));
  const std::optional<std::uint32_t> agent = agent_parameter(request);
  const std::lock_guard alone(chronicling_);
  return json_response(chronicle_.history(footage(), agent, series));
}

http::Response Site::post_query(const Request& request) {
  const Json body = body_of(request);
  const Form form(body, {"agent", "query", "tick"});
  const std::uint32_t index = required(form.index("agent"), "agent");
  const std::string query = required(form.text("query"), "query");
  const Visit at = visit(form.whole("tick", INT64_MAX));
  const Agent agent = agent_with(at.runtime, index);
  if (!agent) return nobody_there(at.runtime, index);
  return json_response(query_beliefs(at.runtime, agent, query));
}

}  // namespace wits::studio
