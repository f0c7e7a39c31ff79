#pragma once

#include "runtime/key_table.hpp"

namespace wits::detail {

/// The names of one use of a behaviour.
struct NameScope {
  /// A parameter stands for an expression; a subtree's linked entry for a key.
  struct Binding {
    const Expression* expression = nullptr;
    std::uint32_t key = no_key;
  };

  std::map<std::string, Binding, std::less<>> bindings;
  const NameScope* caller = nullptr;
  bool isolated = false;  ///< Other names are entries of its own, not the brain's keys.
  bool autoremap = false;
  std::string prefix;  ///< Of the keys that hold its own entries.
};

/// The types that entries get in place of `any`, by key name.
using EntryTypes = std::map<std::string, Type, std::less<>>;

/// Finds the key that a name means, and makes entries for undeclared names where that is the rule.
class Names {
 public:
  Names(Program& program, KeyTable& keys, const EntryTypes& narrowed)
      : program_(program), keys_(keys), narrowed_(narrowed) {}

  /// Makes `scope` the current one, and gives the one that was.
  const NameScope* enter(const NameScope* scope) { return std::exchange(scope_, scope); }
  [[nodiscard]] const NameScope* scope() const { return scope_; }
  /// Whether undeclared names are entries here.
  [[nodiscard]] bool implicit() const {
    return program_.source->implicit_keys || (scope_ != nullptr && scope_->isolated);
  }

  /// The parameter of this name in the current scope, if there is one.
  [[nodiscard]] const Expression* parameter(std::string_view name) const;
  /// The key of this name, if it exists already.
  [[nodiscard]] std::uint32_t find(std::string_view name) const;
  /// Whether the name leads out of the present subtree's own entries.
  [[nodiscard]] bool is_remapped(std::string_view name) const;
  /// As `find`, or else a new entry if undeclared names are entries.
  std::uint32_t resolve(std::string_view name, const Location& where);
  /// An entry of `scope` itself, whatever is linked or remapped.
  std::uint32_t own_entry(const NameScope* scope, std::string_view name, const Location& where,
                          const Value& initial = {});

  /// An entry becomes a plain typed key, which is smaller and quicker, when all its uses are
  /// arguments of actions that want one type. `wanted` is `any` for every other use.
  void note_use(std::uint32_t key, Type wanted);
  [[nodiscard]] EntryTypes narrowable() const;

  /// What a misspelt name may have meant.
  [[nodiscard]] std::vector<std::string_view> candidates() const;

 private:
  struct Home {
    const NameScope* scope;
    std::string_view name;
    std::uint32_t linked;
  };
  [[nodiscard]] Home home_of(std::string_view name) const;

  Program& program_;
  KeyTable& keys_;
  const EntryTypes& narrowed_;
  const NameScope* scope_ = nullptr;
  std::map<std::uint32_t, Type> entry_uses_;  ///< `none` until an entry's first use.
};

}  // namespace wits::detail
