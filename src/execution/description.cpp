// Agents and behaviours in AJAN's words.

#include "execution/member.hpp"
#include "rdf/ajan/host.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/store/source.hpp"
#include "rdf/store/writer.hpp"

namespace wits::execution {
namespace {

namespace vocabulary = beliefs::vocabulary;
using ajan::ajan_term;
using ajan::bt_term;

constexpr rdf::Term defined_by = rdf::iri("http://www.w3.org/2000/01/rdf-schema#isDefinedBy");

std::string url_of(const Member& member, const ajan::Duty& duty) {
  return join(member.url, "/behaviors/", path_segment(duty.name));
}

void add_duty(rdf::Store& graph, const Member& member, const ajan::Duty& duty) {
  const rdf::OwnedTerm subject = rdf::iri(url_of(member, duty));
  const State state = ajan::state_of(member.runtime(), member.agent(), duty);
  graph.insert({subject, vocabulary::type, ajan_term("Behavior"), {}});
  graph.insert({subject, bt_term("state"), rdf::literal(to_string(state)), {}});
  if (!duty.label.empty()) graph.insert({subject, vocabulary::label, rdf::literal(duty.label), {}});
  if (!duty.iri.empty()) graph.insert({subject, defined_by, rdf::iri(duty.iri), {}});
  for (const std::string& event : duty.triggers) {
    graph.insert({subject, ajan_term("trigger"), rdf::iri(event), {}});
  }
}

/// The nodes under one behaviour.
class TreeWriter {
 public:
  TreeWriter(const Member& member, const ajan::Duty& duty, bool detail, rdf::Store& into)
      : member_(member),
        nodes_(member.from->model.brain.nodes()),
        url_(url_of(member, duty)),
        detail_(detail),
        graph_(into) {
    // A parent comes before its children, and all under one behaviour are neighbours.
    for (std::uint32_t node = duty.node + 1; node < nodes_.size(); ++node) {
      const std::uint32_t parent = nodes_[node].parent;
      if (parent < duty.node || parent == NodeInfo::no_parent) break;
      children_[parent].push_back(node);
    }
    for (const std::uint32_t root : shown_under(duty.node)) {
      graph_.insert({rdf::iri(url_), ajan_term("bt"), write(root), {}});
    }
  }

 private:
  /// The parts and wrappers of one of AJAN's nodes have its place, and are not shown.
  std::vector<std::uint32_t> shown_under(std::uint32_t node) {
    std::vector<std::uint32_t> shown;
    for (const std::uint32_t child : children_[node]) {
      const bool is_part =
          nodes_[child].where.line != 0 && nodes_[node].kind != "ajan_behavior" &&
          ajan::place_key(nodes_[child].where) == ajan::place_key(nodes_[node].where) &&
          origin_of(node) != nullptr;
      const std::vector<std::uint32_t> more = is_part ? shown_under(child) : std::vector{child};
      shown.insert(shown.end(), more.begin(), more.end());
    }
    return shown;
  }

  [[nodiscard]] const ajan::Origin* origin_of(std::uint32_t node) const {
    const ajan::Origins& origins = member_.from->model.origins;
    const auto found = origins.find(ajan::place_key(nodes_[node].where));
    return found == origins.end() ? nullptr : &found->second;
  }

  rdf::OwnedTerm write(std::uint32_t node) {
    rdf::OwnedTerm subject = rdf::iri(join(url_, "#node-", node));
    const NodeInfo& info = nodes_[node];
    const ajan::Origin* const origin = origin_of(node);
    const auto add = [&](const rdf::Term& property, const rdf::Term& value) {
      if (!value.text.empty()) graph_.insert({subject, property, value, {}});
    };
    add(vocabulary::type,
        rdf::iri(origin != nullptr ? origin->type : join(vocabulary::wits_namespace, info.kind)));
    add(vocabulary::label, rdf::literal(info.name.empty() ? info.target : info.name));
    add(bt_term("state"), rdf::literal(to_string(member_.node_states()[node])));
    if (origin != nullptr) add(defined_by, rdf::iri(origin->iri));
    if (origin != nullptr && detail_) {
      for (const std::string& request : origin->requests)
        add(bt_term("sparql"), rdf::literal(request));
    }
    const std::vector<std::uint32_t> children = shown_under(node);
    if (children.size() == 1) add(bt_term("hasChild"), write(children.front()));
    if (children.size() > 1) add(bt_term("hasChildren"), write_list(children));
    return subject;
  }

  rdf::OwnedTerm write_list(const std::vector<std::uint32_t>& items) {
    rdf::OwnedTerm rest = rdf::iri(rdf::rdf_nil);
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
      rdf::OwnedTerm cell = rdf::blank(join("before", *item));
      graph_.insert({cell, rdf::iri(rdf::rdf_first), write(*item), {}});
      graph_.insert({cell, rdf::iri(rdf::rdf_rest), rest, {}});
      rest = std::move(cell);
    }
    return rest;
  }

  const Member& member_;
  std::span<const NodeInfo> nodes_;
  std::string url_;
  bool detail_;
  rdf::Store& graph_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> children_;
};

}  // namespace

std::string path_segment(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string segment;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = rdf::is_letter(letter) || rdf::is_digit(letter) ||
                          std::string_view("-._~").find(letter) != std::string_view::npos;
    segment += is_plain ? join(letter) : join('%', digits[byte / 16], digits[byte % 16]);
  }
  return segment;
}

std::string description_of(const Member& member) {
  rdf::Store graph;
  if (const rdf::Store* const known = member.beliefs().read()) graph = *known;
  const rdf::Term self = rdf::iri(member.url);
  const ajan::Roster& roster = member.from->model.roster();
  graph.insert({self, vocabulary::type, ajan_term("Agent"), {}});
  graph.insert({self, ajan_term("agentId"), rdf::literal(member.name), {}});
  graph.insert({self,
                ajan_term("agentTemplate"),
                roster.iri.empty() ? rdf::literal(member.from->model.name) : rdf::iri(roster.iri),
                {}});
  graph.insert({self, bt_term("state"), rdf::literal(to_string(member.state())), {}});
  for (const ajan::Duty& duty : roster.duties) {
    graph.insert({self, ajan_term("behavior"), rdf::iri(url_of(member, duty)), {}});
    add_duty(graph, member, duty);
  }
  for (const auto& [capability, event] : roster.endpoints) {
    const rdf::OwnedTerm endpoint =
        rdf::iri(join(member.url, "?capability=", path_segment(capability)));
    graph.insert({self, ajan_term("endpoint"), endpoint, {}});
    graph.insert({endpoint, vocabulary::type, ajan_term("Endpoint"), {}});
    graph.insert({endpoint, ajan_term("capability"), rdf::literal(capability), {}});
    graph.insert({endpoint, ajan_term("event"), rdf::iri(event), {}});
  }
  return rdf::write_store(graph, rdf::Syntax::nquads);
}

std::string description_of(const Member& member, const ajan::Duty& duty, bool detail) {
  rdf::Store graph;
  add_duty(graph, member, duty);
  const TreeWriter written(member, duty, detail, graph);
  return rdf::write_store(graph, rdf::Syntax::nquads);
}

}  // namespace wits::execution
