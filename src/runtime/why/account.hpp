#pragma once

// How a node explains itself to `wits why` and Studio. There are two moments for it.
//
// 1. When it decides: in its tick, or in a turn of its job. The account is false unless someone
//    asks about this agent, so build every text inside the `if`:
//
//        if (const Account account{worker, "query"}) {
//          account.say(join("the query found ", rows.size(), " rows"));
//          account.list("query", {text_});
//          account.table("bindings", {"?food", "?price"}, rows);
//        }
//
//    It belongs to the node that is being ticked, or to the one whose JobSite has the turn. It
//    stands until that node gives another with the same topic, or starts afresh.
//
// 2. When it is asked, between steps: Behavior::explain gives an account of what the record holds,
//    which is all that can be told of an agent that nobody watched. Its `state` is null unless the
//    node is running. PlanNode::explain tells of the plan; an override should call it.
//
// Explaining must change no result: write no key, draw no number, and call nothing of the host's.

#include <string>
#include <vector>

#include "runtime/worker.hpp"

namespace wits {
struct Reason;
}

namespace wits::detail {

/// One thing that a node has to tell.
class Account {
 public:
  /// `topic` is a word or two that readers of the JSON can go by: `facts`, `answer`, `query`.
  Account(Worker& worker, std::string_view topic)
      : worker_(worker), reason_(worker.witness == nullptr ? nullptr : open(worker, topic)) {}

  /// For a node that is never ticked itself, such as an expert.
  Account(Worker& worker, std::string_view topic, std::uint32_t node)
      : worker_(worker), reason_(worker.witness == nullptr ? nullptr : open(worker, topic, node)) {}

  /// Only while this is true may anything below be called.
  explicit operator bool() const { return reason_ != nullptr; }

  /// One line for a designer, in lower case and without a full stop.
  void say(std::string text) const;
  /// The same for what keeps the node from running or succeeding, which `why_not` looks for.
  void object(std::string text) const;
  /// Takes over the parts of the condition that a node evaluated last: see probe.hpp.
  void cite(std::uint32_t node) const;
  /// A named value. Symbols are spelt out, and entities are given with their brain.
  void value(std::string name, const Value& value) const;
  /// The present value of one of the brain's keys, with who last changed it and when.
  void key(std::uint32_t key) const;
  /// Such as facts, one to a line.
  void list(std::string title, std::vector<std::string> items) const;
  /// Rows past `most_rows` are only counted, here and in a list.
  void table(std::string title, std::vector<std::string> columns,
             std::vector<std::vector<std::string>> rows) const;
  static constexpr std::size_t most_rows = 1000;

  /// A value as `value` would show it.
  [[nodiscard]] std::string spell(const Value& value) const;
  /// For what has a form of its own in wits/why.hpp.
  [[nodiscard]] Reason& reason() const { return *reason_; }

 private:
  static Reason* open(Worker& worker, std::string_view topic);
  static Reason* open(Worker& worker, std::string_view topic, std::uint32_t node);

  Worker& worker_;
  Reason* reason_;
};

}  // namespace wits::detail
