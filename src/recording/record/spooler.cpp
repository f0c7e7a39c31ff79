#include "recording/record/spooler.hpp"

#include <numeric>

#include "runtime/save/description.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits::detail {
namespace {

// Past these the stepping thread waits, so that nothing is lost and memory stays bounded.
constexpr std::size_t most_waiting_tasks = 64;
constexpr std::size_t most_waiting_keyframes = 3;

template <class T>
std::unique_ptr<T> take_spare(std::vector<std::unique_ptr<T>>& spares) {
  if (spares.empty()) return std::make_unique<T>();
  std::unique_ptr<T> spare = std::move(spares.back());
  spares.pop_back();
  return spare;
}

}  // namespace

std::size_t Batch::size() const {
  std::size_t bytes = 0;
  for (const ArchiveWriter& section : sections) bytes += section.size();
  return bytes;
}

void Batch::close_record() {
  Ends ends;
  std::ranges::transform(sections, ends.begin(), &ArchiveWriter::size);
  if (ends != (records.empty() ? Ends{} : records.back())) records.push_back(ends);
}

void Batch::clear() {
  for (ArchiveWriter& section : sections) section.clear();
  records.clear();
  steps = 0;
  seconds = 0;
}

Spooler::Spooler(const RecorderOptions& options, std::ofstream file, RecordedSettings settings)
    : path_(options.path),
      keep_seconds_(options.keep_seconds),
      keeps_ring_(path_.empty()),
      file_(std::move(file)) {
  ArchiveWriter out;
  settings.write(out);
  ring_->change([&](Reel& reel) { reel.settings = std::move(settings); });
  write_whole(PartKind::settings, {}, out.written());
  thread_ = std::thread([this] { work(); });
}

