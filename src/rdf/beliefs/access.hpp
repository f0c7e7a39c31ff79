#pragma once

// How a node reads and writes stores.

#include "rdf/beliefs/setup.hpp"

namespace wits::beliefs {

/// The stores that a request reads together.
class Sources {
 public:
  /// Null is left out, as is a store that it has already.
  void add(const rdf::Store* store) {
    if (store == nullptr || count_ == stores_.size()) return;
    for (std::size_t at = 0; at < count_; ++at) {
      if (stores_[at] == store) return;
    }
    stores_[count_++] = store;
  }
  /// The default graph is the union of all graphs, as in AJAN.
  [[nodiscard]] rdf::Dataset dataset() const { return {{stores_.data(), count_}, true}; }

 private:
  std::array<const rdf::Store*, rdf::Dataset::max_stores> stores_{};
  std::size_t count_ = 0;
};

/// The stores of the agent that a worker is at, in its tick or in a turn of its job.
class Access {
 public:
  Access(detail::Worker& at, const Setup& of)
      : worker(at),
        setup(of),
        minds(at.service<Minds>(of.service())),
        mind(minds.mind_at(at.index)),
        desk(minds.desk(at)) {}

  /// Null for one that was never written. Whoever reads it accounts for Place::bit.
  [[nodiscard]] const rdf::Store* read(const Place& place) const {
    if (place.reach == Place::Reach::own) return &mind.own;
    if (place.reach == Place::Reach::named) return mind.find(place);
    const Minds::Shared* const shared = minds.shared(place.name);
    return shared == nullptr ? nullptr : &shared->store;
  }
  /// Some of the brain's projections, as they are now.
  [[nodiscard]] const rdf::Store& projected(std::span<const Setup::Projection> projections) const;
  [[nodiscard]] rdf::Term self() const;

  /// Calls `write(rdf::Store&)` on a store that is not shared, and gives what that gives.
  template <class Write>
  bool change(const Place& place, const Write& write) const {
    rdf::Store& store = mind.open(place);
    const std::uint64_t before = store.hash();
    const bool done = write(store);
    worker.mark_impure();
    if (store.hash() != before) worker.note_write(place.bit);
    return done;
  }
  /// Merges a graph into a store: at once, or into a shared one at the end of the step. False if
  /// the store is full.
  bool store(const Place& place, const rdf::Store& graph, Merge way) const;
  /// The same for another agent's store, at the end of the step. It is dropped if that agent is
  /// gone or has no beliefs.
  void tell(Agent other, const Place& place, const rdf::Store& graph, Merge way) const;
  /// `work` is a part of the program.
  void defer(const Deferred& work) const;
  /// Brings derived keys up to date after a write. It ends the engine's last answer.
  void settle() const;

  detail::Worker& worker;
  const Setup& setup;
  const Minds& minds;
  Mind& mind;
  Desk& desk;
};

}  // namespace wits::beliefs
