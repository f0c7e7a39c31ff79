#pragma once

#include <condition_variable>
#include <thread>

#include "recording/record/ring.hpp"
#include "recording/reel/packer.hpp"
#include "recording/reel/placement_codec.hpp"

namespace wits::detail {

/// Steps as the stepping thread leaves them: nothing in here is packed yet.
struct Batch {
  /// Where a record's sections end.
  using Ends = std::array<std::size_t, section_count>;

  [[nodiscard]] std::size_t size() const;
  void close_record();
  void clear();

  std::int64_t tick = 0;
  std::uint32_t steps = 0;
  double seconds = 0;
  std::array<ArchiveWriter, section_count> sections;  ///< Placements lie in theirs as they came.
  std::vector<Ends> records;
};

struct Keyframe {
  World world{0, std::pmr::new_delete_resource()};
  std::vector<std::uint32_t> brains;  ///< For each population.
  std::string host_data;
  std::vector<std::uint32_t> changes;  ///< Since the last: see ChangeIndex.
  bool jumps = false;
  bool roused = false;
};

/// Packs and writes a recording on a thread of its own.
class Spooler {
 public:
  /// Without an open file, it keeps a ring.
  Spooler(const RecorderOptions& options, std::ofstream file, RecordedSettings settings);
  ~Spooler();

  /// The number of a brain, which it writes when it first hears of it. Any thread may ask.
  std::uint32_t number_of(const Program& program);
  // Each of these gives one to fill that may have room already, and takes it back.
  std::unique_ptr<Batch> blank_batch();
  void add(std::unique_ptr<Batch> batch);
  std::unique_ptr<Keyframe> blank_keyframe();
  void add(std::unique_ptr<Keyframe> keyframe);

  /// Waits until all is written. Gives any error of the file's.
  Diagnostics drain();
  Result<Recording> recording();
  /// It has what follows the next keyframe, if not more.
  std::shared_ptr<Ring> share_ring();
  /// Readers of the ring will get all that was added.
  void publish();
  void end_ring() { ring_->has_ended = true; }

 private:
  /// One of its pointers is set.
  struct Task {
    std::unique_ptr<Batch> batch;
    std::unique_ptr<Keyframe> keyframe;
    std::shared_ptr<const Program> brain;
    std::uint32_t brain_number = 0;
  };

  void push(Task task);
  void work();
  void write(const Batch& batch);
  void write(const Keyframe& keyframe);
  void write_whole(PartKind kind, PartHead head, std::string_view data);
  /// `body` begins with room for the head.
  void write_part(PartKind kind, PartHead head, std::string body);

  const std::string path_;
  const double keep_seconds_;
  const std::shared_ptr<Ring> ring_ = std::make_shared<Ring>();
  std::atomic<bool> keeps_ring_;

  // These are the thread's own, unless it is drained.
  std::ofstream file_;
  std::deque<double> chapter_seconds_;
  Packer packer_;
  PlacementCodec codec_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;  ///< The first is being done.
  std::uint64_t tasks_given_ = 0;
  std::vector<Brain> brains_;
  std::vector<std::unique_ptr<Batch>> spare_batches_;
  std::vector<std::unique_ptr<Keyframe>> spare_keyframes_;
  std::size_t keyframes_waiting_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace wits::detail
