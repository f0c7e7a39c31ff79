// Moves one agent: its keys, then each running node that its counterpart accepts.

#include "runtime/carry.hpp"
#include "runtime/save/migration.hpp"

namespace wits::detail {

class Migration::Walk final : public Carry {
 public:
  Walk(Migration& migration, const SavedAgent& agent, std::byte* into, const KeepTicket& keep)
      : migration_(migration),
        match_(migration.match_),
        earlier_record_(agent.record),
        runs_(agent.runs),
        keep_(keep) {
    record = into;
  }

  /// The top is no behaviour: its parts are the routines, then the root.
  bool carry_all() {
    const Manifest& earlier = migration_.earlier_;
    const Program& program = migration_.program_;
    const auto routines = static_cast<std::uint32_t>(program.routines.size());
    for (const std::uint32_t part : read_parts(*earlier.anatomy)) {
      const bool is_root = part >= earlier.routine_count;
      const std::uint32_t now = is_root ? routines : part;
      const bool exists = is_root ? program.root.behavior != nullptr : part < routines;
      const bool carried =
          carry_or_drop({earlier.anatomy.get(), earlier.state_offset}, part,
                        {program.anatomy.get(), program.state_offset}, exists ? now : no_node);
      if (is_root && !carried) record[offsetof(RecordHeader, status)] = std::byte{0};
    }
    return runs_.ok();
  }

  [[nodiscard]] std::optional<std::uint32_t> part_now(std::uint32_t earlier) const override {
    if (earlier >= pairing_->parts_now.size() || pairing_->parts_now[earlier] == no_node)
      return std::nullopt;
    // What a part has done says nothing of an edited one.
    const std::uint32_t node = asked_->parts[earlier].anatomy->node;
    const bool is_known =
        node == no_node || match_.is_unchanged(node) || std::ranges::binary_search(ran, earlier);
    return is_known ? std::optional(pairing_->parts_now[earlier]) : std::nullopt;
  }
  [[nodiscard]] std::optional<std::uint32_t> child_now(std::string_view kind,
                                                       std::uint32_t earlier) const override {
    return match_.child_now(asked_->node, kind, earlier);
  }
  [[nodiscard]] std::uint32_t survivor_above(std::uint32_t earlier) const override {
    std::uint32_t node = asked_->parts[earlier].anatomy->node;
    while (node != no_node && match_.now(node) == no_node)
      node = migration_.earlier_.nodes[node].parent;
    return match_.now(node);
  }
  std::optional<std::uint32_t> keep_ticket(std::uint32_t earlier) override {
    return keep_(earlier);
  }

 private:
  using Placed = Dropped;

  static Placed part_of(Placed whole, std::uint32_t part) {
    return {whole.anatomy->parts[part].anatomy.get(), whole.anatomy->place_of(part, whole.place)};
  }

  std::vector<std::uint32_t> read_parts(const Anatomy& anatomy) {
    std::vector<std::uint32_t> parts(anatomy.parts.empty() ? 0 : runs_.count());
    for (std::uint32_t& part : parts) part = runs_.below(anatomy.parts.size());
    return parts;
  }

  bool carry_or_drop(Placed earlier_whole, std::uint32_t part, Placed whole, std::uint32_t now) {
    const Placed earlier = part_of(earlier_whole, part);
    const std::vector<std::uint32_t> parts = read_parts(*earlier.anatomy);
    if (now == no_node || !is_accepted(earlier, part_of(whole, now), parts)) {
      migration_.dropped_.push_back(earlier);
      forget(*earlier.anatomy, parts);
      return false;
    }
    const Pairing& pairing = *pairing_;
    for (const std::uint32_t inner : parts) {
      carry_or_drop(earlier, inner, part_of(whole, now), pairing.parts_now[inner]);
    }
    return true;
  }

  /// A leaf is the same only if nothing in it was edited, and so is a use of an action or a
  /// behaviour with other arguments. Any other node may go on with new ones.
  [[nodiscard]] bool is_same_node(const Anatomy& earlier, const Anatomy& edited) const {
    if (match_.now(earlier.node) != edited.node || !match_.survives(earlier.node)) return false;
    if (earlier.node == no_node) return edited.node == no_node;
    if (earlier.parts.empty()) return match_.is_unchanged(earlier.node);
    const Manifest::Node& was = migration_.earlier_.nodes[earlier.node];
    return was.target.empty() ||
           was.marks.arguments == migration_.edited_.nodes[edited.node].marks.arguments;
  }

