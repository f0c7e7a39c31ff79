#include "rdf/store/gzip.hpp"

#include <zlib.h>

#include <algorithm>

#include "core/text.hpp"

namespace wits::rdf {

std::string_view without_gz(std::string_view path) {
  constexpr std::string_view ending = ".gz";
  const std::size_t stem = path.size() - std::min(path.size(), ending.size());
  return std::ranges::equal(path.substr(stem), ending, {}, lower_case) ? path.substr(0, stem)
                                                                       : path;
}

Result<std::string> inflated(const std::string& path, std::string bytes, std::size_t limit) {
  if (without_gz(path).size() == path.size()) return bytes;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size())};
  constexpr int gzip_window = 16 + MAX_WBITS;
  constexpr uInt chunk = 1U << 16;
  std::string text;
  int status = inflateInit2(&stream, gzip_window);
  while (status == Z_OK && text.size() <= limit) {
    text.resize(text.size() + chunk);
    stream.next_out = reinterpret_cast<Bytef*>(&text[text.size() - chunk]);
    stream.avail_out = chunk;
    status = inflate(&stream, Z_NO_FLUSH);
    text.resize(text.size() - stream.avail_out);
    // Gzip files that are joined end to end are one.
    if (status == Z_STREAM_END && stream.avail_in != 0) status = inflateReset(&stream);
  }
  inflateEnd(&stream);

  Diagnostics problems;
  if (text.size() > limit) {
    problems.error(in_file(path),
                   join("unpacked, the file is larger than the limit of ", limit >> 20, " MiB"),
                   "split it into smaller files");
  } else if (status != Z_STREAM_END) {
    problems.error(in_file(path), "this is not a whole gzip file",
                   "pack it again, or take '.gz' from its name");
  }
  if (!problems.ok()) return problems;
  return text;
}

}  // namespace wits::rdf
