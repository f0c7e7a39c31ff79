// What of an earlier brain corresponds to what of the edited one, and the report of the rest.

#include "runtime/save/migration.hpp"

#include <charconv>

#include "core/text.hpp"

namespace wits::detail {
namespace {

using Rooms = std::map<std::uint32_t, std::vector<const Lasting*>>;

Rooms rooms_by_node(const Manifest& manifest) {
  Rooms rooms;
  for (const Lasting& room : manifest.lasting) rooms[room.node].push_back(&room);
  return rooms;
}

std::string agents_text(std::uint64_t count) {
  return join(count, count == 1 ? " agent" : " agents");
}

}  // namespace

Migration::Migration(const Manifest& earlier, const Program& program)
    : earlier_(earlier),
      program_(program),
      edited_(manifest_of(program)),
      match_(earlier, edited_),
      loses_room_(earlier.nodes.size() + 1) {
  pair_keys();
  pair_lasting();
}

/// A key that belongs to a node has that node's number after a `#`. Empty if the node is gone.
std::string Migration::name_now(const std::string& key) const {
  std::string name;
  const char* const end = key.data() + key.size();
  for (const char* at = key.data(); at != end;) {
    name += *at;
    std::uint32_t node = 0;
    if (*at++ != '#') continue;
    const auto [after, error] = std::from_chars(at, end, node);
    if (error != std::errc()) continue;
    if (node >= earlier_.nodes.size() || !match_.survives(node)) return {};
    name += std::to_string(match_.now(node));
    at = after;
  }
  return name;
}

void Migration::pair_keys() {
  for (const Manifest::Key& key : earlier_.keys) {
    std::uint32_t now = program_.find_key(key.name);
    if (now == no_key || program_.keys[now].internal) now = program_.find_key(name_now(key.name));
    keys_now_.push_back(now != no_key && program_.slots[now].scope == key.scope ? now : no_key);
  }
}

bool Migration::carries(std::uint32_t earlier_key, const Value& value) const {
  if (keys_now_[earlier_key] == no_key) return false;
  const Value initial = earlier_.keys[earlier_key].initial;
  return value != initial || initial == program_.keys[keys_now_[earlier_key]].initial.view();
}

void Migration::pair_lasting() {
  Rooms edited = rooms_by_node(edited_);
  Rooms earlier = rooms_by_node(earlier_);
  for (std::uint32_t node = 0; node < earlier_.nodes.size(); ++node) {
    if (match_.survives(node) && edited.contains(match_.now(node))) earlier.try_emplace(node);
  }
  for (const auto& [node, rooms] : earlier) {
    if (match_.survives(node)) pair_lasting(node, rooms, edited[match_.now(node)]);
  }
}

void Migration::pair_lasting(std::uint32_t node, std::span<const Lasting* const> earlier,
                             std::span<const Lasting* const> edited) {
  const auto is_like = [](const Lasting* a, const Lasting* b) {
    return a->size == b->size && a->label == b->label;
  };
  const bool same = std::ranges::equal(earlier, edited, is_like) &&
                    (node == no_node || match_.has_same_children(node));
  loses_room_[node + 1] = !same;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const Lasting* const room = earlier[i];
    const auto like = same ? edited.begin() + static_cast<std::ptrdiff_t>(i)
                           : std::ranges::find_if(edited, [&](const Lasting* other) {
                               return !room->label.empty() && is_like(room, other);
                             });
    if (like != edited.end()) copies_.push_back({node, room->offset, (*like)->offset, room->size});
  }
}

const Migration::Pairing& Migration::pairing(const Anatomy& earlier, const Anatomy& edited) {
  const auto [entry, is_new] = pairings_.try_emplace(&earlier);
  Pairing& made = entry->second;
  if (!is_new) return made;
  std::map<std::uint32_t, std::uint32_t> by_node;
  std::vector<std::uint32_t> nameless;  // These go by their order.
  for (auto part = static_cast<std::uint32_t>(edited.parts.size()); part-- > 0;) {
    const std::uint32_t node = edited.parts[part].anatomy->node;
    node == no_node ? nameless.push_back(part) : void(by_node.emplace(node, part));
  }
  for (const Anatomy::Part& part : earlier.parts) {
    std::uint32_t now = no_node;
    if (const auto found = by_node.find(match_.now(part.anatomy->node)); found != by_node.end()) {
      now = found->second;
    } else if (part.anatomy->node == no_node && !nameless.empty()) {
      now = nameless.back();
      nameless.pop_back();
    }
    made.same_parts = made.same_parts && now == made.parts_now.size();
    made.parts_now.push_back(now);
  }
  made.same_parts = made.same_parts && earlier.parts.size() == edited.parts.size();
  return made;
}

void Migration::report_keys(Diagnostics& diagnostics) const {
  const Location file{program_.nodes.empty() ? nullptr : program_.nodes.front().where.file};
  for (std::uint32_t key = 0; key < keys_now_.size(); ++key) {
    const Manifest::Key& was = earlier_.keys[key];
    const bool is_users = was.name.find('#') == std::string::npos && was.scope == Scope::agent;
    if (keys_now_[key] == no_key && is_users) {
      diagnostics.warning(file, join("the key ", quote(was.name), " is gone from the brain ",
                                     quote(earlier_.name), ", so its values are dropped"));
    } else if (const auto misfit = misfits_.find(key); misfit != misfits_.end()) {
      const KeyInfo& now = program_.keys[keys_now_[key]];
      diagnostics.warning(
          now.where,
          join("the key ", quote(now.name), " was ", to_string(was.type), " and is now ",
               to_string(now.type), ", so it starts afresh for ", agents_text(misfit->second)));
    }
  }
}

void Migration::report(Diagnostics& diagnostics) const {
  report_keys(diagnostics);
  for (const auto& [node, agents] : restarts_) {
    const Manifest::Node& was = earlier_.nodes[node];
    const std::string& title = !was.name.empty()     ? was.name
                               : !was.target.empty() ? was.target
                                                     : was.kind;
    std::uint32_t nearest = node;
    while (nearest != no_node && match_.now(nearest) == no_node)
      nearest = earlier_.nodes[nearest].parent;
    const std::uint32_t shown = nearest == no_node ? 0 : match_.now(nearest);
    const bool is_there =
        match_.now(node) != no_node && edited_.nodes[match_.now(node)].target == was.target;
    diagnostics.warning(
        shown < program_.nodes.size() ? program_.nodes[shown].where : Location(),
        join(quote(title), is_there ? " has changed" : " is gone", ", so ", agents_text(agents),
             " that ran it ", agents == 1 ? "starts" : "start", " afresh from here"));
  }
}

}  // namespace wits::detail
