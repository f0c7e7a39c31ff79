#include "formats/brain/syntax.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formats/ajan/reader.hpp"
#include "tree/kinds.hpp"

namespace wits::formats {
namespace {

void add_tree_syntax(Syntax& syntax) {
  syntax.kinds = {&detail::action_kind(), &detail::use_kind(), &detail::subtree_kind()};
  const tree::Kinds machine_parts = tree::state_kinds();
  for (const detail::NodeKind* kind : tree::all_kinds()) {
    const auto same = [&](const detail::NodeKind& part) { return &part == kind; };
    if (std::none_of(machine_parts.begin(), machine_parts.end(), same))
      syntax.kinds.push_back(kind);
  }
  syntax.modifiers = {
      {"if", tree::find_kind("guard")},
      {"weight", tree::find_kind("weighted"), tree::find_kind("random")},
      {"rank", tree::find_kind("ranked"), tree::find_kind("priority")},
  };
}

}  // namespace

const Syntax& brain_syntax() {
  static const Syntax whole = [] {
    Syntax syntax;
    add_tree_syntax(syntax);
    add_state_syntax(syntax);
    add_heading_syntax(syntax);
    add_action_syntax(syntax);
    add_include_syntax(syntax);
    add_memory_syntax(syntax);
    add_sense_syntax(syntax);
    add_utility_syntax(syntax);
    add_sample_syntax(syntax);
    add_rule_syntax(syntax);
    add_behavior_syntax(syntax);
    add_expert_syntax(syntax);
    add_plan_syntax(syntax);
    add_belief_syntax(syntax);
    ajan::add_syntax(syntax);
    return syntax;
  }();
  return whole;
}

const detail::NodeKind* Syntax::kind(std::string_view name) const {
  const auto found = std::find_if(kinds.begin(), kinds.end(),
                                  [&](const auto* candidate) { return candidate->name == name; });
  return found != kinds.end() ? *found : nullptr;
}

const SpecialNode* Syntax::special(const detail::NodeKind* of) const {
  for (const SpecialNode& candidate : specials) {
    if (candidate.kind == of) return &candidate;
  }
  return nullptr;
}

bool Syntax::is_common_field(std::string_view key) const {
  return key == "do" || key == "with" || key == "name" ||
         std::any_of(modifiers.begin(), modifiers.end(),
                     [&](const Modifier& modifier) { return modifier.key == key; });
}

bool is_reserved(std::string_view name) {
  // Part of format 1: never add to it.
  constexpr std::string_view reserved =
      " action assign async_selector async_sequence check conditions cooldown delay despawn fail "
      "for_each force_failure force_success guard if_then_else invert noise once parallel "
      "parallel_all plan precondition priority random ranked reactive_sequence reason receive "
      "repeat retry rules selector send sequence sequence_with_memory set states subtree succeed "
      "switch timeout try_catch unset until_failure use utility wait wait_until was_updated "
      "weighted when_updated while_do_else ";
  return name.find(' ') == std::string_view::npos &&
         reserved.find(join(' ', name, ' ')) != std::string_view::npos;
}

bool names_target(const detail::NodeKind* kind) {
  return kind == &detail::action_kind() || kind == &detail::use_kind() ||
         kind == &detail::subtree_kind();
}

}  // namespace wits::formats
