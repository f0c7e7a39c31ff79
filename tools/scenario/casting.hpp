#pragma once

#include "scenario.hpp"
#include "suite.hpp"

namespace wits::scenario {

/// Which brain a member of the cast has.
struct Casting {
  std::string name;
  std::vector<Text> files;  ///< None for a prop, which only stands there to be seen.
  std::optional<Text> root;
  std::vector<std::string> tags;
};

/// What actions there are beside those that a brain declares.
struct Offer {
  const HostOf& host;
  /// Those that the scenario names, with the names of their parameters if it gives them.
  std::map<std::string, std::vector<std::string>> named;
};

/// Loads a brain whose every action is handed to the suite's performer.
std::optional<Member> cast_member(const Casting& casting, const Offer& offer, Suite& suite,
                                  const ReadFile& read, Diagnostics& problems);

/// The host's keys replace the brain's own of the same name.
void borrow_keys_and_tags(const BrainBuilder& host, BrainBuilder& builder);

/// Whether a scenario can script it: it is no function, and has no children.
bool is_scripted(const detail::Definition& action);

}  // namespace wits::scenario
