#include "wits/watched_files.hpp"

namespace wits {
namespace {

std::optional<std::string> contents_of(const Result<std::string>& file) {
  return file ? std::optional(*file) : std::nullopt;
}

}  // namespace

ReadFile WatchedFiles::reader() {
  return [this](const std::string& path) {
    Result<std::string> file = read_(path);
    known_[path] = contents_of(file);
    return file;
  };
}

bool WatchedFiles::changed() {
  Contents now;
  for (const auto& [path, contents] : known_) now[path] = contents_of(read_(path));
  const bool has_settled = now == last_seen_;
  last_seen_ = std::move(now);
  if (!has_settled || last_seen_ == known_) return false;
  known_ = last_seen_;
  return true;
}

}  // namespace wits
