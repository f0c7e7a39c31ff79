#pragma once

#include <list>
#include <unordered_map>

#include "rules/solver/engine/reduction.hpp"
#include "rules/solver/engine/session.hpp"
#include "rules/solver/engine/trial.hpp"

namespace wits::asp {

/// Answers the messages of protocol.hpp with clingo, one at a time.
class Engine {
 public:
  explicit Engine(const clingo::Api& api) : api_(api), symbols_(api_) {}

  std::string reply(std::string_view message, const GiveUp* give_up = nullptr);
  /// Does what need not delay a reply: frees the last search, and prepares the next like it.
  void tidy();

 private:
  struct Lesson {
    std::uint64_t key = 0;
    std::string text;
    Show show = Show::decisions;
    std::unique_ptr<Grounding> grounding;
    std::unique_ptr<Session> parsed;  ///< Ready for the next facts that are grounded afresh.
  };

  Reply learn(WireReader& in, const GiveUp* give_up);
  void forget_oldest();
  Answer check(std::string_view text);
  std::string solve(WireReader& in, const GiveUp* give_up);
  Answer search_remainder(const Budget& budget, const Deadline& deadline);
  Answer solve_reduced(const Budget& budget, const Deadline& deadline);
  Answer solve_afresh(Lesson& lesson, std::string_view facts, const Budget& budget,
                      const Deadline& deadline);
  [[nodiscard]] std::unique_ptr<Session> parse(const std::string& text) const;

  clingo::Api api_;
  Symbols symbols_;
  Reduction reduction_;
  Trial trial_;
  Alarm alarm_;
  std::list<Lesson> lessons_;  ///< The most recently used first.
  std::unordered_map<std::uint64_t, std::list<Lesson>::iterator> by_key_;
  std::size_t lessons_size_ = 0;
  std::unique_ptr<Session> blank_;  ///< Ready for the next reduction.
  std::unique_ptr<Session> used_;
  bool used_was_blank_ = false;
};

}  // namespace wits::asp
