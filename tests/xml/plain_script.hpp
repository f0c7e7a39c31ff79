#pragma once

// BehaviorTree.CPP's blackboards and scripts, written plainly and with none of Wits's code.

#include <map>
#include <optional>
#include <string>
#include <variant>

namespace plain {

using Value = std::variant<double, std::string>;

std::optional<double> as_number(const Value& value);

struct Entry {
  std::optional<Value> value;
  int writes = 0;
};

struct Blackboard {
  Entry& find(const std::string& name);
  void write(const std::string& name, Value value);

  Blackboard* caller = nullptr;
  bool autoremap = false;
  std::map<std::string, std::string> links;
  std::map<std::string, Entry> own;
};

/// Throws if the script reads an entry that is not set.
Value run_script(const std::string& script, Blackboard& blackboard);

}  // namespace plain
