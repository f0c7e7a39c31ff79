#include <cerrno>
#include <cstdio>
#include <filesystem>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include "core/paths.hpp"
#include "core/read_file.hpp"
#include "runtime/save/archive.hpp"
#include "runtime/save/envelope.hpp"
#include "wits/save.hpp"

namespace wits {
namespace {

/// Null, with EEXIST, if there is such a file already.
std::FILE* create_file(const std::filesystem::path& path) {
#ifdef _WIN32
  // The C library that MinGW uses has no mode "x".
  const int handle =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return handle < 0 ? nullptr : _fdopen(handle, "wb");
#else
  return std::fopen(path.c_str(), "wbx");
#endif
}

bool reach_the_disk(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

/// Makes a renaming in the folder last, where the system can.
void sync_folder([[maybe_unused]] const std::filesystem::path& folder) {
#ifndef _WIN32
  if (const int handle = open(folder.c_str(), O_RDONLY); handle >= 0) {
    fsync(handle);
    close(handle);
  }
#endif
}

/// Writes a new file beside `target`, whose name it leaves in `partial`. Two writers never share
/// one.
std::error_code write_beside(const std::filesystem::path& target, std::string_view bytes,
                             std::filesystem::path& partial) {
  std::FILE* file = nullptr;
  for (int number = 1; file == nullptr; ++number) {
    const auto name = std::filesystem::path(target).concat(".partial-" + std::to_string(number));
    file = create_file(name);
    if (file != nullptr) partial = name;
    if (file == nullptr && errno != EEXIST) return {errno, std::generic_category()};
  }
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
  const fs::file_status status = fs::status(path_of(path), error);
  if (exists(status) && !is_regular_file(status)) {
    problems.error(in_file(path), "cannot write the file: this is a folder or a device",
                   "name a file");
    return problems;
  }
  // Through a link, it is the linked file that is replaced.
  const fs::path target = fs::weakly_canonical(path_of(path), error);
  fs::path partial;
  if (!error) error = write_beside(target, save, partial);
  if (!error && exists(status)) fs::permissions(partial, status.permissions(), error);
  if (!error) fs::rename(partial, target, error);
  if (!error) {
    sync_folder(fs::absolute(target, error).parent_path());
    return problems;
  }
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
