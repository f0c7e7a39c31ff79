// Joins triple patterns. There is no plan: given what is bound so far, the stores tell how many
// quads each remaining pattern can match, and the one with the fewest goes next.

#include "rdf/sparql/run/matches.hpp"

namespace wits::rdf {
namespace {

class Join {
 public:
  Join(Evaluation& run, const Step& step, const Progress& after)
      : run_(run), after_(after), agenda_(run.agenda), end_(agenda_) {
    for (const Triple& triple : step.triples) *end_++ = &triple;
    run.agenda = end_;
  }
  Join(const Join&) = delete;
  ~Join() { run_.agenda = agenda_; }

  bool start(std::uint64_t untested) { return extend(agenda_, untested); }

 private:
  /// Stands for the object of a pattern that `only_object` cannot settle.
  static constexpr TermId unsettled = default_graph;

  /// Matches the patterns from `rest` on. Most lead from a known subject to one object, and those
  /// are followed in a loop, with no search to come back to.
  bool extend(const Triple** rest, std::uint64_t untested) {
    std::array<TermId*, 8> bound;
    std::size_t count = 0;
    const auto finish = [&](bool goes_on) {
      while (count != 0) *bound[--count] = no_term;
      return goes_on;
    };
    for (; rest != end_; ++rest) {
      const TermId object = count < bound.size() ? only_object(**rest) : unsettled;
      if (object == unsettled) return finish(search(rest, untested));
      if (!spend_on_choice(rest) || object == no_term || !run_.spend()) {
        return finish(run_.work_left >= 0);
      }
      ++run_.solution;
      const Operand place = (*rest)->places[2];
      if (run_.resolve(place) != no_term) continue;
      *(bound[count++] = &run_.row[variable_in(place)]) = object;
      if (untested != 0 && rest + 1 != end_ && !passes_filters(run_, after_.group, untested)) {
        return finish(run_.work_left >= 0);
      }
    }
    return finish(go_on(run_, after_, untested));
  }

  /// The object of the pattern's one match, or `no_term` if it has none.
  [[nodiscard]] TermId only_object(const Triple& triple) const {
    constexpr std::uint32_t few = 4;
    const TermId subject = run_.resolve(triple.places[0]);
    const TermId predicate = run_.resolve(triple.places[1]);
    if (subject == no_term || predicate == no_term || triple.path || triple.places[3] != no_term ||
        run_.operation->has_dataset) {
      return unsettled;
    }
    const TermId known = run_.resolve(triple.places[2]);
    const TermId graph = graph_in_force(run_);
    std::uint32_t room = known == no_term ? 1 : few;
    TermId found = no_term;
    for (const Store* const store : std::span(run_.stores.data(), run_.store_count)) {
      Store::Scan at = store->scan_objects(subject, predicate, run_.options.trail);
      if (at.left > room) return unsettled;
      room -= at.left;
      for (std::uint32_t left = at.left; left != 0;) {
        if (graph == no_term || store->id_at(at, 3) == graph) {
          const TermId object = store->id_at(at, 2);
          if (object == known) return known;
          if (known == no_term) found = object;
        }
        if (--left != 0) store->advance(at);
      }
    }
    return found;
  }

  /// Tries each match of the pattern that has the fewest.
  [[gnu::noinline]] bool search(const Triple** rest, std::uint64_t untested) {
    const Triple** const chosen = choose(rest);
    if (chosen == nullptr) return run_.work_left >= 0;
    const Triple& triple = **chosen;
    std::swap(*rest, *chosen);
    const auto next = [&] {
      ++run_.solution;
      std::uint64_t still = untested;
      if (rest + 1 == end_) return go_on(run_, after_, still);
      if (still != 0 && !passes_filters(run_, after_.group, still)) return run_.work_left >= 0;
      return extend(rest + 1, still);
    };
    const bool goes_on = triple.path ? match_path(run_, triple, next) : match(triple, next);
    std::swap(*rest, *chosen);
    return goes_on;
  }

  bool spend_on_choice(const Triple** rest) {
    return run_.spend(1 + static_cast<std::size_t>(end_ - rest) / 4);
  }

  /// Null if some pattern has no match. Those with a known subject or object are tried first, since
  /// one with a single match ends the search.
  const Triple** choose(const Triple** rest) {
    const Triple** best = nullptr;
    std::size_t least = SIZE_MAX;
    if (!spend_on_choice(rest)) return nullptr;
    for (const bool wanted : {true, false}) {
      for (const Triple** at = rest; at != end_; ++at) {
        const Triple& triple = **at;
        const TermId subject = run_.resolve(triple.places[0]);
        const TermId object = run_.resolve(triple.places[2]);
        if (((subject | object) != no_term) != wanted) continue;
        const std::size_t count =
            triple.path ? (wanted ? path_guess : SIZE_MAX - 1) : count_of(triple, subject, object);
        if (count <= 1) return count == 0 ? nullptr : at;
        if (count >= least) continue;
        least = count;
        best = at;
      }
    }
    return best;
  }

  std::size_t count_of(const Triple& triple, TermId subject, TermId object) {
    QuadIds pattern{subject, run_.resolve(triple.places[1]), object,
                    run_.resolve(triple.places[3])};
    const Reach reach = triple.places[3] == no_term ? reach_in_force(run_, pattern) : Reach::named;
    Probe& probe = run_.probes[triple.number];
    if (probe.count == SIZE_MAX ||
        ((probe.pattern[0] ^ subject) | (probe.pattern[1] ^ pattern[1]) |
         (probe.pattern[2] ^ object) | (probe.pattern[3] ^ pattern[3])) != 0) {
      probe.pattern = pattern;
      probe.reach = reach;
      look_up(run_, probe);
    }
    return probe.count > 1 && probe.is_test() ? 1 : probe.count;
  }

  template <class Then>
  bool match(const Triple& triple, const Then& next) {
    const Probe& probe = run_.probes[triple.number];
    // A place that binds nothing goes to `unused`, so that all are treated alike.
    QuadIds unused;
    const auto cell = [&](std::size_t place) -> TermId& {
      const Operand operand = triple.places[place];
      return probe.pattern[place] == no_term && operand != no_term ? run_.row[variable_in(operand)]
                                                                   : unused[place];
    };
    TermId& subject = cell(0);
    TermId& predicate = cell(1);
    TermId& object = cell(2);
    TermId& graph = cell(3);
    const bool goes_on = for_each_match(run_, probe, [&](const QuadIds& quad) {
      subject = quad[0];
      predicate = quad[1];
      object = quad[2];
      graph = quad[3];
      // A variable may stand in two places.
      return subject != quad[0] || predicate != quad[1] || object != quad[2] || next();
    });
    subject = predicate = object = graph = no_term;
    return goes_on;
  }

  /// How many nodes a path from a known node is taken to reach.
  static constexpr std::size_t path_guess = 4;

  Evaluation& run_;
  const Progress& after_;
  const Triple** agenda_;
  const Triple** end_;
};

}  // namespace

bool match_all(Evaluation& run, const Step& step, const Progress& after, std::uint64_t untested) {
  return Join(run, step, after).start(untested);
}

}  // namespace wits::rdf
