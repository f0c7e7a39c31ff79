// Property paths.

#include "rdf/sparql/run/matches.hpp"

namespace wits::rdf {
namespace {

using Reached = Visitor<TermId>;

/// Follows paths from subject to object, or backward.
class Walk {
 public:
  Walk(Evaluation& run, bool is_backward) : run_(run), is_backward_(is_backward) {}

  bool from(TermId node, const Path& path, Reached reached) {
    switch (path.kind) {
      case Path::Kind::link:
      case Path::Kind::other_link:
        return links(node, path, [&](TermId, TermId far) { return reached(far); });
      case Path::Kind::sequence: return along(node, path, 0, reached);
      case Path::Kind::choice:
        return std::ranges::all_of(path.parts,
                                   [&](const Path& part) { return from(node, part, reached); });
      default: return closure(node, path, reached);
    }
  }

  /// Adds the nodes where a walk of at least one link can start, and perhaps others.
  bool add_starts(const Path& path, RowSet& starts) {
    if (path.kind == Path::Kind::link || path.kind == Path::Kind::other_link) {
      return links(no_term, path,
                   [&](TermId near, TermId) { return !starts.insert(&near) || run_.fits(); });
    }
    for (const Path& part : path.parts) {
      if (!add_starts(part, starts)) return false;
      if (path.kind == Path::Kind::sequence && !part.may_be_empty()) break;
    }
    return true;
  }

 private:
  template <class Visit>
  bool links(TermId node, const Path& path, const Visit& visit) {
    const std::size_t near = path.is_inverse != is_backward_ ? 2 : 0;
    QuadIds pattern{no_term, path.predicate};
    pattern[near] = node;
    return for_each_triple(run_, pattern, [&](const QuadIds& quad) {
      return std::ranges::find(path.parts, quad[1], &Path::predicate) != path.parts.end() ||
             visit(quad[near], quad[2 - near]);
    });
  }

  bool along(TermId node, const Path& path, std::size_t done, Reached reached) {
    if (done == path.parts.size()) return reached(node);
    return from(node, path.parts[is_backward_ ? path.parts.size() - 1 - done : done],
                [&](TermId next) { return along(next, path, done + 1, reached); });
  }

  /// Breadth first, so that a long chain takes no stack.
  bool closure(TermId node, const Path& path, Reached reached) {
    RowSet seen(run_.scratch, 1);
    const auto visit = [&](TermId found) {
      return seen.insert(&found) ? run_.fits() && reached(found) : run_.spend();
    };
    const bool includes_start = path.kind != Path::Kind::some;
    if (includes_start && !visit(node)) return false;
    if (!from(node, path.parts[0], visit)) return false;
    if (path.kind == Path::Kind::maybe) return true;
    for (std::size_t at = 0; at < seen.size(); ++at) {
      const TermId next = *seen.rows()[at];
      if (next != node && !from(next, path.parts[0], visit)) return false;
    }
    return true;
  }

  Evaluation& run_;
  bool is_backward_;
};

bool is_node(Evaluation& run, TermId node) {
  const auto stop = [](const QuadIds&) { return false; };
  return !for_each_triple(run, {node}, stop) ||
         !for_each_triple(run, {no_term, no_term, node}, stop);
}

bool match_from_anywhere(Evaluation& run, const Triple& triple, Next next) {
  Walk walk(run, false);
  RowSet starts(run.scratch, 1);
  const auto add_ends = [&](const QuadIds& quad) {
    starts.insert(quad.data());
    starts.insert(&quad[2]);
    return run.fits();
  };
  if (!(triple.path->may_be_empty() ? for_each_triple(run, {}, add_ends)
                                    : walk.add_starts(*triple.path, starts))) {
    return false;
  }
  for (std::size_t at = 0; at < starts.size(); ++at) {
    const TermId start = *starts.rows()[at];
    const auto walk_on = [&] {
      return walk.from(start, *triple.path, [&](TermId end) {
        return with_binding(run, variable_in(triple.places[2]), end, next);
      });
    };
    if (!with_binding(run, variable_in(triple.places[0]), start, walk_on)) return false;
  }
  return true;
}

}  // namespace

bool match_path(Evaluation& run, const Triple& triple, Next next) {
  const Path& path = *triple.path;
  const bool is_backward = run.resolve(triple.places[0]) == no_term;
  const Operand far = triple.places[is_backward ? 0 : 2];
  const TermId start = run.resolve(triple.places[is_backward ? 2 : 0]);
  if (start == no_term) return match_from_anywhere(run, triple, next);

  // A term that the request names leads to itself; a variable ranges over the graph's nodes only.
  const auto is_free = [&run](Operand end) {
    return is_variable(end) && run.fixed[variable_in(end)] == no_term;
  };
  if (is_free(triple.places[0]) && is_free(triple.places[2]) && path.may_be_empty() &&
      !is_node(run, start)) {
    return true;
  }
  const TermId goal = run.resolve(far);
  const bool reaches_once = path.kind >= Path::Kind::maybe;
  bool goes_on = true;
  Walk(run, is_backward).from(start, path, [&](TermId end) {
    if (goal == no_term) return goes_on = with_binding(run, variable_in(far), end, next);
    if (end != goal) return true;
    goes_on = next();
    return goes_on && !reaches_once;
  });
  return goes_on && run.work_left >= 0;
}

}  // namespace wits::rdf
