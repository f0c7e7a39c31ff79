// Snapshots, the hash and saves.

#include "rdf/beliefs/minds.hpp"
#include "rdf/beliefs/setup.hpp"
#include "runtime/engine.hpp"

namespace wits::beliefs {
namespace {

/// An assigned store keeps its memory, but one that is copied anew takes the original's.
template <class List, class Blank>
void match_size(List& list, std::size_t size, const Blank& blank) {
  while (list.size() > size) list.pop_back();
  while (list.size() < size) list.push_back(blank());
}

void save_store(detail::ArchiveWriter& out, const rdf::Store& store) {
  std::vector<std::byte> bytes;
  store.save(bytes);
  out.bytes(bytes);
}

void load_store(detail::ArchiveReader& in, rdf::Store& store) { in.expect(store.load(in.bytes())); }

Symbol load_symbol(detail::ArchiveReader& in) { return in.plain<Symbol>(); }

}  // namespace

void Mind::assign(const Mind& other) {
  if (std::exchange(generation, other.generation) != other.generation) {
    self_size = other.self_size;
    self_id = other.self_id;
    self_text = other.self_text;
  }
  own.catch_up_with(other.own);
  match_size(named, other.named.size(), [this] { return Named{{}, rdf::Store(memory())}; });
  for (std::size_t at = 0; at < named.size(); ++at) {
    named[at].name = other.named[at].name;
    named[at].store.catch_up_with(other.named[at].store);
  }
  match_size(outcomes, other.outcomes.size(), [this] {
    return Outcome{0, 0, rdf::Store(memory())};
  });
  std::ranges::copy(other.outcomes, outcomes.begin());
}

void Mind::hash(Hasher& hasher) const {
  hasher.add(own.hash());
  for (const auto& [name, store] : named) {
    hasher.add(name.id);
    hasher.add(store.hash());
  }
  for (const Outcome& outcome : outcomes) {
    hasher.add(outcome.serial);
    hasher.add(outcome.graph.hash());
  }
}

void Mind::save(detail::ArchiveWriter& out) const {
  save_store(out, own);
  out.number(named.size());
  for (const auto& [name, store] : named) {
    out.plain(name);
    save_store(out, store);
  }
  out.number(outcomes.size());
  for (const Outcome& outcome : outcomes) {
    out.number(outcome.slot);
    out.number(outcome.serial);
    save_store(out, outcome.graph);
  }
}

void Mind::load(detail::ArchiveReader& in) {
  load_store(in, own);
  named.clear();
  for (std::uint32_t left = in.count(); left > 0 && in.ok(); --left) {
    named.push_back({load_symbol(in), rdf::Store(memory())});
    load_store(in, named.back().store);
  }
  outcomes.clear();
  for (std::uint32_t left = in.count(); left > 0 && in.ok(); --left) {
    outcomes.push_back({in.word(), in.word(), rdf::Store(memory())});
    load_store(in, outcomes.back().graph);
  }
}

void Minds::assign(const Service& other) {
  const auto& from = static_cast<const Minds&>(other);
  match_size(blocks_, from.blocks_.size(), [this] { return Vector<Mind>(memory_); });
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    match_size(blocks_[block], from.blocks_[block].size(), [this] { return Mind(memory_); });
    for (std::size_t slot = 0; slot < blocks_[block].size(); ++slot) {
      blocks_[block][slot].assign(from.blocks_[block][slot]);
    }
  }
  match_size(shared_, from.shared_.size(), [this] {
    return Shared{{}, rdf::Store(memory_), -1, Vector<std::uint64_t>(memory_)};
  });
  for (std::size_t at = 0; at < shared_.size(); ++at) {
    const Shared& original = from.shared_[at];
    shared_[at].name = original.name;
    shared_[at].store.catch_up_with(original.store);
    shared_[at].seen_at = original.seen_at;
    shared_[at].seeds = original.seeds;
  }
}

void Minds::hash(Hasher& hasher) const {
  for (const Vector<Mind>& block : blocks_) {
    for (const Mind& one : block) {
      if (one.generation != 0) one.hash(hasher);
    }
  }
  for (const Shared& one : shared_) {
    hasher.add(one.name.id);
    hasher.add(one.store.hash());
    for (const std::uint64_t seed : one.seeds) hasher.add(seed);
  }
}

void Minds::save(detail::ArchiveWriter& out, const detail::World& /*world*/) const {
  out.number(shared_.size());
  for (const Shared& one : shared_) {
    out.plain(one.name);
    out.signed_number(one.seen_at);
    out.list(one.seeds);
    save_store(out, one.store);
  }
  for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
    for (std::uint32_t slot = 0; slot < blocks_[block].size(); ++slot) {
      const Mind& one = blocks_[block][slot];
      if (one.generation == 0) continue;
      out.agent({block * detail::block_size + slot, one.generation});
      one.save(out);
    }
  }
  out.agent({});
}

void Minds::load(detail::ArchiveReader& in, const detail::Loading& loading) {
  for (std::uint32_t left = in.count(); left > 0 && in.ok(); --left) {
    Shared& one = open_shared(load_symbol(in));
    one.seen_at = in.signed_number();
    in.list(one.seeds);
    load_store(in, one.store);
  }
  const detail::World& world = loading.engine.world;
  for (Agent agent = in.agent(); agent && in.ok(); agent = in.agent()) {
    const detail::Block* const block = world.block_of(agent);
    if (!in.expect(block != nullptr)) return;
    make_mind(agent).load(in);
    in.expect(loading.edited[block->population] != 0 || Setup::find(*block->program) != nullptr);
  }
  // Nodes rely on their agent's mind. Those of an edited brain that lack one get `on_spawn`.
  for (const detail::Block& block : world.blocks) {
    if (loading.edited[block.population] != 0 || Setup::find(*block.program) == nullptr) continue;
    detail::each_bit(block.alive,
                     [&](std::uint32_t slot) { in.expect(mind(block.agent(slot)) != nullptr); });
  }
  for (const detail::Block& block : world.blocks) {
    const Setup* const setup = Setup::find(*block.program);
    if (in.ok() && loading.edited[block.population] != 0 && block.count != 0 && setup != nullptr)
      seed_shared(loading.engine.world, *setup);
  }
}

void Minds::save_agent(detail::ArchiveWriter& out, const detail::World& /*world*/,
                       Agent agent) const {
  if (const Mind* const one = mind(agent)) one->save(out);
}

void Minds::load_agent(detail::ArchiveReader& in, detail::Engine& /*engine*/, Agent agent) {
  Mind* const one = mind(agent);
  if (one == nullptr) return;
  one->load(in);
  one->outcomes.clear();  // Its tickets were another runtime's.
}

}  // namespace wits::beliefs
