#include "formats/xml/vocabulary.hpp"

#include <algorithm>
#include <array>

namespace wits::xml {
namespace {

using Renaming = std::pair<std::string_view, std::string_view>;

constexpr std::array older_names{
    Renaming{"SequenceStar", "SequenceWithMemory"},
    Renaming{"FallbackStar", "Fallback"},
    Renaming{"RetryUntilSuccesful", "RetryUntilSuccessful"},
    Renaming{"success_threshold", "success_count"},
    Renaming{"threshold", "success_count"},
    Renaming{"failure_threshold", "failure_count"},
};

std::string_view present_name(std::string_view name) {
  const auto* const renamed = std::ranges::find(older_names, name, &Renaming::first);
  return renamed != older_names.end() ? renamed->second : name;
}

BuiltIn switch_node(std::string_view id, std::uint32_t cases) {
  BuiltIn node{id, "switch", cases + 1, cases + 1, {{"variable", "value", Spelling::value, true}}};
  for (const std::string_view name : {"case_1", "case_2", "case_3", "case_4", "case_5", "case_6"}) {
    if (node.ports.size() <= cases) node.ports.push_back({name, name});
  }
  return node;
}

BuiltIn loop_node(std::string_view id, std::string_view type) {
  const std::vector<Port> ports{{"queue", "items", Spelling::text, true},
                                {"value", "into", Spelling::entry},
                                {"if_empty", "if_empty", Spelling::status}};
  return {id, "for_each", 1, 1, ports, "type", type};
}

}  // namespace

std::span<const BuiltIn> built_ins() {
  using enum Spelling;
  constexpr std::uint32_t many = detail::many_children;
  constexpr Port watched{"entry", "entry", entry, true};
  constexpr Port attempts{"num_attempts", "times", value, true};
  static const BuiltIn table[] = {
      {"Sequence", "sequence", 1, many},
      {"Fallback", "selector", 1, many},
      {"ReactiveSequence", "reactive_sequence", 1, many},
      {"ReactiveFallback", "priority", 1, many},
      {"AsyncSequence", "async_sequence", 1, many},
      {"AsyncFallback", "async_selector", 1, many},
      {"SequenceWithMemory", "sequence_with_memory", 1, many},
      {"Parallel",
       "parallel",
       1,
       many,
       {{"success_count", "successes"}, {"failure_count", "failures"}}},
      {"ParallelAll", "parallel_all", 1, many, {{"max_failures", "failures"}}},
      {"IfThenElse", "if_then_else", 2, 3},
      {"WhileDoElse", "while_do_else", 2, 3},
      {"TryCatch", "try_catch", 2, many, {{"catch_on_halt", "catch_on_halt"}}},
      switch_node("Switch2", 2),
      switch_node("Switch3", 3),
      switch_node("Switch4", 4),
      switch_node("Switch5", 5),
      switch_node("Switch6", 6),

      {"Inverter", "invert", 1, 1},
      {"ForceSuccess", "force_success", 1, 1},
      {"ForceFailure", "force_failure", 1, 1},
      {"KeepRunningUntilFailure", "until_failure", 1, 1},
      {"Repeat", "repeat", 1, 1, {{"num_cycles", "times", value, true}}, "yield", "true"},
      {"RetryUntilSuccessful", "retry", 1, 1, {attempts}, "yield", "true"},
      {"RunOnce", "once", 1, 1, {{"then_skip", "then_skip"}}},
      {"Precondition",
       "precondition",
       1,
       1,
       {{"if", "condition", script, true}, {"else", "else", status}}},
      {"Timeout", "timeout", 1, 1, {{"msec", "duration", time_limit, true}}},
      {"Delay", "delay", 1, 1, {{"delay_msec", "duration", milliseconds, true}}},
      loop_node("LoopInt", "int"),
      loop_node("LoopBool", "bool"),
      loop_node("LoopDouble", "double"),
      loop_node("LoopString", "string"),
      {"SkipUnlessUpdated", "when_updated", 1, 1, {watched}, "else", "skipped"},
      {"WaitValueUpdate", "when_updated", 1, 1, {watched}, "else", "running"},

      {"AlwaysSuccess", "succeed"},
      {"AlwaysFailure", "fail"},
      {"Script", "set", 0, 0, {{"code", "script", script, true}}},
      {"ScriptCondition", "check", 0, 0, {{"code", "condition", script, true}}},
      {"SetBlackboard",
       "assign",
       0,
       0,
       {{"output_key", "key", name, true}, {"value", "value", text, true}}},
      {"UnsetBlackboard", "unset", 0, 0, {{"key", "key", name, true}}},
      {"WasEntryUpdated", "was_updated", 0, 0, {watched}},
      {"Sleep", "wait", 0, 0, {{"msec", "duration", milliseconds, true}}},
  };
  return table;
}

const BuiltIn* find_built_in(std::string_view id) {
  const auto found = std::ranges::find(built_ins(), present_name(id), &BuiltIn::id);
  return found != built_ins().end() ? &*found : nullptr;
}

const Port* find_port(std::span<const Port> ports, std::string_view attribute) {
  const auto found = std::ranges::find(ports, present_name(attribute), &Port::attribute);
  return found != ports.end() ? &*found : nullptr;
}

std::span<const Port> condition_ports() {
  using enum Spelling;
  static constexpr Port ports[] = {
      {"_failureIf", "failure_if", script}, {"_successIf", "success_if", script},
      {"_skipIf", "skip_if", script},       {"_while", "while", script},
      {"_onSuccess", "on_success", script}, {"_onFailure", "on_failure", script},
      {"_onHalted", "on_halted", script},   {"_post", "post", script},
  };
  return ports;
}

}  // namespace wits::xml
