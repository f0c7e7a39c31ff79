#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;

namespace wits::detail {

/// Compresses with Zstandard, piece by piece.
class Packer {
 public:
  Packer();

  /// Appends to `packed`. All pieces so far can be unpacked from that, whatever is cut off later.
  void add(std::string_view piece, std::string& packed);
  void end(std::string& packed);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

/// As much as can be unpacked; nothing if the bytes make no sense or give more than `limit`.
std::optional<std::string> unpack(std::string_view packed, std::size_t limit);

}  // namespace wits::detail
