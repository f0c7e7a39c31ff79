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
  /// Matches the patterns from `rest` on.
  bool extend(const Triple** rest, std::uint64_t untested) {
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

  /// Null if some pattern has no match. Those with a known subject or object are tried first, since
  /// one with a single match ends the search.
  const Triple** choose(const Triple** rest) {
    const Triple** best = nullptr;
    std::size_t least = SIZE_MAX;
    if (!run_.spend(1 + static_cast<std::size_t>(end_ - rest) / 4)) return nullptr;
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
    const bool is_test = subject != no_term && object != no_term && pattern[1] != no_term;
    return is_test ? std::min<std::size_t>(probe.count, 1) : probe.count;
  }

  template <class Then>
  bool match(const Triple& triple, const Then& next) {
    const Probe& probe = run_.probes[triple.number];
    std::array<TermId*, 4> cells{};
    std::array<std::size_t, 4> places{};
    std::size_t count = 0;
    for (std::size_t place = 0; place < 4; ++place) {
      if (probe.pattern[place] != no_term || !is_variable(triple.places[place])) continue;
      cells[count] = &run_.row[variable_in(triple.places[place])];
      places[count++] = place;
    }
    const bool goes_on = for_each_match(run_, probe, [&](const QuadIds& quad) {
      for (std::size_t at = 0; at < count; ++at) *cells[at] = quad[places[at]];
      // A variable may stand in two places.
      for (std::size_t at = 0; at + 1 < count; ++at) {
        if (*cells[at] != quad[places[at]]) return true;
      }
      return next();
    });
    for (std::size_t at = 0; at < count; ++at) *cells[at] = no_term;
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
