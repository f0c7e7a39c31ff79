#include <zlib.h>

#include "check.hpp"
#include "core/text.hpp"
#include "formats/ajan/reader.hpp"

namespace wits::cli {
namespace {

Result<std::string> read_inflated(const std::string& path) {
  Result<std::string> bytes = read_file(path);
  if (!bytes || !has_suffix(path, ".gz")) return bytes;
  std::string text(max_file_bytes, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes->data()),
                  .avail_in = static_cast<uInt>(bytes->size())};
  stream.next_out = reinterpret_cast<Bytef*>(text.data());
  stream.avail_out = static_cast<uInt>(text.size());
  constexpr int gzip_window = 16 + MAX_WBITS;
  const bool whole =
      inflateInit2(&stream, gzip_window) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (whole) return text.substr(0, stream.total_out);
  Diagnostics problems;
  problems.error(in_file(path),
                 join("this is no gzip file of at most ", max_file_bytes >> 20, " MiB"));
  return problems;
}

}  // namespace

Diagnostics check_ajan(const std::string& path, CheckedFiles together) {
  return ajan::check_ajan_file(path, together, read_inflated);
}

}  // namespace wits::cli
