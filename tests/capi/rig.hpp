#pragma once

#include <gmock/gmock.h>

#include <span>
#include <string>
#include <vector>

#include "wits/wits.h"

#define EXPECT_OK(call) EXPECT_EQ(call, WITS_OK) << wits_message(&wits)
#define ASSERT_OK(call) ASSERT_EQ(call, WITS_OK) << wits_message(&wits)

namespace wits::test {

using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

inline wits_text text_of(std::string_view text) { return {text.data(), text.size()}; }
inline std::string string_of(wits_text text) { return {text.data, text.size}; }

/// An open instance with actions, and after `start` a runtime with one agent.
class CApi : public testing::Test {
 public:
  CApi() {
    EXPECT_OK(wits_open(&wits));
    EXPECT_OK(wits_create_actions(&wits, &actions));
    EXPECT_OK(wits_default_runtime_desc(&options, sizeof options));
    options.user = this;
  }
  ~CApi() override { wits_close(&wits); }

  /// What a callback was registered by.
  static CApi& of(void* user) { return *static_cast<CApi*>(user); }
  static CApi& of(const wits_call* call) { return of(call->user); }

  wits_action_desc action(const char* name, wits_form form, wits_run_fn run = nullptr,
                          std::span<const wits_parameter> parameters = {}) {
    wits_action_desc desc;
    EXPECT_OK(wits_default_action_desc(&desc, sizeof desc));
    desc.name = name;
    desc.form = form;
    desc.run = run;
    desc.user = this;
    desc.parameters = parameters.data();
    desc.parameter_count = parameters.size();
    return desc;
  }
  void add(const wits_action_desc& desc) { EXPECT_OK(wits_add_action(actions, &desc, nullptr)); }

  wits_brain_desc brain_desc() {
    wits_brain_desc desc;
    EXPECT_OK(wits_default_brain_desc(&desc, sizeof desc));
    desc.actions = actions;
    return desc;
  }
  wits_brain make(const wits_brain_desc& desc) {
    wits_brain made;
    EXPECT_OK(wits_create_brain(&wits, &desc, &made));
    return made;
  }
  wits_brain make(const std::string& yaml, const char* path = "test.brain.yaml") {
    const std::string text = "wits: 1\n" + yaml;
    wits_brain_desc desc = brain_desc();
    desc.path = path;
    desc.text = text_of(text);
    return make(desc);
  }

  void start(wits_brain with) {
    brain = with;
    EXPECT_OK(wits_create_runtime(&wits, &options, &runtime));
    EXPECT_OK(wits_spawn(runtime, brain, &agent, 1));
  }
  void start(const std::string& yaml) { start(make(yaml)); }

  wits_key key(const char* name) {
    wits_key found;
    EXPECT_OK(wits_find_key(brain, name, &found));
    return found;
  }
  std::string spelt(const wits_value& value) {
    wits_text text;
    EXPECT_OK(wits_value_text(&wits, &value, &text));
    return string_of(text);
  }
  std::string get(const char* name, wits_agent whose = {}) {
    wits_value value;
    EXPECT_OK(wits_get(runtime, whose.generation != 0 ? whose : agent, key(name), &value));
    return spelt(value);
  }
  void set(const char* name, const wits_value& value) {
    EXPECT_OK(wits_set(runtime, agent, key(name), &value));
  }

  /// Such as `walk 3 north`, or `stop walk`.
  Lines spelt(const wits_instruction* instructions, std::size_t count,
              const wits_value* arguments) {
    Lines lines;
    for (const wits_instruction& instruction : std::span(instructions, count)) {
      const char* name = "";
      EXPECT_OK(wits_action_name(&wits, instruction.action, &name));
      lines.push_back((instruction.order == WITS_ORDER_STOP ? "stop " : "") + std::string(name));
      for (std::size_t i = 0; i < instruction.argument_count; ++i) {
        lines.back() += " " + spelt(arguments[instruction.first_argument + i]);
      }
    }
    return lines;
  }
  /// Gives the instructions of all those steps.
  Lines step(int steps = 1) {
    Lines lines;
    for (; steps > 0; --steps) {
      EXPECT_OK(wits_step(runtime, 0.25));
      EXPECT_OK(wits_read_frame(runtime, &frame, sizeof frame));
      for (const std::string& line :
           spelt(frame.instructions, frame.instruction_count, frame.arguments)) {
        lines.push_back(line);
      }
    }
    return lines;
  }
  std::string faults() {
    EXPECT_OK(wits_read_frame(runtime, &frame, sizeof frame));
    std::string text;
    for (const wits_diagnostic& fault : std::span(frame.faults, frame.fault_count))
      text += fault.text;
    return text;
  }
  wits_error complete(wits_ticket ticket, wits_status status = WITS_SUCCESS) const {
    const wits_result result{ticket, status};
    return wits_complete(runtime, &result, 1);
  }
  std::uint64_t hash(wits_runtime which = {}) {
    std::uint64_t value = 0;
    EXPECT_OK(wits_state_hash(which.id != 0 ? which : runtime, &value));
    return value;
  }
  std::string message() const { return wits_message(&wits); }

  wits_instance wits{};
  wits_actions actions{};
  wits_runtime_desc options{};
  wits_brain brain{};
  wits_runtime runtime{};
  wits_agent agent{};
  wits_frame frame{};
  Lines log;
};

}  // namespace wits::test
