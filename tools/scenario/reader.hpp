#pragma once

#include <set>

#include "casting.hpp"
#include "formats/yaml/checker.hpp"

namespace wits::scenario {

/// Fills a Suite from a scenario file.
class SuiteReader : yaml::Checker {
 public:
  SuiteReader(Suite& suite, const HostOf& host, const ReadFile& read, Diagnostics& problems)
      : Checker(problems), suite_(suite), read_(read), offer_{host} {}

  void document(const yaml::Item& root);

 private:
  using Item = yaml::Item;

  // The file as a whole, in reader.cpp.
  void name_actions(const Item& actions);
  bool add_member(std::string name, const Item& settings);
  void share_scripts(const Item& actions);
  void add_wall(const Item& item);
  Test test(const Item& item);

  // Steps, in step_reader.cpp.
  Step step(const Item& item);
  std::vector<Placement> placements(const Item& item, std::string_view field);
  std::vector<Assignment> assignments(const Item& item, const Member& member);
  Script script(const Item& item, const Member& member);
  Outcome outcome(const Item& item, const Member& member);
  std::optional<Message> message(const Item& item, const Member& member);
  std::pair<Noise, std::optional<Role>> noise(const Item& item);
  Expectations expectations(const Item& item, const Member& member);
  std::vector<Pattern> patterns(const Item& expect, std::string_view field, const Member& member);
  void pattern_arguments(const Item& item, std::span<const Parameter> parameters, Pattern& pattern);

  // Names and values, in value_reader.cpp. Each reports what it cannot find.
  /// One that is present at this point of the test.
  std::optional<Role> role(const Item& name);
  const KeyInfo* key(const Item& name, const Member& member);
  const detail::Definition* action(const Item& name, const Member& member);
  std::optional<Given> given(const Item& item, Type type, std::string_view what);
  Vec3 point(const Item& item, std::string_view what);
  Wanted wanted(const Item& item, Type type, std::string_view what);
  Status status(const Item& item, std::string_view what);
  std::uint64_t ticks(const Item& item, std::string_view what);

  Suite& suite_;
  const ReadFile& read_;
  Offer offer_;
  std::set<Role> present_;
  std::uint64_t total_ticks_ = 0;
};

}  // namespace wits::scenario
