// The routes that tell how the run stands, and that change it or its files.

#include <nlohmann/json.hpp>

#include "asking.hpp"
#include "core/text.hpp"
#include "site.hpp"

namespace wits::studio {
namespace {

constexpr double least_speed = 0.01;
constexpr double most_speed = 1000;
constexpr std::uint64_t max_steps_at_once = 1'000'000;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json problem_json(const Diagnostic& problem) {
  return {{"file", problem.where.file_name()},
          {"line", problem.where.line},
          {"column", problem.where.column},
          {"severity", problem.severity == Severity::error ? "error" : "warning"},
          {"message", problem.message},
          {"hint", problem.hint}};
}

Json breakpoint_json(const Breakpoint& breakpoint) {
  Json made = breakpoint.when
                  ? Json{{"when", *breakpoint.when}}
                  : Json{{"brain", breakpoint.brain}, {"node", or_null(breakpoint.node)}};
  if (breakpoint.agent) made["agent"] = *breakpoint.agent;
  if (!breakpoint.error.empty()) made["error"] = breakpoint.error;
  return made;
}

Json standing_json(const Standing& standing) {
  Json breakpoints = Json::array();
  for (const Breakpoint& one : standing.breakpoints) breakpoints.push_back(breakpoint_json(one));
  Json faults = Json::array();
  for (const auto& [fault, count] : standing.faults) {
    faults.push_back(problem_json(fault));
    faults.back()["count"] = count;
  }
  const std::optional<Stop>& stop = standing.stop;
  return {{"paused", standing.paused},
          {"speed", standing.speed},
          {"profiling", standing.profiling},
          {"step_ms", standing.step_ms},
          {"ending", or_null(standing.ending)},
          {"stop",
           stop ? Json{{"breakpoint", stop->breakpoint}, {"agent", or_null(stop->agent)}} : Json()},
          {"breakpoints", std::move(breakpoints)},
          {"faults", std::move(faults)}};
}

Json news_json(const Editing::News& news) {
  Json diagnostics = Json::array();
  for (const Diagnostic& problem : news.diagnostics) diagnostics.push_back(problem_json(problem));
  return {{"files", news.files},
          {"drafts", news.drafts},
          {"applied", news.diagnostics.ok()},
          {"diagnostics", std::move(diagnostics)}};
}

std::vector<Breakpoint> breakpoints_in(const Json& list) {
  if (!list.is_array() || list.size() > max_breakpoints)
    throw Refusal(400, join("'breakpoints' must be a list of at most ", max_breakpoints));
  std::vector<Breakpoint> breakpoints;
  for (const Json& item : list) {
    const Form form(item, {"brain", "node", "when", "agent", "error"});
    const Breakpoint& made =
        breakpoints.emplace_back(Breakpoint{form.text("brain").value_or(""), form.index("node"),
                                            form.text("when"), form.index("agent")});
    if (made.node.has_value() == made.when.has_value() || (made.node && !form.text("brain")))
      throw Refusal(400, "a breakpoint has either 'brain' and 'node', or 'when'");
  }
  return breakpoints;
}

}  // namespace

double Site::tick_seconds() {
  if (subject_.tick_seconds) return *subject_.tick_seconds;
  const double latest = detail::insides(visit({}).runtime).world.dt;
  return latest > 0 ? latest : 1.0 / 60;
}

http::Response Site::get_state(const Request& /*request*/) {
  // In this order, a run that is seen to be paused is seen at its last tick.
  const Standing standing =
      subject_.live != nullptr ? *subject_.live->standing() : Standing{.paused = true};
  const Footage now = footage();
  Json state{{"run", now.run},
             {"name", subject_.name},
             {"source", subject_.source},
             {"can", capabilities()},
             {"first_tick", now.first_tick()},
             {"tick", now.recording.last_tick()},
             {"tick_seconds", tick_seconds()}};
  state.update(standing_json(standing));
  state.update(news_json(subject_.editing != nullptr ? subject_.editing->news() : Editing::News()));
  return json_response(folder_.with_names(std::move(state)));
}

http::Response Site::post_control(const Request& request) {
  const Json body = body_of(request);
  const Form form(body, {"paused", "speed", "step", "restart", "watch", "profile", "breakpoints"});
  Control wish{form.flag("paused"), form.number("speed", least_speed, most_speed),
               form.whole("step", max_steps_at_once), form.flag("profile")};
  if (const Json* const list = form.find("breakpoints")) wish.breakpoints = breakpoints_in(*list);
  const bool restarts = form.flag("restart").value_or(false);
  const std::optional<std::uint32_t> watched = form.index("watch");
  const bool steers = wish.paused || wish.speed || wish.steps || wish.profile || wish.breakpoints;
  if (steers) need("control");
  if (restarts) need("restart");
  // A game keeps its own pace.
  if (subject_.source == "game") wish.speed.reset();

  if (watched) visit({}, watched);
  if (restarts && wish.paused == true) subject_.live->control({.paused = true});
  if (restarts) subject_.editing->load_with(subject_.restart);
  if (steers) subject_.live->control(wish);
  return get_state(request);
}

http::Response Site::post_order(const Request& request) {
  need("play");
  const Json body = body_of(request);
  const Form form(body, {"command", "arguments", "preview"});
  const std::string command = required(form.text("command"), "command");
  const bool preview = form.flag("preview").value_or(false);
  const Json* const arguments = form.find("arguments");
  if (arguments == nullptr || !arguments->is_object())
    throw Refusal(400, "'arguments' must be an object");
  Json receipt;
  subject_.live->call([&] { receipt = subject_.order(command, *arguments, preview); });
  return json_response(receipt);
}

http::Response Site::get_files(const Request& /*request*/) {
  need("files");
  if (subject_.editing != nullptr) return json_response(subject_.editing->files());
  Json list = Json::array();
  for (const auto& [path, text] : subject_.recorded_files) {
    const std::string name = folder_.name_of(path);
    if (text && !name.ends_with('*') && !name.starts_with("../"))
      list.push_back(file_json(name, *text));
  }
  return json_response(list);
}

http::Response Site::post_drafts(const Request& request) {
  need("edit");
  const Json body = body_of(request);
  std::map<std::string, std::string> drafts;
  for (const auto& draft : body.items()) {
    if (!draft.value().is_string())
      throw Refusal(400, join("the draft of ", quote(draft.key()), " must be a text"));
    drafts[draft.key()] = draft.value().get<std::string>();
  }
  subject_.editing->set_drafts(std::move(drafts));
  return get_state(request);
}

http::Response Site::post_save(const Request& request) {
  need("edit");
  const Json body = body_of(request);
  const Form form(body, {"path", "text", "stamp"});
  const std::string path = required(form.text("path"), "path");
  const std::string text = required(form.text("text"), "text");
  return json_response(subject_.editing->save(path, text, required(form.text("stamp"), "stamp")));
}

http::Response Site::get_profile(const Request& /*request*/) {
  need("profile");
  return json_response(folder_.with_names(insight::json_of(subject_.live->profile())));
}

}  // namespace wits::studio
