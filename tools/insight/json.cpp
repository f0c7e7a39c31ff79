#include "insight/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace wits::insight {
namespace {

constexpr std::array change_names{"nobody", "host", "faculty", "node", "job", "message"};
constexpr std::array state_names{"unseen", "running", "succeeded", "failed", "skipped", "halted"};
constexpr std::array plan_state_names{"idle", "thinking", "waiting", "running"};
constexpr std::array span_names{"step", "faculty", "agent", "node", "job"};

template <class Names, class Enum>
const char* name_in(const Names& names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}

template <class List, class Convert>
Json array_of(const List& list, const Convert& convert) {
  Json items = Json::array();
  for (const auto& item : list) items.push_back(convert(item));
  return items;
}

Json id_json(std::uint32_t id) { return id == NodeInfo::no_parent ? Json() : Json(id); }
Json agent_json(Agent agent) { return agent ? Json(agent.index) : Json(); }

Json place_json(const Location& where) {
  if (where.line == 0) return nullptr;
  return {{"file", where.file_name()}, {"line", where.line}, {"column", where.column}};
}

/// To the digits that a float has; null for what is not finite.
Json short_number(double number) {
  if (!std::isfinite(number)) return nullptr;
  return std::abs(number) < 1e-3 || std::abs(number) > 1e9 ? number
                                                           : std::round(number * 1e7) / 1e7;
}

Json reason_json(const Reason& reason);

Json term_json(const TermValue& term) {
  Json made{{"text", term.text}, {"value", term.value}, {"key", id_json(term.key)}};
  if (!term.change) return made;
  const KeyChange& change = *term.change;
  made["change"] = {{"by", name_in(change_names, change.by)},
                    {"tick", change.tick},
                    {"text", change.text},
                    {"agent", agent_json(change.agent)},
                    {"node", id_json(change.node)},
                    {"where", place_json(change.where)},
                    {"because", array_of(change.because, reason_json)}};
  return made;
}

Json table_json(const DetailTable& table) {
  return {{"title", table.title},
          {"columns", table.columns},
          {"rows", table.rows},
          {"left_out", table.left_out}};
}

Json factor_json(const ScoreFactor& factor) {
  Json made{{"text", factor.text}, {"node", factor.node}, {"output", short_number(factor.output)}};
  if (factor.curve.empty()) return made;
  made.update({{"input", short_number(factor.input)},
               {"from", short_number(factor.from)},
               {"to", short_number(factor.to)},
               {"curve", factor.curve},
               {"samples", array_of(factor.samples, short_number)}});
  return made;
}

Json score_json(const OptionScore& score) {
  return {{"option", score.option},
          {"node", score.node},
          {"target", agent_json(score.target)},
          {"score", short_number(score.score)},
          {"rank", short_number(score.rank)},
          {"chosen", score.chosen},
          {"verdict", score.verdict},
          {"factors", array_of(score.factors, factor_json)},
          {"terms", array_of(score.terms, term_json)}};
}

Json plan_json(const PlanReport& plan) {
  const auto step_json = [](const PlanReport::Step& step) {
    return Json{{"action", step.action}, {"count", step.count}, {"text", to_string({&step, 1})}};
  };
  return {{"state", name_in(plan_state_names, plan.state)},
          {"steps", array_of(plan.steps, step_json)},
          {"next", plan.next},
          {"cost", plan.cost},
          {"why", plan.why}};
}

Json reason_json(const Reason& reason) {
  Json made{{"topic", reason.topic},
            {"text", reason.text},
            {"depth", reason.depth},
            {"node", id_json(reason.node)},
            {"where", place_json(reason.where)},
            {"tick", reason.tick == 0 ? Json() : Json(reason.tick)}};
  if (reason.holds) made["holds"] = *reason.holds;
  if (reason.about != NodeInfo::no_parent) made["about"] = reason.about;
  if (!reason.terms.empty()) made["terms"] = array_of(reason.terms, term_json);
  if (!reason.tables.empty()) made["tables"] = array_of(reason.tables, table_json);
  if (!reason.scores.empty()) made["scores"] = array_of(reason.scores, score_json);
  if (reason.plan) made["plan"] = plan_json(*reason.plan);
  return made;
}

Json node_json(const Brain& brain, std::size_t id, const std::string& title) {
  const NodeInfo& info = brain.nodes()[id];
  return {{"node", id},
          {"parent", id_json(info.parent)},
          {"kind", info.kind},
          {"title", title},
          {"where", place_json(info.where)}};
}

Json brain_json(const BrainProfile& profile) {
  Json nodes = Json::array();
  for (const NodeProfile& node : profile.nodes) {
    nodes.push_back(node_json(profile.brain, nodes.size(), node.title));
    nodes.back().update({{"behavior", node.behavior},
                         {"ticks", node.ticks},
                         {"succeeded", node.succeeded},
                         {"failed", node.failed},
                         {"halted", node.halted},
                         {"own_seconds", node.own_seconds},
                         {"job_seconds", node.job_seconds},
                         {"total_seconds", node.total_seconds}});
  }
  const auto behavior_json = [](const BehaviorProfile& behavior) {
    return Json{{"name", behavior.name},
                {"ticks", behavior.ticks},
                {"own_seconds", behavior.own_seconds},
                {"total_seconds", behavior.total_seconds}};
  };
  return {{"brain", profile.brain.name()},
          {"agent_ticks", profile.agent_ticks},
          {"seconds", profile.seconds},
          {"waking_seconds", profile.waking_seconds},
          {"behaviors", array_of(profile.behaviors, behavior_json)},
          {"nodes", std::move(nodes)},
          {"never_ran", profile.never_ran}};
}

Json span_json(const Profile& profile, const ProfileSpan& span) {
  using Of = ProfileSpan::Of;
  Json event{{"name", "step"},
             {"cat", name_in(span_names, span.of)},
             {"ph", "X"},
             {"ts", static_cast<double>(span.begin) / 1e3},
             {"dur", static_cast<double>(span.end - span.begin) / 1e3},
             {"pid", 1},
             {"tid", span.thread + 1}};
  if (span.of != Of::faculty && span.of != Of::node)
    event["args"] = {{span.of == Of::step ? "tick" : "agent", span.number}};
  if (span.of == Of::step) return event;
  const BrainProfile& brain = profile.brains[span.brain];
  event["name"] = span.of == Of::agent ? brain.brain.name() : brain.nodes[span.node].title;
  return event;
}

}  // namespace

