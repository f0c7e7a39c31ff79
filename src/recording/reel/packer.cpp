#include "recording/reel/packer.hpp"

#include <zstd.h>

#include <algorithm>

namespace wits::detail {
namespace {

void compress(ZSTD_CCtx* context, std::string_view piece, ZSTD_EndDirective how,
              std::string& packed) {
  ZSTD_inBuffer in{piece.data(), piece.size(), 0};
  for (std::size_t left = 1; left != 0 && ZSTD_isError(left) == 0;) {
    const std::size_t used = packed.size();
    packed.resize(used + ZSTD_compressBound(piece.size()));
    ZSTD_outBuffer out{packed.data(), packed.size(), used};
    left = ZSTD_compressStream2(context, &out, &in, how);
    packed.resize(out.pos);
  }
}

}  // namespace

Packer::Packer() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
}

void Packer::add(std::string_view piece, std::string& packed) {
  compress(context_.get(), piece, ZSTD_e_flush, packed);
}

void Packer::end(std::string& packed) { compress(context_.get(), {}, ZSTD_e_end, packed); }

std::optional<std::string> unpack(std::string_view packed, std::size_t limit) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                        ZSTD_freeDCtx);
  ZSTD_inBuffer in{packed.data(), packed.size(), 0};
  std::string bytes;
  ZSTD_outBuffer out{};
  while (out.pos == out.size || in.pos < in.size) {
    if (out.pos >= limit) return std::nullopt;
    if (out.pos == out.size) bytes.resize(std::min(2 * (out.size + packed.size()) + 256, limit));
    out = {bytes.data(), bytes.size(), out.pos};
    if (ZSTD_isError(ZSTD_decompressStream(context.get(), &out, &in)) != 0) return std::nullopt;
  }
  bytes.resize(out.pos);
  return bytes;
}

}  // namespace wits::detail
