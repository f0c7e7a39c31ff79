#include "wits/recording.hpp"

#include <filesystem>
#include <set>
#include <sstream>

#include "core/paths.hpp"
#include "recording/reel/reel.hpp"
#include "wits/save.hpp"

namespace wits {
namespace {

Result<Recording> recording_of(const Result<std::shared_ptr<const detail::Reel>>& reel) {
  if (!reel) return reel.diagnostics();
  return {Recording(*reel), reel.diagnostics()};
}

}  // namespace

Result<Recording> Recording::open(const std::string& path) {
  std::error_code error;
  // Asking for the size refuses a folder or a pipe, with the cause.
  const bool is_file =
      std::filesystem::file_size(path_of(path), error) != static_cast<std::uintmax_t>(-1);
  auto file = std::make_unique<std::ifstream>();
  if (is_file) file->open(path_of(path), std::ios::binary);
  if (file->is_open()) return recording_of(detail::Reel::index(path, std::move(file)));
  Diagnostics problems;
  problems.error(in_file(path),
                 is_file ? "cannot read the file" : "cannot read the file: " + error.message(),
                 is_file ? "check its permissions" : "check the path");
  return problems;
}

Result<Recording> Recording::from_bytes(std::string_view bytes) {
  return recording_of(
      detail::Reel::index({}, std::make_unique<std::istringstream>(std::string(bytes))));
}

std::uint64_t Recording::first_tick() const {
  return static_cast<std::uint64_t>(reel_->chapters.front().first_tick());
}

std::uint64_t Recording::last_tick() const {
  return static_cast<std::uint64_t>(reel_->chapters.back().last_tick());
}

std::vector<std::uint64_t> Recording::keyframes() const {
  std::set<std::uint64_t> ticks;
  for (const detail::Chapter& chapter : reel_->chapters) {
    const auto tick = static_cast<std::uint64_t>(chapter.first_tick());
    // A rollback abandons what lay ahead.
    ticks.erase(ticks.upper_bound(tick), ticks.end());
    ticks.insert(tick);
  }
  return {ticks.begin(), ticks.end()};
}

const std::string& Recording::about() const { return reel_->settings.about; }

Diagnostics Recording::write(const std::string& path) const {
  std::string bytes = reel_->bytes_of(reel_->settings_part);
  for (const auto& brain : reel_->brains) bytes += reel_->bytes_of(brain->part);
  for (const detail::Chapter& chapter : reel_->chapters) {
    bytes += reel_->bytes_of(chapter.keyframe);
    for (const detail::Part& steps : chapter.steps) bytes += reel_->bytes_of(steps);
  }
  return write_save(path, bytes);
}

}  // namespace wits
