// The host's file reader.

#include "capi/objects.hpp"

/// It lies on the stack while a reader runs.
struct wits_file {  // NOLINT(readability-identifier-naming)
  const std::string& path;
  std::optional<wits::Result<std::string>> result;
};

namespace wits::capi {
namespace {

/// Only by this can a pointer that the host kept too long be told from a good one.
thread_local wits_file* present_file = nullptr;

Diagnostics unreadable(const std::string& path, std::string why) {
  Diagnostics problems;
  problems.error(in_file(path), std::move(why));
  return problems;
}

template <class Make>
wits_error answer_file(wits_file* file, const Make& make) noexcept {
  if (file == nullptr) return WITS_ERROR_NULL;
  if (file != present_file) return WITS_ERROR_STALE_HANDLE;
  try {
    return make();
  } catch (...) {
    return WITS_ERROR_INTERNAL;
  }
}

}  // namespace

ReadFile reader_of(Instance& wits, wits_read_fn read, void* user) {
  if (read == nullptr) return read_file;
  return [&wits, read, user](const std::string& path) -> Result<std::string> {
    wits_file file{path};
    wits_file* const outer = std::exchange(present_file, &file);
    const bool returned = wits.shielded([&] { read(user, path.c_str(), &file); });
    present_file = outer;
    if (!returned) return unreadable(path, "the host's file reader threw an exception");
    return file.result ? std::move(*file.result) : read_file(path);
  };
}

void give_result(wits_file* file, Result<std::string> result) {
  answer_file(file, [&] { return file->result = std::move(result), WITS_OK; });
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_give_file(wits_file* file, const void* bytes, size_t size) {
  return answer_file(file, [&]() -> wits_error {
    if (bytes == nullptr && size != 0) {
      file->result = unreadable(file->path, "the host's file reader gave a null pointer");
      return WITS_ERROR_NULL;
    }
    if (size > wits::max_file_bytes) {
      file->result =
          unreadable(file->path, "the file is larger than the limit of " +
                                     std::to_string(wits::max_file_bytes >> 20) + " MiB");
      return WITS_ERROR_OUT_OF_RANGE;
    }
    file->result = std::string(view_of({static_cast<const char*>(bytes), size}, "bytes"));
    return WITS_OK;
  });
}

wits_error wits_refuse_file(wits_file* file, const char* why) {
  return answer_file(file, [&] {
    file->result = unreadable(file->path, text_or(why, "cannot read the file"));
    return WITS_OK;
  });
}
