#pragma once

#include <gmock/gmock.h>

#include "scenario/dry_run.hpp"
#include "support/documents.hpp"
#include "wits/actions.hpp"
#include "xml/plain_tree.hpp"

namespace wits::test {

using Leaves = std::map<std::string, std::string>;
using Entries = std::map<std::string, plain::Value>;

/// All that a run of a tree shows.
struct Course {
  std::vector<std::string> ticks;
  Entries entries;

  bool operator==(const Course&) const = default;
};
std::ostream& operator<<(std::ostream& out, const Course& course);

plain::Value as_plain(const Value& value);
Entries entries_of(const plain::Blackboard& blackboard);

/// A leaf that gives `results` in a cycle, and logs its ticks and halts.
void add_scripted_leaf(Actions& actions, const std::string& id, std::string& results,
                       std::string& log);

/// A format 4 file whose tree `Main` is `nodes`.
std::string tree_file(const std::string& nodes, const std::string& rest = {});
/// Runs a file as `wits tree` does. Any problem or fault fails the test.
Course course_of(const Files& files, const std::string& path, const Leaves& leaves, int ticks);
Course course_of(const std::string& xml, const Leaves& leaves, int ticks);

/// As `wits convert` does.
Result<std::string> converted(const Files& files, const std::string& path, bool to_xml);
/// From XML to YAML and back.
std::string round_trip(const std::string& xml);

}  // namespace wits::test
