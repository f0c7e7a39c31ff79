// A store as bytes. Numbers take seven bits a byte, the low ones first.
//
// After the version come the terms, then the quads as the numbers of their terms, then for each
// chain but the last the quads in the order in which to link them. Any such order gives a sound
// store, so loading need only check that each is a permutation.

#include "rdf/store/ids.hpp"
#include "rdf/store/store.hpp"

namespace wits::rdf {

class StoreCodec {
 public:
  static constexpr std::uint32_t version = 1;
  using Numbers = std::vector<std::uint32_t>;

  static void save(const Store& store, std::vector<std::byte>& bytes) {
    Numbers rows;
    append_chain(store, store.first_, 3, rows);
    Numbers terms;
    Numbers term_numbers(store.terms_.bound(), Dictionary::absent);
    Numbers row_numbers(store.rows_.size());
    for (std::uint32_t number = 0; number < rows.size(); ++number) {
      row_numbers[rows[number]] = number;
      for (const std::uint32_t term : store.rows_[rows[number]].terms) {
        if (term_numbers[term] != Dictionary::absent) continue;
        term_numbers[term] = static_cast<std::uint32_t>(terms.size());
        terms.push_back(term);
      }
    }
    put(bytes, version);
    put(bytes, terms.size());
    TermRoom room;
    for (const std::uint32_t term : terms) put(bytes, store.terms_.term(term, room));
    put(bytes, rows.size());
    for (const std::uint32_t row : rows) {
      for (const std::uint32_t term : store.rows_[row].terms) put(bytes, term_numbers[term]);
    }
    for (unsigned chain = 0; chain < 3; ++chain) {
      Numbers order;
      for (const std::uint32_t row : rows) {
        if (store.rows_[row].previous[chain] == Dictionary::absent) {
          append_chain(store, row, chain, order);
        }
      }
      for (const std::uint32_t row : order) put(bytes, row_numbers[row]);
    }
  }

  explicit StoreCodec(std::span<const std::byte> bytes) : rest_(bytes) {}

  bool load(Store& store) {
    return take() == version && take_terms() && take_quads(store) && take_order(store, 0) &&
           take_order(store, 1) && take_order(store, 2) && rest_.empty() && has_no_twins(store);
  }

 private:
  /// Last row first.
  static void append_chain(const Store& store, std::uint32_t row, unsigned chain, Numbers& rows) {
    const auto before = static_cast<std::ptrdiff_t>(rows.size());
    for (; row != Dictionary::absent; row = store.rows_[row].next[chain]) rows.push_back(row);
    std::reverse(rows.begin() + before, rows.end());
  }

  static void put(std::vector<std::byte>& bytes, std::size_t number) {
    for (; number >= 128; number >>= 7) bytes.push_back(static_cast<std::byte>(number | 128));
    bytes.push_back(static_cast<std::byte>(number));
  }

  static void put(std::vector<std::byte>& bytes, const Term& term) {
    put(bytes, static_cast<std::size_t>(term.kind));
    for (const std::string_view text : {term.text, term.datatype, term.language}) {
      put(bytes, text.size());
      for (const char letter : text) bytes.push_back(static_cast<std::byte>(letter));
    }
  }

  /// More than any count, if the bytes end or the number is too long.
  std::size_t take() {
    std::size_t number = 0;
    for (unsigned shift = 0; shift < 35 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::size_t>(rest_[0]);
      rest_ = rest_.subspan(1);
      number |= (byte & 127) << shift;
      if (byte < 128) return number;
    }
    return SIZE_MAX;
  }

  bool take_text(std::string_view& text) {
    const std::size_t size = take();
    if (size > rest_.size()) return false;
    text = {reinterpret_cast<const char*>(rest_.data()), size};
    rest_ = rest_.subspan(size);
    return true;
  }

  bool take_terms() {
    for (std::size_t left = take(); left != 0; --left) {
      const std::size_t kind = take();
      if (kind > static_cast<std::size_t>(TermKind::literal)) return false;
      Term term{static_cast<TermKind>(kind)};
      if (!take_text(term.text) || !take_text(term.datatype) || !take_text(term.language)) {
        return false;
      }
      const int suffixes = (term.datatype.empty() ? 0 : 1) + (term.language.empty() ? 0 : 1);
      if (suffixes > (term.kind == TermKind::literal ? 1 : 0)) return false;
      terms_.push_back(term);
      ids_.push_back(term ? id_of(term) : default_graph);
    }
    return true;
  }

  bool take_quads(Store& store) {
    for (std::size_t left = take(); left != 0; --left) {
      std::array<Term, 4> terms;
      QuadIds ids{};
      for (std::size_t place = 0; place < 4; ++place) {
        const std::size_t number = take();
        if (number >= terms_.size()) return false;
        terms[place] = terms_[number];
        ids[place] = ids_[number];
      }
      if (!is_statement(ids)) return false;
      const std::uint32_t row = store.new_row(ids, {terms[0], terms[1], terms[2], terms[3]});
      if (row == Dictionary::absent) return false;
      store.link(row, 3, ids);
    }
    return true;
  }

  bool take_order(Store& store, unsigned chain) {
    std::vector<bool> linked(store.size());
    for (std::size_t left = store.size(); left != 0; --left) {
      const std::size_t number = take();
      if (number >= store.size() || linked[number]) return false;
      linked[number] = true;
      const auto row = static_cast<std::uint32_t>(number);
      store.link(row, chain, store.ids_at({row}));
      store.add_to_history(row);
    }
    return true;
  }

  static bool has_no_twins(const Store& store) {
    std::vector<std::array<std::uint32_t, 4>> quads;
    quads.reserve(store.size());
    for (const Store::Row& row : store.rows_) quads.push_back(row.terms);
    std::sort(quads.begin(), quads.end());
    return std::adjacent_find(quads.begin(), quads.end()) == quads.end();
  }

  std::span<const std::byte> rest_;
  std::vector<Term> terms_;
  std::vector<TermId> ids_;
};

void Store::save(std::vector<std::byte>& bytes) const { StoreCodec::save(*this, bytes); }

bool Store::load(std::span<const std::byte> bytes) {
  clear();
  if (StoreCodec(bytes).load(*this)) return true;
  clear();
  return false;
}

}  // namespace wits::rdf
