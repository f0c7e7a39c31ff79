#pragma once

// A plan as plain bytes: for each step a StepHeader, then its arguments.

#include <optional>

#include "core/arena.hpp"

namespace wits::detail {

struct StepHeader {
  std::uint64_t action = 0;  ///< Its position in the repertoire of the plan's source.
  std::uint32_t count = 1;
  std::uint32_t argument_bytes = 0;
};

/// Bytes that grow at their end, in an arena.
class ByteWriter {
 public:
  explicit ByteWriter(Arena& arena) : arena_(arena) {}

  void append(std::span<const std::byte> bytes);
  void append(std::string_view text) { append(std::as_bytes(std::span(text))); }
  template <class T>
  void append_plain(const T& item) {
    append(std::as_bytes(std::span(&item, 1)));
  }

  [[nodiscard]] std::span<std::byte> bytes() const { return room_.first(size_); }
  [[nodiscard]] std::string_view text() const {
    return {reinterpret_cast<const char*>(room_.data()), size_};
  }

 private:
  Arena& arena_;
  std::span<std::byte> room_;
  std::size_t size_ = 0;
};

class StepWriter : public ByteWriter {
 public:
  using ByteWriter::ByteWriter;

  /// A step that repeats the last one adds to its count. One with a count of 0 is left out.
  void add(std::uint64_t action, std::span<const Value> arguments, std::uint32_t count);

 private:
  std::optional<std::size_t> last_;
};

/// Takes values off the front of a step's arguments.
class ArgumentReader {
 public:
  explicit ArgumentReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  /// Its contents are copied into the arena, where they are aligned.
  Value next(Arena& arena);

 private:
  std::span<const std::byte> rest_;
};

/// The steps of a plan from some point on.
class Steps {
 public:
  explicit Steps(std::span<const std::byte> bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] StepHeader front() const;
  [[nodiscard]] ArgumentReader arguments() const {
    return ArgumentReader(rest_.subspan(sizeof(StepHeader), front().argument_bytes));
  }
  /// Gives how many bytes it passed.
  std::uint32_t pop_front();

 private:
  std::span<const std::byte> rest_;
};

}  // namespace wits::detail