Json json_of(const Explanation& explanation) {
  return {{"agent", explanation.agent.index},
          {"tick", explanation.tick},
          {"brain", explanation.brain},
          {"summary", explanation.summary},
          {"reasons", array_of(explanation.reasons, reason_json)}};
}

Json json_of(const Mind& mind, const Brain& brain) {
  Json nodes = Json::array();
  for (const NodeState& node : mind.nodes) {
    nodes.push_back(node_json(brain, nodes.size(), node.title));
    nodes.back().update({{"is", name_in(state_names, node.is)},
                         {"tick", node.tick ? Json(*node.tick) : Json()},
                         {"reasons", array_of(node.reasons, reason_json)},
                         {"now", array_of(node.now, reason_json)}});
  }
  return {{"brain", brain.name()},
          {"nodes", std::move(nodes)},
          {"keys", array_of(mind.keys, term_json)}};
}

Json json_of(std::span<const PlanFailure> failures) {
  return array_of(failures, [](const PlanFailure& failure) {
    return Json{{"where", place_json(failure.where)},
                {"why", failure.why},
                {"count", failure.count},
                {"first_agent", failure.first_agent.index},
                {"first_tick", failure.first_tick}};
  });
}

Json json_of(const Profile& profile) {
  return {{"steps", profile.steps},
          {"sample", profile.sample},
          {"brains", array_of(profile.brains, brain_json)}};
}

std::string chrome_trace(const Profile& profile) {
  // Of two spans that begin together, a reader takes the first for the outer.
  std::vector<ProfileSpan> spans = profile.spans;
  std::ranges::stable_sort(
      spans, {}, [](const ProfileSpan& span) { return std::pair(span.begin, -span.end); });
  std::string text = R"({"displayTimeUnit":"ns","traceEvents":[)"
                     "\n"
                     R"({"name":"process_name","ph":"M","pid":1,"args":{"name":"Wits"}})";
  for (const ProfileSpan& span : spans)
    text += ",\n" + span_json(profile, span).dump(-1, ' ', false, Json::error_handler_t::replace);
  return text + "\n]}\n";
}

}  // namespace wits::insight
