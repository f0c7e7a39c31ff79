#include "rdf/store/dictionary.hpp"

#include <cstring>

#include "core/random.hpp"
#include "rdf/store/growth.hpp"
#include "rdf/store/ids.hpp"

namespace wits::rdf {
namespace {

// A record of text is a header, the size of the suffix if the term has one, the text and the
// suffix.
struct RecordHeader {
  std::uint32_t owner : 24;
  std::uint32_t suffix : 8;  // One of the next three, or else `first_common` plus an index.
  std::uint32_t size;        // Of all that follows.
};
constexpr unsigned no_suffix = 0;
constexpr unsigned language_suffix = 1;
constexpr unsigned datatype_suffix = 2;
constexpr unsigned first_common = 3;
constexpr std::array common_datatypes = {xsd_integer,   xsd_decimal, xsd_float,  xsd_double,
                                         xsd_date_time, xsd_date,    xsd_boolean};

unsigned suffix_code(const Term& term) {
  if (!term.language.empty()) return language_suffix;
  if (term.datatype.empty() || term.datatype == xsd_string) return no_suffix;
  const auto* const common = std::ranges::find(common_datatypes, term.datatype);
  if (common == common_datatypes.end()) return datatype_suffix;
  return first_common + static_cast<unsigned>(common - common_datatypes.begin());
}

template <class T>
T read_plain(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

void append_bytes(Bytes& bytes, const void* from, std::size_t size) {
  if (size == 0) return;
  bytes.resize(bytes.size() + size);
  std::memcpy(bytes.data() + bytes.size() - size, from, size);
}

void append_record(Bytes& texts, std::uint32_t owner, const Term& term) {
  const unsigned code = suffix_code(term);
  const bool has_suffix = code == language_suffix || code == datatype_suffix;
  const std::string_view suffix = code == language_suffix ? term.language : term.datatype;
  const auto suffix_size = static_cast<std::uint32_t>(suffix.size());
  const std::size_t size = term.text.size() + (has_suffix ? sizeof suffix_size + suffix_size : 0);
  const RecordHeader header{owner, code, static_cast<std::uint32_t>(size)};
  const std::size_t needed = texts.size() + sizeof header + size;
  if (needed > texts.capacity()) texts.reserve(next_capacity(needed, 4096));
  append_bytes(texts, &header, sizeof header);
  if (has_suffix) append_bytes(texts, &suffix_size, sizeof suffix_size);
  append_bytes(texts, term.text.data(), term.text.size());
  if (has_suffix) append_bytes(texts, suffix.data(), suffix.size());
}

std::uint32_t number_in(std::uint32_t slot) { return (slot & Dictionary::absent) - 1; }

}  // namespace

std::uint64_t Dictionary::hash_of(std::uint32_t slot) const {
  return spread(entries_[number_in(slot)].id);
}

std::uint32_t Dictionary::find(TermId id) const {
  const std::uint64_t hash = spread(id);
  const std::uint32_t* const slot = slots_.find(hash, [&](std::uint32_t candidate) {
    return candidate >> 24 == hash >> 56 && entries_[number_in(candidate)].id == id;
  });
  return slot == nullptr ? absent : number_in(*slot);
}

void Dictionary::retrace(std::uint32_t number, Trail& trail) const {
  trail.add(slots_.start_of(spread(entries_[number].id)), texts_.data() + entries_[number].text);
}

std::uint32_t Dictionary::add(TermId id, const Term& term) {
  std::uint32_t number = free_;
  if (number == absent) {
    number = static_cast<std::uint32_t>(entries_.size());
    add_one(entries_);
  } else {
    free_ = entries_[number].text;
  }
  entries_[number] = {id, static_cast<std::uint32_t>(texts_.size()), 0, {absent, absent}};
  if (!lies_in_id(id)) append_record(texts_, number, term);
  const std::uint64_t hash = spread(id);
  slots_.add(hash, static_cast<std::uint32_t>(hash >> 56 << 24) | (number + 1),
             [this](std::uint32_t slot) { return hash_of(slot); });
  return number;
}

void Dictionary::release(std::uint32_t number) {
  Entry& entry = entries_[number];
  if (--entry.uses != 0) return;
  slots_.remove(
      slots_.find(spread(entry.id), [&](std::uint32_t slot) { return number_in(slot) == number; }),
      [this](std::uint32_t slot) { return hash_of(slot); });
  if (!lies_in_id(entry.id)) {
    auto header = read_plain<RecordHeader>(texts_.data() + entry.text);
    header.owner = absent;
    std::memcpy(texts_.data() + entry.text, &header, sizeof header);
    garbage_ += sizeof header + header.size;
  }
  entry = {no_term, free_};
  free_ = number;
}

void Dictionary::tidy() {
  if (garbage_ <= texts_.size() / 4) return;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < texts_.size();) {
    const auto header = read_plain<RecordHeader>(texts_.data() + at);
    const std::size_t size = sizeof header + header.size;
    if (header.owner != absent) {
      std::memmove(texts_.data() + kept, texts_.data() + at, size);
      entries_[header.owner].text = static_cast<std::uint32_t>(kept);
      kept += size;
    }
    at += size;
  }
  texts_.resize(kept);
  garbage_ = 0;
}

bool Dictionary::has_room(std::size_t bytes) const {
  return slots_.size() + 5 < absent && texts_.size() - garbage_ + bytes < std::size_t{1} << 31;
}

bool Dictionary::owns(std::string_view text) const {
  return reinterpret_cast<std::uintptr_t>(text.data()) -
             reinterpret_cast<std::uintptr_t>(texts_.data()) <
         texts_.size();
}

void Dictionary::clear() {
  entries_.clear();
  slots_.clear();
  texts_.resize(0);
  free_ = absent;
  garbage_ = 0;
}

Term Dictionary::term(std::uint32_t number, TermRoom& room) const {
  const Entry& entry = entries_[number];
  if (lies_in_id(entry.id)) return term_in(entry.id, room);
  const auto header = read_plain<RecordHeader>(texts_.data() + entry.text);
  const std::byte* const body = texts_.data() + entry.text + sizeof header;
  std::string_view text(reinterpret_cast<const char*>(body), header.size);
  if (header.suffix == no_suffix) return {kind_of(entry.id), text};
  if (header.suffix >= first_common) {
    return {TermKind::literal, text, common_datatypes[header.suffix - first_common]};
  }
  text.remove_prefix(sizeof(std::uint32_t));
  const std::string_view suffix = text.substr(text.size() - read_plain<std::uint32_t>(body));
  text.remove_suffix(suffix.size());
  return header.suffix == language_suffix ? tagged(text, suffix) : literal(text, suffix);
}

std::size_t Dictionary::bytes() const {
  return entries_.capacity() * sizeof(Entry) + slots_.bytes() + texts_.capacity();
}

}  // namespace wits::rdf
