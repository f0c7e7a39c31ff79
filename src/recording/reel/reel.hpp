#pragma once

#include <fstream>
#include <mutex>

#include "recording/reel/format.hpp"

namespace wits::detail {

/// One part of a recording, in memory or in its file.
struct Part {
  PartKind kind = PartKind::steps;
  PartHead head;
  std::shared_ptr<const std::string> bytes;  ///< With its envelope; null if it is in the file.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  bool is_cut = false;  ///< A crash left only its beginning.
};

/// A brain's part, which is compiled when a replay first needs it.
struct RecordedBrain {
  explicit RecordedBrain(Part described) : part(std::move(described)) {}

  const Part part;
  std::once_flag compiling;
  std::optional<Result<Brain>> brain;
};

/// A keyframe and the steps that follow it.
struct Chapter {
  Part keyframe;
  std::vector<Part> steps;

  [[nodiscard]] std::int64_t first_tick() const { return keyframe.head.tick; }
  [[nodiscard]] std::int64_t last_tick() const {
    return steps.empty() ? first_tick() : steps.back().head.tick + steps.back().head.count;
  }
};

/// What of a runtime's options a replay needs.
struct RecordedSettings {
  JobOptions jobs;
  bool has_line_of_sight = false;
  std::string about;

  void write(ArchiveWriter& out) const;
  void read(ArchiveReader& in);
};

/// The index of a recording's parts.
class Reel {
 public:
  /// Takes the next part. False if it does not belong there.
  bool add(Part part);
  /// Indexes a file or, if `path` is empty, bytes.
  static Result<std::shared_ptr<const Reel>> index(const std::string& path,
                                                   std::unique_ptr<std::istream> source);

  /// With its envelope.
  [[nodiscard]] std::string bytes_of(const Part& part) const;
  /// Unpacked, after its checksum was seen to hold.
  [[nodiscard]] Result<std::string> data_of(const Part& part) const;
  /// The error for a recording that makes no sense.
  [[nodiscard]] Diagnostics malformed() const;

  Location where;
  Part settings_part;
  RecordedSettings settings;
  std::vector<std::shared_ptr<RecordedBrain>> brains;
  std::deque<Chapter> chapters;

 private:
  struct Source {
    std::unique_ptr<std::istream> stream;
    std::mutex reading;
  };

  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t size) const;
  Diagnostics index_parts(std::uint64_t size);
  void keep_whole_steps(Part cut);

  std::shared_ptr<Source> source_;
};

/// The sections of the record that `in` is at. It fails if they are not all there.
std::array<std::span<const std::byte>, section_count> read_sections(ArchiveReader& in);

}  // namespace wits::detail
