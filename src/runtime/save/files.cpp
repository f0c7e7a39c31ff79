#include <cerrno>
#include <cstdio>
#include <filesystem>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "core/read_file.hpp"
#include "runtime/save/archive.hpp"
#include "runtime/save/envelope.hpp"
#include "wits/save.hpp"

namespace wits {
namespace {

bool reach_the_disk(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

std::error_code write_durably(const std::string& path, std::string_view bytes) {
  std::FILE* const file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool written =
      std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && reach_the_disk(file);
  const std::error_code error(written ? 0 : errno, std::generic_category());
  return std::fclose(file) == 0 || error ? error : std::error_code(errno, std::generic_category());
}

}  // namespace

Diagnostics write_save(const std::string& path, std::string_view save) {
  namespace fs = std::filesystem;
  Diagnostics problems;
  std::error_code error;
  if (const fs::file_status status = fs::status(path, error);
      exists(status) && !is_regular_file(status)) {
    problems.error(in_file(path), "cannot write the file: this is a folder or a device",
                   "name a file");
    return problems;
  }
  // Through a link, it is the linked file that is replaced.
  const std::string target = fs::weakly_canonical(path, error).string();
  const std::string partial = target + ".wits-partial";
  if (!error) error = write_durably(partial, save);
  if (!error) fs::rename(partial, target, error);
  if (!error) return problems;
  problems.error(in_file(path), "cannot write the file: " + error.message(),
                 "check its folder, its permissions and the room on the disk");
  fs::remove(partial, error);
  return problems;
}

Result<std::string_view> host_data_of(std::string_view save) {
  const detail::Opened opened = open_envelope(detail::save_format, save);
  if (!is_intact(opened)) return refusal_of(detail::save_format, opened, {});
  return detail::ArchiveReader(opened.body).text();
}

Result<std::string> read_save(const std::string& path) {
  Result<std::string> bytes = read_file_up_to(path, detail::max_save_bytes);
  if (!bytes) return bytes;
  const detail::Opened opened = open_envelope(detail::save_format, *bytes);
  if (is_intact(opened) && opened.rest.empty()) return bytes;
  return refusal_of(detail::save_format, opened, in_file(path));
}

}  // namespace wits