  bool is_accepted(Placed earlier, Placed edited, std::span<const std::uint32_t> parts) {
    const Anatomy& was = *earlier.anatomy;
    const Anatomy& is = *edited.anatomy;
    if (!is_same_node(was, is)) return false;
    asked_ = &was;
    pairing_ = &migration_.pairing(was, is);
    if (is.behavior == nullptr) return true;
    state = record + edited.place;
    earlier_state = earlier_record_.subspan(earlier.place, was.own_size);
    ran = parts;
    same_shape = pairing_->same_parts && was.own_size == is.own_size &&
                 (was.node == no_node || !migration_.loses_room_[was.node + 1]);
    if (was.own_size == is.own_size) std::ranges::copy(earlier_state, state);
    if (is.behavior->carry(*this) && can_list_parts(is, edited.place)) return true;
    std::fill_n(state, is.own_size, std::byte{0});
    return false;
  }

  /// Otherwise it is not known whose bytes the shared ones are.
  bool can_list_parts(const Anatomy& anatomy, std::uint32_t place) {
    unused_.clear();
    return list_running_parts(anatomy, record, place, unused_);
  }

  /// What a running node keeps outside its state may say that it runs, so that goes too.
  void forget(const Anatomy& earlier, std::span<const std::uint32_t> parts) {
    const std::vector<Copy>& copies = migration_.copies_;
    for (auto copy = std::ranges::lower_bound(copies, earlier.node, {}, &Copy::node);
         earlier.node != no_node && copy != copies.end() && copy->node == earlier.node; ++copy) {
      std::copy_n(migration_.program_.initial_record.data() + copy->to, copy->size,
                  record + copy->to);
    }
    for (const std::uint32_t part : parts) {
      const Anatomy& inner = *earlier.parts[part].anatomy;
      forget(inner, read_parts(inner));
    }
  }

  Migration& migration_;
  const NodeMatch& match_;
  std::span<const std::byte> earlier_record_;
  ArchiveReader runs_;
  const KeepTicket& keep_;
  const Anatomy* asked_ = nullptr;  ///< The earlier node whose counterpart is asked to carry it.
  const Pairing* pairing_ = nullptr;
  std::vector<std::uint32_t> unused_;
};

bool Migration::carry_nodes(const SavedAgent& agent, std::byte* record, const KeepTicket& keep) {
  dropped_.clear();
  for (const Copy& copy : copies_)
    std::copy_n(agent.record.data() + copy.from, copy.size, record + copy.to);
  return Walk(*this, agent, record, keep).carry_all();
}

std::span<const Migration::Dropped> Migration::rehearse(const SavedAgent& agent) {
  rehearsed_ = program_.initial_record;
  carry_nodes(agent, rehearsed_.data(), [](std::uint32_t ticket) { return ticket; });
  return dropped_;
}

bool Migration::move(const SavedAgent& agent, Block& block, std::uint32_t slot,
                     const KeepTicket& keep, Arena& arena) {
  for (std::uint32_t key = 0; key < keys_now_.size(); ++key) {
    if (keys_now_[key] == no_key || earlier_.keys[key].scope != Scope::agent) continue;
    const KeySlot& now = program_.slots[keys_now_[key]];
    if (!agent.keys[key].put_into({now.type, block.record(slot) + now.offset, &block.heap},
                                  arena)) {
      note_misfit(key);
    }
  }
  const auto earlier = load<RecordHeader>(agent.record.data());
  RecordHeader& header = block.header(slot);
  header.draws = earlier.draws;
  header.interval = earlier.interval;
  header.phase = earlier.phase;
  header.status = earlier.status;
  const bool is_sound = carry_nodes(agent, block.record(slot), keep);
  for (const Dropped& dropped : dropped_) {
    if (dropped.anatomy->node != no_node) ++restarts_[dropped.anatomy->node];
  }
  return is_sound;
}

}  // namespace wits::detail
