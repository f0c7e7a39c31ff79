#pragma once

// What the compile functions of AJAN's nodes have in common.

#include "rdf/ajan/kinds.hpp"
#include "rdf/ajan/roster.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/leaves/call_site.hpp"
#include "rdf/leaves/leaf.hpp"

namespace wits::ajan {

using beliefs::Access;
using beliefs::optional_word;
using beliefs::Place;
using beliefs::RequestSite;
using beliefs::success_if;
using rdf::Form;

/// A request that was given and is free of errors.
using Query = std::optional<RequestSite>;

Parameter word(const char* name);
/// A knowledge base, by default the agent's.
Parameter base(const char* name);
/// Empty if it was left out.
std::string text_of(const detail::Bound& bound, std::string_view parameter);
std::vector<std::string> items_of(const detail::Bound& bound, std::string_view parameter);
bool is_set(detail::Compiler& compiler, const detail::Bound& bound, std::string_view flag);
bool is_remote(std::string_view base);

/// Compiles the requests of one node.
class Requests {
 public:
  explicit Requests(detail::Compiler& of);

  /// A request over the base that the parameter `from` names.
  Query over(const detail::Bound& bound, std::string_view parameter, std::string_view from,
             std::vector<Form> forms, bool may_call_out = false);
  /// A request over a graph that each run is given.
  Query over_graph(const detail::Bound& bound, std::string_view parameter, Form form);
  /// Nothing for a remote base, or after an error.
  std::optional<Place> place(const Text& base);
  /// Where a node stores graphs; nothing for a shared or remote base, which AJAN passes over.
  std::optional<Place> target(const detail::Bound& bound);
  /// Calls `visit(const Bound&)` for each child of this kind. Children of no `kinds` are errors.
  void each_part(const Node& node, std::initializer_list<std::string_view> kinds,
                 const std::function<void(const detail::Bound&)>& visit);
  /// `node`, behind the fetching of what its requests read from remote bases.
  detail::Compiled finish(const detail::Compiled& node);

  /// What one request needs of a remote base.
  struct Copy {
    std::string address;
    std::string query;
    Place place;
  };

  detail::Compiler& compiler;
  beliefs::Setup& setup;
  Roster& roster;
  const Duty& duty;

 private:
  std::vector<Copy> copies_;
  std::uint32_t reads_ = 0;
};

/// Leaves all that the CONSTRUCTs make on the desk. False after a fault.
bool gather(const Access& access, std::span<const RequestSite> inputs);
/// Stores the desk's graph in AJAN's way, unless there is no target.
bool store_graph(const Access& access, const std::optional<Place>& target, detail::Spot spot);
/// The text of a variable in the rows of the SELECT that has just run.
std::vector<std::string> column(const Access& access, const RequestSite& select,
                                std::string_view variable);
/// The terms of these variables in the solution of the ASK that has just run.
std::vector<std::pair<std::string, rdf::OwnedTerm>> witnesses(
    const Access& access, const RequestSite& ask, std::span<const std::string> variables);

/// Reads a successful reply onto the desk; one that is no RDF counts as empty, unless `needs_rdf`.
/// False after a fault.
bool read_reply(const Access& access, const beliefs::Reply& reply, std::string_view address,
                bool needs_rdf, detail::Spot spot);

/// A leaf that makes one call.
struct Errand {
  /// Gives the call, or nothing to fail. What it leaves in `note` is kept for `conclude`.
  std::function<std::optional<beliefs::Call>(const Access&, std::string& note)> begin;
  std::function<bool(const Access&, const beliefs::Reply&, std::string_view note)> conclude;
};
detail::Compiled compile_errand(Requests& requests, Errand errand);

}  // namespace wits::ajan
