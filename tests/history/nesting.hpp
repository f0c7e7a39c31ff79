#pragma once

// Brains in which one technique holds another, and a host that keeps strict books on them.

#include <map>

#include "history/game.hpp"

namespace wits::test {

/// Each runs `walk(@1)`, then the behaviour BODY, then `walk(@2)`, by its own means. `%` stands for
/// its name and `@` for its number. Each text holds entries of the section that it is named after.
struct Technique {
  std::string name;
  std::string kind;     ///< Of the node that is labelled `%`.
  std::string grounds;  ///< The topic of the reason that this node gives.
  std::string behavior;
  std::string action_set;
  std::string motion;
};

inline const std::vector<Technique> techniques{{"tree", "priority", "test", R"(
    name: %
    priority:
      - {if: mood < 0, fight: }
      - [{walk: @1}, BODY, {walk: @2}])"},
                                               {"states", "states", "transition", R"(
    name: %
    states:
      before: {update: {walk: @1}, transitions: [{to: during, on: success}]}
      during: {update: BODY, exit: {walk: @2}, transitions: [{to: success, on: success}]})"},
                                               {"utility", "utility", "scores", R"(
    name: %
    utility:
      - {do: fight, considerations: [1 - mood]}
      - {do: [{walk: @1}, BODY, {walk: @2}], considerations: [mood]})"},
                                               {"planner", "plan", "plan", R"(
    - set: %_stage = 0
    - {name: %, plan: {goal: %_stage == 3, actions: %_set}})",
                                                R"(
    actions:
      third: {needs: %_stage == 2, effects: %_stage = 3, do: {walk: @2}}
      second: {needs: %_stage == 1, effects: %_stage = 2, do: BODY}
      first: {needs: %_stage == 0, effects: %_stage = 1, do: {walk: @1}})"},
                                               {"rules", "rules", "answer", R"(
    name: %
    rules:
      latency: 2
      sensors: {mood: {value: mood, scale: 10}}
      actions: [walk, BODY]
      program: |
        applyAction(1,walk) :- mood(_,_,M), M > 0.
        applyAction(2,"BODY"). applyAction(3,walk).
        actionArgument(1,where,@1). actionArgument(3,where,@2).)"},
                                               {"beliefs", "instruct", "query", R"(
    - update: "DELETE WHERE { <urn:%> <urn:is> ?state } ; INSERT DATA { <urn:%> <urn:at> @1 }"
    - name: %
      instruct: "SELECT ?Place { <urn:%> <urn:at> ?Place }"
      motion: %_motion
      validate: "ASK { <urn:%> <urn:is> 'done' }")",
                                                "", R"(
    properties: {Place: int}
    sequence:
      - walk: Place
      - BODY
      - update: "INSERT DATA { <urn:%> <urn:is> 'done' }"
      - walk: Place + 1)"}};

/// The walks of a whole run.
inline const std::vector<int> nested_walks{11, 21, 30, 22, 12};

/// The brain's text. Setting its key `halt` halts all of it.
inline std::string nest(const Technique& outer, const Technique& inner) {
  const auto section = [&](const std::string& title, std::string Technique::*part,
                           const std::string& suffix) {
    std::string all;
    for (const bool is_outer : {true, false}) {
      const std::string& entry = (is_outer ? outer : inner).*part;
      if (entry.empty()) continue;
      std::string text = join("  %", suffix, ":", entry, "\n");
      const std::map<std::string, std::string> words{{"%", is_outer ? "outer" : "inner"},
                                                     {"@", is_outer ? "1" : "2"},
                                                     {"BODY", is_outer ? "inner" : "core"}};
      for (const auto& [mark, word] : words) {
        for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;)
          text.replace(at, mark.size(), word);
      }
      all += text;
    }
    return all.empty() ? all : join(title, ":\n", all);
  };
  return join("blackboard: {mood: 0.8, halt: false, ends: 0, outer_stage: 0, inner_stage: 0}\n",
              section("action_sets", &Technique::action_set, "_set"),
              section("motions", &Technique::motion, "_motion"),
              section("behaviors", &Technique::behavior, ""),
              "  core: [{walk: 30}, {wait: 2s}]\n"
              "  main: {if: '!halt', do: [outer, {set: ends += 1}, {wait_until: false}]}\n");
}

/// Completes each instruction in the second step after its start. An instruction that ends twice,
/// or that never began, fails the test.
class Bookkeeper : public Game {
 public:
  struct Books {
    struct Open {
      Ticket ticket;
      int place = 0;
      int steps_left = 2;
    };

    std::vector<Open> open;
    std::vector<int> started;
    std::vector<int> stopped;
  };

  Bookkeeper() : Game(options()) {}
  static RuntimeOptions options() {
    RuntimeOptions made;
    made.solver.in_process = true;
    return made;
  }

  void advance() {
    runtime.step(1);
    EXPECT_EQ(to_string(runtime.faults()), "");
    for (const Instruction& order : runtime.instructions()) take(order);
    for (Books::Open& one : books.open) {
      if (--one.steps_left != 0 || !runtime.alive(agent)) continue;
      EXPECT_EQ(runtime.complete(one.ticket, Status::success), Error::none) << one.place;
    }
    if (runtime.alive(agent))
      std::erase_if(books.open, [](const Books::Open& one) { return one.steps_left == 0; });
  }

  [[nodiscard]] bool is_done() const { return show(agent, "ends") != "0"; }
  void run_to_end() {
    for (int steps = 0; steps < 100 && !is_done(); ++steps) advance();
    EXPECT_TRUE(is_done());
    EXPECT_TRUE(books.open.empty());
  }
  void set_halt(bool on) { runtime.set(agent, runtime.brain(agent)->key<bool>("halt"), on); }

  Agent agent;
  Books books;

 private:
  void take(const Instruction& order) {
    const auto known = std::ranges::find(books.open, order.ticket, &Books::Open::ticket);
    if (order.order == Instruction::Order::start) {
      ASSERT_TRUE(known == books.open.end());
      books.started.push_back(static_cast<int>(order.arguments[0].number()));
      books.open.push_back({order.ticket, books.started.back()});
      return;
    }
    ASSERT_TRUE(known != books.open.end()) << "a stop for what does not run";
    books.stopped.push_back(known->place);
    books.open.erase(known);
  }
};

}  // namespace wits::test