Spooler::~Spooler() {
  {
    const std::lock_guard alone(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

std::uint32_t Spooler::number_of(const Program& program) {
  const std::lock_guard alone(mutex_);
  const auto found =
      std::ranges::find(brains_, &program, [](const Brain& brain) { return &insides(brain); });
  const auto number = static_cast<std::uint32_t>(found - brains_.begin());
  if (found == brains_.end()) {
    brains_.emplace_back(program.shared_from_this());
    tasks_.push_back({.brain = program.shared_from_this(), .brain_number = number});
    ++tasks_given_;
    changed_.notify_all();
  }
  return number;
}

std::unique_ptr<Batch> Spooler::blank_batch() {
  const std::lock_guard alone(mutex_);
  return take_spare(spare_batches_);
}

std::unique_ptr<Keyframe> Spooler::blank_keyframe() {
  std::unique_lock alone(mutex_);
  changed_.wait(alone, [this] { return keyframes_waiting_ < most_waiting_keyframes; });
  ++keyframes_waiting_;
  return take_spare(spare_keyframes_);
}

void Spooler::add(std::unique_ptr<Batch> batch) { push({.batch = std::move(batch)}); }
void Spooler::add(std::unique_ptr<Keyframe> keyframe) { push({.keyframe = std::move(keyframe)}); }

void Spooler::push(Task task) {
  {
    std::unique_lock alone(mutex_);
    changed_.wait(alone, [this] { return tasks_.size() < most_waiting_tasks; });
    tasks_.push_back(std::move(task));
    ++tasks_given_;
  }
  changed_.notify_all();
}

void Spooler::work() {
  std::unique_lock alone(mutex_);
  for (;;) {
    changed_.wait(alone, [this] { return stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    Task task = std::move(tasks_.front());
    alone.unlock();
    if (task.batch) {
      write(*task.batch);
      task.batch->clear();
    } else if (task.keyframe) {
      write(*task.keyframe);
    } else {
      ArchiveWriter out;
      write_description(out, *task.brain->source, Places::included);
      write_whole(PartKind::brain, {.count = task.brain_number}, out.written());
    }
    ring_->finish_task();
    alone.lock();
    if (task.batch) spare_batches_.push_back(std::move(task.batch));
    if (task.keyframe) {
      spare_keyframes_.push_back(std::move(task.keyframe));
      --keyframes_waiting_;
    }
    tasks_.pop_front();
    changed_.notify_all();
  }
}

void Spooler::write(const Batch& batch) {
  std::string body(sizeof(PartHead), '\0');
  ArchiveWriter record;
  ArchiveWriter coded;
  Batch::Ends begins{};
  for (const Batch::Ends& ends : batch.records) {
    record.clear();
    for (std::size_t section = 0; section < section_count; ++section) {
      std::string_view bytes = batch.sections[section].written().substr(
          begins[section], ends[section] - begins[section]);
      if (section == placements && !bytes.empty()) {
        coded.clear();
        codec_.write(
            {reinterpret_cast<const Placement*>(bytes.data()), bytes.size() / sizeof(Placement)},
            coded);
        bytes = coded.written();
      }
      record.text(bytes);
    }
    packer_.add(record.written(), body);
    begins = ends;
  }
  packer_.end(body);
  chapter_seconds_.back() += batch.seconds;
  write_part(PartKind::steps, {batch.tick, batch.steps}, std::move(body));
}

void Spooler::write(const Keyframe& keyframe) {
  ArchiveWriter out;
  out.plain(keyframe.world.hash());
  out.number(keyframe.roused ? 1 : 0);
  out.text(keyframe.host_data);
  out.list(keyframe.brains);
  write_world(out, keyframe.world);
  out.list(keyframe.changes);
  write_whole(PartKind::keyframe, {keyframe.world.tick, 0, keyframe.jumps ? 1U : 0U},
              out.written());
  codec_ = {};

  chapter_seconds_.push_back(0);
  while (chapter_seconds_.size() > 1 &&
         std::accumulate(chapter_seconds_.begin() + 1, chapter_seconds_.end(), 0.0) >=
             keep_seconds_) {
    chapter_seconds_.pop_front();
  }
  ring_->change([this](Reel& reel) {
    while (reel.chapters.size() > chapter_seconds_.size()) reel.chapters.pop_front();
  });
}

void Spooler::write_whole(PartKind kind, PartHead head, std::string_view data) {
  std::string body(sizeof(PartHead), '\0');
  packer_.add(data, body);
  packer_.end(body);
  write_part(kind, head, std::move(body));
}

void Spooler::write_part(PartKind kind, PartHead head, std::string body) {
  store(reinterpret_cast<std::byte*>(body.data()), head);
  std::string bytes = envelope_for(recording_format, static_cast<std::uint32_t>(kind), body) + body;
  const std::size_t size = bytes.size();
  if (!path_.empty()) file_.write(bytes.data(), static_cast<std::streamsize>(size)).flush();
  if (!keeps_ring_ && (kind == PartKind::steps || kind == PartKind::keyframe)) return;
  Part part{kind, head, std::make_shared<const std::string>(std::move(bytes)), 0, size};
  ring_->change([&](Reel& reel) { reel.add(std::move(part)); });
}

Diagnostics Spooler::drain() {
  std::unique_lock alone(mutex_);
  changed_.wait(alone, [this] { return tasks_.empty(); });
  Diagnostics problems;
  if (!path_.empty() && !file_) {
    problems.error(in_file(path_), "cannot write all of the recording",
                   "check the room on the disk");
  }
  return problems;
}

Result<Recording> Spooler::recording() {
  if (Diagnostics problems = drain(); !problems.ok()) return problems;
  if (path_.empty()) return ring_->read();
  return Recording::open(path_);
}

std::shared_ptr<Ring> Spooler::share_ring() {
  keeps_ring_ = true;
  return ring_;
}

void Spooler::publish() {
  const std::lock_guard alone(mutex_);
  ring_->publish(tasks_given_);
}

}  // namespace wits::detail
