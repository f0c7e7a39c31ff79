#include "capi/parts.hpp"
#include "wits/profile.hpp"
#include "wits/rules.hpp"

namespace wits::capi {
namespace {

static_assert(WITS_PLAN_RUNNING == int(PlanReport::State::running) &&
              WITS_DECISION_ERROR == int(rules::Decision::State::error) &&
              WITS_TRACE_HALTED == int(TraceEvent::What::halted));

/// An answer: C's structs, and all that they point to.
template <class Source, class Item>
class Listing {
 public:
  explicit Listing(Source from) : source(std::move(from)) {}

  template <class T>
  const T& keep(T part) {
    const auto kept = std::make_shared<const T>(std::move(part));
    parts_.push_back(kept);
    return *kept;
  }

  Source source;
  std::vector<Item> items;

 private:
  std::vector<std::shared_ptr<const void>> parts_;
};

template <class Item, class Source>
auto& answer_listing(Instance& wits, Source source) {
  return wits.answer(Listing<Source, Item>(std::move(source)));
}

template <class Keeper>
wits_plan plan_to_c(const PlanReport& plan, Keeper& keeper) {
  std::vector<wits_plan_step> steps;
  for (const PlanReport::Step& step : plan.steps) {
    std::vector<wits_value> values;
    for (const OwnedValue& argument : step.arguments) values.push_back(to_c(argument.view()));
    steps.push_back({step.action.c_str(), keeper.keep(values).data(), values.size(), step.count});
  }
  return {keeper.keep(steps).data(),
          steps.size(),
          plan.next,
          keeper.keep(to_string(plan.steps)).c_str(),
          plan.why.c_str(),
          plan.cost,
          plan.node,
          static_cast<std::uint32_t>(plan.state)};
}

/// Runs `list(instance, runtime)`, which gives what to answer with.
template <class T, class List>
wits_error answer_list(wits_runtime runtime, const T** items, std::size_t* count,
                       const List& list) {
  clear(items, count);
  return look_at(runtime, [&](Instance& wits, const Runtime& in) {
    needed(items, "the output");
    needed(count, "count");
    give_list(list(wits, in), items, count);
  });
}

}  // namespace

wits_text answer_why(Instance& wits, Result<Explanation> explanation, wits_format format) {
  if (format > WITS_FORMAT_JSON) refuse(WITS_ERROR_INVALID, "there is no such format");
  const Explanation given = wits.take(std::move(explanation));
  return wits.answer_text(format == WITS_FORMAT_JSON ? json_text(given) : to_string(given));
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_watch(wits_runtime runtime, wits_agent agent, bool on) {
  return look_at(runtime,
                 [&](Instance&, wits::Runtime& in) { return to_c(watch(in, from_c(agent), on)); });
}

wits_error wits_set_tracing(wits_runtime runtime, wits_agent agent, bool on) {
  return look_at(runtime, [&](Instance&, wits::Runtime& in) {
    return to_c(in.set_tracing(from_c(agent), on));
  });
}

wits_error wits_why(wits_runtime runtime, wits_agent agent, const char* why_not, wits_format format,
                    wits_text* text) {
  clear(text);
  return look_at(runtime, [&](Instance& wits, const wits::Runtime& in) {
    needed(text, "text");
    const wits::Agent asked = living(in, agent);
    *text = answer_why(
        wits, why_not == nullptr ? why(in, asked) : wits::why_not(in, asked, why_not), format);
  });
}

wits_error wits_running_leaves(wits_runtime runtime, wits_agent agent, const uint32_t** nodes,
                               size_t* count) {
  return answer_list(runtime, nodes, count, [&](Instance& wits, const wits::Runtime& in) {
    const wits::Agent asked = living(in, agent);
    auto& leaves = wits.answer(std::vector<std::uint32_t>());
    running_leaves(in, asked, leaves);
    return std::span(leaves);
  });
}

wits_error wits_plans_of(wits_runtime runtime, wits_agent agent, const wits_plan** plans,
                         size_t* count) {
  return answer_list(runtime, plans, count, [&](Instance& wits, const wits::Runtime& in) {
    auto& listing = answer_listing<wits_plan>(wits, plans_of(in, living(in, agent)));
    for (const wits::PlanReport& plan : listing.source)
      listing.items.push_back(plan_to_c(plan, listing));
    return std::span(listing.items);
  });
}

wits_error wits_count_plan_failures(wits_runtime runtime) {
  return look_at(runtime,
                 [](Instance&, wits::Runtime& in) { return to_c(count_plan_failures(in)); });
}

wits_error wits_decisions_of(wits_runtime runtime, wits_agent agent,
                             const wits_decision** decisions, size_t* count) {
  return answer_list(runtime, decisions, count, [&](Instance& wits, const wits::Runtime& in) {
    auto& listing =
        answer_listing<wits_decision>(wits, wits::rules::decisions_of(in, living(in, agent)));
    for (const wits::rules::Decision& made : listing.source) {
      listing.items.push_back({listing.keep(c_strings(made.facts)).data(), made.facts.size(),
                               listing.keep(c_strings(made.answer)).data(), made.answer.size(),
                               made.cost.data(), made.cost.size(), made.node,
                               static_cast<std::uint32_t>(made.state)});
    }
    return std::span(listing.items);
  });
}

wits_error wits_start_profile(wits_runtime runtime, uint32_t sample, size_t max_spans) {
  return look_at(runtime, [&](Instance&, wits::Runtime& of) {
    return to_c(start_profile(of, {sample, max_spans}));
  });
}

wits_error wits_stop_profile(wits_runtime runtime) {
  return look_at(runtime, [](Instance&, wits::Runtime& of) { return to_c(stop_profile(of)); });
}

wits_error wits_profile_nodes(wits_runtime runtime, wits_brain brain,
                              const wits_node_profile** nodes, size_t* count) {
  return answer_list(runtime, nodes, count, [&](Instance& wits, const wits::Runtime& of) {
    const wits::Brain& asked = wits.get<BrainObject>(brain).brain;
    auto& listing = answer_listing<wits_node_profile>(wits, profile_of(of).brains);
    const auto timed = std::ranges::find(listing.source, asked, &wits::BrainProfile::brain);
    if (timed == listing.source.end()) return std::span(listing.items);
    for (const wits::NodeProfile& node : timed->nodes) {
      listing.items.push_back({node.title.c_str(), node.behavior.c_str(), node.ticks,
                               node.succeeded, node.failed, node.halted, node.own_seconds,
                               node.job_seconds, node.total_seconds});
    }
    return std::span(listing.items);
  });
}
