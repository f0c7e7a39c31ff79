#pragma once

// What stands before the body of a save, and of each part of a recording. It never changes, so that
// any release can tell damage from a version that it does not know.

#include <array>
#include <string>
#include <string_view>

#include "wits/diagnostics.hpp"

namespace wits::detail {

inline constexpr std::size_t max_save_bytes = std::size_t{2} << 30;

struct Envelope {
  std::array<char, 8> magic{};
  std::uint32_t version = 0;
  std::uint32_t kind = 0;
  std::uint64_t size = 0;
  std::uint64_t body_checksum = 0;
  std::uint64_t own_checksum = 0;  ///< Of the fields above.
};

struct FileFormat {
  std::string_view magic;
  std::uint32_t version;  ///< The newest.
  std::string_view noun;
};

inline constexpr FileFormat save_format{"WITSSAVE", 1, "save"};
enum class SaveKind : std::uint32_t { runtime, agent };

/// The bytes that go before `body`.
std::string envelope_for(const FileFormat& format, std::uint32_t kind, std::string_view body);

struct Opened {
  enum class Flaw : std::uint8_t { none, foreign, cut_short, damaged, newer };

  Flaw flaw = Flaw::none;
  Envelope envelope;
  std::string_view body;
  std::string_view rest;  ///< What follows it.
};

/// Opens what `bytes` begin with. The body's checksum is left to `is_intact`.
Opened open_envelope(const FileFormat& format, std::string_view bytes);
[[nodiscard]] bool is_intact(const Opened& opened);
/// The error for a flaw.
Diagnostics refusal_of(const FileFormat& format, const Opened& opened, const Location& where);

/// A whole save; an error if it is past the limit.
Result<std::string> seal_save(SaveKind kind, std::string_view body);
/// The body of a whole save of this kind.
Result<std::string_view> open_save(std::string_view bytes, SaveKind kind);
/// The error for a save whose checksums hold, but whose body makes no sense.
Diagnostics malformed_save();
/// The error for a call from inside a step.
Diagnostics refusal_in_step();

}  // namespace wits::detail
