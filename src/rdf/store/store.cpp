#include "rdf/store/store.hpp"

#include "rdf/store/growth.hpp"
#include "rdf/store/ids.hpp"

namespace wits::rdf {
namespace {

std::array<const Term*, 4> places_of(const Quad& quad) {
  return {&quad.subject, &quad.predicate, &quad.object, &quad.graph};
}

}  // namespace

Store::Store(Memory* memory)
    : pairs_(memory), rows_(memory), terms_(memory), predicates_(memory), graphs_(memory) {}

Store::Insertion Store::insert(const Quad& quad) {
  // A part of one of our texts, as a new term, would move while it is being added.
  const bool is_ours = std::ranges::any_of(places_of(quad), [this](const Term* term) {
    return terms_.owns(term->text) || terms_.owns(term->datatype) || terms_.owns(term->language);
  });
  if (!is_ours) return insert(ids_of(quad), quad);
  const std::array<OwnedTerm, 4> copy{quad.subject, quad.predicate, quad.object, quad.graph};
  return insert(ids_of(quad), {copy[0], copy[1], copy[2], copy[3]});
}

Store::Insertion Store::insert(const QuadIds& ids, const Quad& terms) {
  if (!is_statement(ids)) return Insertion::refused;
  if (find_row(ids) != Dictionary::absent) return Insertion::present;
  const std::uint32_t row = new_row(ids, terms);
  if (row == Dictionary::absent) return Insertion::refused;
  for (unsigned chain = 0; chain < 4; ++chain) link(row, chain, ids);
  terms_.tidy();
  return Insertion::added;
}

std::uint32_t Store::new_row(const QuadIds& ids, const Quad& terms) {
  const auto places = places_of(terms);
  std::array<std::uint32_t, 4> numbers{};
  std::size_t bytes = 0;
  for (std::size_t place = 0; place < 4; ++place) {
    numbers[place] = terms_.find(ids[place]);
    if (numbers[place] != Dictionary::absent || lies_in_id(ids[place])) continue;
    const Term& term = *places[place];
    const std::size_t size = term.text.size() + term.datatype.size() + term.language.size();
    if (!term || size > max_term_bytes) return Dictionary::absent;
    bytes += size;
  }
  if (size_ == max_quads || !terms_.has_room(bytes)) return Dictionary::absent;
  for (std::size_t place = 0; place < 4; ++place) {
    for (std::size_t earlier = 0; earlier < place; ++earlier) {
      if (ids[earlier] == ids[place]) numbers[place] = numbers[earlier];
    }
    if (numbers[place] == Dictionary::absent) {
      numbers[place] = terms_.add(ids[place], *places[place]);
      // The id does not tell a language's letter case.
      for (const char letter : places[place]->language)
        add_to_history(static_cast<std::uint8_t>(letter));
    }
    ++terms_[numbers[place]].uses;
  }
  std::uint32_t row = free_;
  if (row == Dictionary::absent) {
    row = static_cast<std::uint32_t>(rows_.size());
    add_one(rows_);
  } else {
    free_ = rows_[row].next[0];
  }
  rows_[row].terms = numbers;
  ++size_;
  return row;
}

bool Store::insert_all(const Store& other, const std::optional<Term>& graph) {
  if (&other == this) return !graph || insert_all(Store(other), graph);
  const OwnedTerm name = graph.value_or(Term{});
  const TermId name_id = name.view() ? id_of(name) : default_graph;
  return other.for_each_oldest_first([&](QuadIds ids, Quad quad) {
    if (graph) {
      ids[3] = name_id;
      quad.graph = name;
    }
    return insert(ids, quad) != Insertion::refused;
  });
}

std::uint32_t Store::find_row(const QuadIds& pattern) const {
  for (Scan at = scan(pattern); at.left != 0; advance(at)) {
    if (matches(ids_at(at), pattern)) return at.row;
  }
  return Dictionary::absent;
}

bool Store::contains(const QuadIds& pattern) const {
  return find_row(pattern) != Dictionary::absent;
}

bool Store::erase(const QuadIds& ids) {
  const std::uint32_t row = is_statement(ids) ? find_row(ids) : Dictionary::absent;
  if (row == Dictionary::absent) return false;
  erase_row(row, ids);
  return true;
}

std::size_t Store::erase_all(const QuadIds& pattern) {
  const std::size_t before = size_;
  for (Scan at = scan(pattern); at.left != 0;) {
    const QuadIds ids = ids_at(at);
    const std::uint32_t row = at.row;
    advance(at);
    if (matches(ids, pattern)) erase_row(row, ids);
  }
  return before - size_;
}

void Store::erase_row(std::uint32_t row, const QuadIds& ids) {
  for (unsigned chain = 0; chain < 4; ++chain) unlink(row, chain, ids);
  for (const std::uint32_t number : rows_[row].terms) terms_.release(number);
  rows_[row].next[0] = free_;
  free_ = row;
  --size_;
}

void Store::clear() {
  hash_ = history_ = sieve_ = 0;
  size_ = 0;
  first_ = free_ = Dictionary::absent;
  pairs_.clear();
  rows_.clear();
  terms_.clear();
  predicates_.clear();
  graphs_.clear();
}

Term Store::term(TermId id, TermRoom& room, Trail* trail) const {
  if (lies_in_id(id)) return term_in(id, room);
  const std::uint32_t number = terms_.find(id);
  if (number == Dictionary::absent) return {};
  if (trail != nullptr && is_large()) terms_.retrace(number, *trail);
  return terms_.term(number, room);
}

Quad Store::quad_at(const Scan& at, std::array<TermRoom, 4>& rooms) const {
  const auto& numbers = rows_[at.row].terms;
  return {terms_.term(numbers[0], rooms[0]), terms_.term(numbers[1], rooms[1]),
          terms_.term(numbers[2], rooms[2]), terms_.term(numbers[3], rooms[3])};
}

void Store::list_graphs(Vector<TermId>& names) const {
  for (const NamedRun& run : graphs_.all()) {
    if (run && run.id != default_graph) names.push_back(run.id);
  }
}

std::size_t Store::bytes() const {
  return pairs_.bytes() + rows_.capacity() * sizeof(Row) + terms_.bytes() + predicates_.bytes() +
         graphs_.bytes();
}

}  // namespace wits::rdf
