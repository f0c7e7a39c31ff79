#pragma once

#include "wits/plans.hpp"

/// Why an agent does what it does. A tick here is what Runtime::tick gave before that step.
namespace wits {

/// The last change of a key.
struct Change {
  enum class By : std::uint8_t { nobody, host, faculty, node, job, message };

  By by = By::nobody;  ///< `nobody`: it has had its value since the agent began.
  std::uint64_t tick = 0;
  Agent agent;                               ///< Whose faculty, node, job or message it was.
  std::uint32_t node = NodeInfo::no_parent;  ///< In that agent's brain.
  Location where;
  std::string text;  ///< Such as `the expert 'vision'`.
};

/// A part of an expression, with its value.
struct Term {
  static constexpr std::uint32_t no_key = ~0U;

  std::string text;
  std::string value;
  std::uint32_t key = no_key;    ///< An index into Brain::keys, if it is a key.
  std::optional<Change> change;  ///< For a key, if that is known.
};

/// Details of any technique. A list is a table without columns, with one cell in each row.
struct Table {
  std::string title;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
  std::size_t left_out = 0;  ///< Further rows.
};

/// One thing that a node has to tell.
struct Reason {
  std::string topic;
  std::uint32_t node = NodeInfo::no_parent;  ///< An index into Brain::nodes.
  std::uint64_t tick = 0;
  std::string text;
  std::vector<Term> terms;
  std::vector<Table> tables;
  std::optional<PlanReport> plan;
};

}  // namespace wits
