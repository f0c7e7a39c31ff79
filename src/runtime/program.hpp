#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "runtime/anatomy.hpp"
#include "runtime/expression/expression.hpp"
#include "runtime/service.hpp"
#include "wits/builder.hpp"

namespace wits::detail {

class JobSite;
class PlanNode;
struct TwinIndex;

/// In a mask of keys: `position` and `facing`. They change in every step, so they share with no
/// other.
inline constexpr std::uint32_t place_bit = 1U << (key_bits - 1);

/// Where a key's value lies.
struct KeySlot {
  Type type;
  Scope scope = Scope::agent;
  bool is_sensory = false;  ///< Part of a sense's memory, which must learn of the host's writes.
  bool drifts = false;      ///< It changes by itself all the time, as a motive does.
  bool is_read = false;     ///< A shared key that nothing in the brain reads wakes nobody.
  /// In the record; for a shared key, the position in Program::shared_keys.
  std::uint32_t offset = 0;
  std::uint32_t bit = 0;
  std::uint32_t reads = 0;         ///< `bit`, and for a group's key that of its membership key.
  std::uint32_t group_offset = 0;  ///< Of the membership key.
};

/// An event's mailbox, as the indices of its keys.
struct Mailbox {
  Symbol event;
  Type type;
  std::uint32_t capacity = 0;
  std::uint32_t pending = no_key;
  std::uint32_t from = no_key;
  std::uint32_t value = no_key;
  std::uint32_t senders = no_key;  ///< The queue: this list and the next, oldest first.
  std::uint32_t values = no_key;
};

/// What tells a node from an edited one of the same kind, as hashes.
struct NodeMarks {
  std::uint64_t arguments = 0;
  std::uint64_t meaning = 0;  ///< Of whatever else gives its state a meaning. It must never differ.
};

/// A compiled brain. Nothing in it changes once it is built.
struct Program : std::enable_shared_from_this<Program> {
  /// Kept so that a traced twin can be compiled, and because nodes point into it.
  std::shared_ptr<const BrainBuilder> source;
  /// The program that keys belong to: this one, or the one that this is the traced twin of.
  const Program* identity = this;
  std::map<std::string, Type, std::less<>> entry_types;  ///< Those that are not `any`.
  std::vector<Symbol> tags;
  std::map<std::uint64_t, std::string> symbol_names;

  std::vector<KeyInfo> keys;
  std::vector<KeySlot> slots;
  std::map<std::string, std::uint32_t, std::less<>> key_by_name;
  std::vector<std::uint32_t> shared_keys;
  std::vector<std::uint32_t> heap_keys;  ///< The agent's own keys that may own a place in a heap.
  std::array<std::vector<std::uint32_t>, key_bits> own_keys_by_bit;
  std::vector<Mailbox> mailboxes;
  std::uint32_t position = no_key;
  std::uint32_t facing = no_key;

  std::vector<std::byte> initial_record;  ///< Without the contents of `heap_keys`.
  std::uint32_t record_size = 0;
  std::uint32_t state_offset = 0;  ///< Where the children below have their state.
  std::uint32_t spare_size = 0;
  std::uint32_t guard_reads = 0;  ///< The keys whose change can matter to a sleeping agent.

  /// Ticked before the root whatever they give, and halted whether or not they run.
  std::vector<Child> routines;
  Child root;
  bool loop = true;
  std::vector<NodeInfo> nodes;
  std::shared_ptr<TwinIndex> index;  ///< Only a traced twin has one.
  std::vector<const Definition*> lanes;
  std::vector<std::unique_ptr<const Pass>> passes;
  std::vector<const ServiceType*> services;
  std::vector<PlanNode*> plan_nodes;  ///< Outer ones first.
  std::vector<const JobSite*> job_sites;

  // For saving agents, and moving them into an edited brain.
  std::shared_ptr<const Anatomy> anatomy;  ///< Its parts are the routines, then any root.
  std::vector<Lasting> lasting;
  std::vector<NodeMarks> marks;  ///< For each node.

  // What the behaviours point to.
  std::vector<std::unique_ptr<const Behavior>> behaviors;
  std::vector<std::unique_ptr<const Expression>> expressions;
  std::deque<std::vector<Operand>> operands;
  std::deque<std::vector<Child>> children;
  std::deque<Text> texts;

  [[nodiscard]] std::uint32_t find_key(std::string_view name) const;
  /// A handle to a key, for reading and writing it as `type`.
  [[nodiscard]] KeyRef key_ref(std::uint32_t key, Type type) const;
  /// The bit of a shared key, if its change can matter to a sleeping agent.
  [[nodiscard]] std::uint32_t waking_bit(std::uint32_t key) const {
    return slots[key].is_read ? slots[key].bit & guard_reads : 0;
  }
  [[nodiscard]] const Mailbox* find_mailbox(Symbol event) const;
  [[nodiscard]] const std::string& name() const { return source->name; }
};

}  // namespace wits::detail
