#include "runtime/save/node_match.hpp"

#include <unordered_map>

namespace wits::detail {

NodeMatch::Side::Side(const Manifest& manifest)
    : nodes(manifest.nodes),
      children(nodes.size() + 1),
      contents(nodes.size()),
      outlines(nodes.size()),
      first_leaves(nodes.size()),
      last_leaves(nodes.size()) {
  for (std::uint32_t id = 0; id < nodes.size(); ++id) {
    const Manifest::Node& node = nodes[id];
    children[node.parent + 1].push_back(id);
    Hasher hasher;
    for (const std::string* word : {&node.kind, &node.target, &node.name})
      hasher.add(Symbol(*word).id);
    titles.push_back(hasher.value());
    hasher.add(node.marks.arguments);
    heads.push_back(hasher.value());
  }
  // Children come after their parents.
  for (auto id = static_cast<std::uint32_t>(nodes.size()); id-- > 0;) {
    const std::vector<std::uint32_t>& below = children_of(id);
    contents[id] = heads[id];
    outlines[id] = titles[id];
    for (const std::uint32_t child : below) {
      contents[id] = random_bits(contents[id], contents[child]);
      outlines[id] = random_bits(outlines[id], outlines[child]);
    }
    first_leaves[id] = random_bits(titles[id], below.empty() ? 0 : first_leaves[below.front()]);
    last_leaves[id] = random_bits(titles[id], below.empty() ? 0 : last_leaves[below.back()]);
  }
}

NodeMatch::NodeMatch(const Manifest& earlier, const Manifest& edited)
    : earlier_(earlier),
      edited_(edited),
      now_(earlier.nodes.size(), no_node),
      taken_(edited.nodes.size()) {
  pair_children(no_node, no_node);
  pair_moved();
  pair_stand_ins(no_node);
  for (std::uint32_t id = 0; id < now_.size(); ++id) {
    if (now_[id] != no_node) pair_stand_ins(id);
  }
}

void NodeMatch::pair(std::uint32_t earlier, std::uint32_t edited) {
  now_[earlier] = edited;
  taken_[edited] = true;
  pair_children(earlier, edited);
}

void NodeMatch::pair_children(std::uint32_t earlier, std::uint32_t edited) {
  if (earlier_.children_of(earlier).empty()) return;
  for (const Hashes by : {&Side::contents, &Side::outlines, &Side::last_leaves, &Side::first_leaves,
                          &Side::heads, &Side::titles}) {
    pair_equals(earlier_.children_of(earlier), edited_.children_of(edited), by);
  }
}

void NodeMatch::pair_equals(std::span<const std::uint32_t> earlier,
                            std::span<const std::uint32_t> edited, Hashes by) {
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> free;
  for (auto id = edited.rbegin(); id != edited.rend(); ++id) {
    if (!taken_[*id]) free[(edited_.*by)[*id]].push_back(*id);
  }
  for (const std::uint32_t id : earlier) {
    const auto found = now_[id] == no_node ? free.find((earlier_.*by)[id]) : free.end();
    if (found == free.end()) continue;
    std::vector<std::uint32_t>& likes = found->second;
    while (!likes.empty() && taken_[likes.back()]) likes.pop_back();
    if (!likes.empty()) pair(id, likes.back());
  }
}

void NodeMatch::pair_moved() {
  std::vector<std::uint32_t> lost;
  std::vector<std::uint32_t> found;
  for (std::uint32_t id = 0; id < now_.size(); ++id) {
    if (now_[id] == no_node) lost.push_back(id);
  }
  for (std::uint32_t id = 0; id < taken_.size(); ++id) {
    if (!taken_[id]) found.push_back(id);
  }
  pair_equals(lost, found, &Side::contents);
}

/// A child that is gone is replaced by a new one that follows the same sibling.
void NodeMatch::pair_stand_ins(std::uint32_t earlier) {
  const std::vector<std::uint32_t>& edited = edited_.children_of(now(earlier));
  auto next = edited.begin();
  for (const std::uint32_t child : earlier_.children_of(earlier)) {
    if (now_[child] == no_node && next != edited.end() && !taken_[*next]) pair(child, *next);
    const auto at = std::ranges::lower_bound(edited, now_[child]);
    if (at != edited.end() && *at == now_[child]) next = at + 1;
  }
}

bool NodeMatch::survives(std::uint32_t earlier) const {
  if (now(earlier) == no_node) return earlier == no_node;
  const Manifest::Node& was = earlier_.nodes[earlier];
  const Manifest::Node& is = edited_.nodes[now(earlier)];
  return was.kind == is.kind && was.target == is.target && was.marks.meaning == is.marks.meaning;
}

bool NodeMatch::has_same_children(std::uint32_t earlier) const {
  return std::ranges::equal(earlier_.children_of(earlier), edited_.children_of(now(earlier)), {},
                            [this](std::uint32_t child) { return now_[child]; });
}

std::optional<std::uint32_t> NodeMatch::child_now(std::uint32_t earlier, std::string_view kind,
                                                  std::uint32_t position) const {
  std::uint32_t wanted = no_node;
  std::uint32_t count = 0;
  for (const std::uint32_t child : earlier_.children_of(earlier)) {
    if (earlier_.nodes[child].kind == kind && count++ == position && survives(child))
      wanted = now_[child];
  }
  count = 0;
  for (const std::uint32_t child : edited_.children_of(now(earlier))) {
    if (child == wanted) return count;
    count += edited_.nodes[child].kind == kind ? 1 : 0;
  }
  return std::nullopt;
}

}  // namespace wits::detail
