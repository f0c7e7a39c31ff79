#pragma once

#include <span>

#include "rdf/sparql/run/scratch.hpp"
#include "rdf/store/ids.hpp"
#include "rdf/store/slots.hpp"

namespace wits::rdf {

/// Rows of ids, in a run's memory.
class Table {
 public:
  Table(Scratch& scratch, std::size_t width) : scratch_(&scratch), width_(width) {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table() { release(); }

  /// A new row, uninitialised. Earlier rows may move.
  TermId* add() {
    if ((size_ + 1) * width_ > room_) grow();
    return cells_ + size_++ * width_;
  }
  void add(const TermId* row) {
    TermId* const cells = add();
    for (std::size_t column = 0; column < width_; ++column) cells[column] = row[column];
  }
  void drop_last() { --size_; }

  const TermId* operator[](std::size_t row) const { return cells_ + row * width_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  void release() {
    if (cells_ != first_.data()) scratch_->deallocate(cells_, room_ * sizeof(TermId));
  }
  void grow() {
    const std::size_t room = std::bit_ceil(std::max<std::size_t>(size_ + 1, 16) * width_);
    auto* const larger = static_cast<TermId*>(scratch_->allocate(room * sizeof(TermId)));
    std::copy_n(cells_, size_ * width_, larger);
    release();
    cells_ = larger;
    room_ = room;
  }

  Scratch* scratch_;
  std::size_t width_;
  std::array<TermId, 16> first_;  // Most tables need no more.
  TermId* cells_ = first_.data();
  std::size_t size_ = 0;
  std::size_t room_ = first_.size();  // In cells.
};

/// Distinct rows, numbered in the order in which they came.
class RowSet {
 public:
  static constexpr std::size_t absent = SIZE_MAX;

  RowSet(Scratch& scratch, std::size_t width) : rows_(scratch, width), slots_(&scratch) {}

  [[nodiscard]] std::size_t find(const TermId* row) const {
    if (size() <= few) {
      for (std::size_t number = 0; number < size(); ++number) {
        if (is_at(number, row)) return number;
      }
      return absent;
    }
    const std::uint64_t hash = hash_of(row);
    const std::uint64_t* const slot = slots_.find(hash, [&](std::uint64_t candidate) {
      return (candidate & 0xFFFFFFFF) == hash && is_at((candidate >> 32) - 1, row);
    });
    return slot == nullptr ? absent : (*slot >> 32) - 1;
  }

  /// Adds a row that is absent.
  void add(const TermId* row) {
    rows_.add(row);
    if (size() <= few) return;
    for (std::uint64_t number = slots_.size(); number < size(); ++number) {
      const std::uint64_t slot = (number + 1) << 32 | hash_of(rows_[number]);
      slots_.add(
          slot, slot, [](std::uint64_t other) { return other; }, size());
    }
  }
  /// Whether the row is new.
  bool insert(const TermId* row) {
    if (find(row) != absent) return false;
    add(row);
    return true;
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] const Table& rows() const { return rows_; }

 private:
  /// Up to this many are searched one by one.
  static constexpr std::size_t few = 16;

  [[nodiscard]] bool is_at(std::size_t number, const TermId* row) const {
    for (std::size_t column = 0; column < rows_.width(); ++column) {
      if (rows_[number][column] != row[column]) return false;
    }
    return true;
  }
  [[nodiscard]] std::uint64_t hash_of(const TermId* row) const {
    std::uint64_t hash = 0;
    for (std::size_t column = 0; column < rows_.width(); ++column)
      hash = spread(hash + row[column]);
    return hash & 0xFFFFFFFF;
  }

  Table rows_;
  Slots<std::uint64_t> slots_;  // The row's number plus one, above its hash.
};

}  // namespace wits::rdf
