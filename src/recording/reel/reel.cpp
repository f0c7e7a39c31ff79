#include "recording/reel/reel.hpp"

#include "core/text.hpp"
#include "recording/reel/packer.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits::detail {
namespace {

constexpr std::size_t front_size = sizeof(Envelope) + sizeof(PartHead);

}  // namespace

void RecordedSettings::write(ArchiveWriter& out) const {
  out.number(jobs.work_per_step);
  out.plain(jobs.seconds_per_step);
  out.number(jobs.long_jobs);
  out.number(jobs.cache ? 1 : 0);
  out.number(has_line_of_sight ? 1 : 0);
  out.text(about);
}

void RecordedSettings::read(ArchiveReader& in) {
  jobs.work_per_step = in.number();
  jobs.seconds_per_step = in.plain<double>();
  jobs.long_jobs = in.word();
  jobs.cache = in.flag();
  has_line_of_sight = in.flag();
  about = in.text();
}

std::array<std::span<const std::byte>, section_count> read_sections(ArchiveReader& in) {
  std::array<std::span<const std::byte>, section_count> sections;
  for (std::span<const std::byte>& section : sections) section = in.bytes();
  return sections;
}

bool Reel::add(Part part) {
  const bool follows = !chapters.empty() && part.head.tick == chapters.back().last_tick();
  if (!is_moment(part.head.tick) || (part.kind == PartKind::settings) != (settings_part.size == 0))
    return false;
  switch (part.kind) {
    case PartKind::settings: settings_part = std::move(part); return true;
    case PartKind::brain:
      return brains.emplace_back(std::make_shared<RecordedBrain>(std::move(part)))
                     ->part.head.count +
                 1 ==
             brains.size();
    case PartKind::keyframe:
      if (!follows && !chapters.empty() && part.head.jumps == 0) return false;
      chapters.push_back({std::move(part)});
      return true;
    case PartKind::steps:
      if (follows) chapters.back().steps.push_back(std::move(part));
      return follows;
    default: return false;
  }
}

std::string Reel::read(std::uint64_t offset, std::uint64_t size) const {
  const std::lock_guard alone(source_->reading);
  std::istream& stream = *source_->stream;
  std::string bytes(size, '\0');
  stream.clear();
  stream.seekg(static_cast<std::streamoff>(offset))
      .read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::string Reel::bytes_of(const Part& part) const {
  return part.bytes ? *part.bytes : read(part.offset, part.size);
}

Result<std::string> Reel::data_of(const Part& part) const {
  const std::string bytes = bytes_of(part);
  const Opened opened = open_envelope(recording_format, bytes);
  if (!part.is_cut && !is_intact(opened)) return refusal_of(recording_format, opened, where);
  if (bytes.size() < front_size) return malformed();
  std::optional<std::string> data =
      unpack(std::string_view(bytes).substr(front_size), max_save_bytes);
  if (!data) return malformed();
  return *std::move(data);
}

Diagnostics Reel::malformed() const {
  Diagnostics problems;
  problems.error(where, "the recording is damaged: its contents do not fit together",
                 "use another copy of it");
  return problems;
}

void Reel::keep_whole_steps(Part cut) {
  const Result<std::string> data = data_of(cut);
  if (cut.kind != PartKind::steps || !data) return;
  cut.head.count = 0;
  for (ArchiveReader in(*data); !in.at_end();) {
    const bool steps = !read_sections(in)[step_length].empty();
    cut.head.count += steps && in.ok() ? 1 : 0;
  }
  add(std::move(cut));
}

Diagnostics Reel::index_parts(std::uint64_t size) {
  for (std::uint64_t offset = 0; offset < size || offset == 0;) {
    const std::string front = read(offset, front_size);
    Opened opened = open_envelope(recording_format, front);
    // A crash of the machine may leave a file that was lengthened but never filled.
    const bool is_blank = offset != 0 && front.find_first_not_of('\0') == std::string::npos;
    if (opened.flaw == Opened::Flaw::foreign && offset != 0) opened.flaw = Opened::Flaw::damaged;
    if (opened.flaw != Opened::Flaw::none && opened.flaw != Opened::Flaw::cut_short && !is_blank) {
      return refusal_of(recording_format, opened, where);
    }
    if (front.size() < front_size || is_blank) break;
    Part part{static_cast<PartKind>(opened.envelope.kind),
              load<PartHead>(reinterpret_cast<const std::byte*>(&front[sizeof(Envelope)])), nullptr,
              offset, size - offset};
    if (opened.envelope.size > part.size - sizeof(Envelope)) {
      part.is_cut = true;
      keep_whole_steps(std::move(part));
      break;
    }
    part.size = sizeof(Envelope) + opened.envelope.size;
    offset += part.size;
    if (!add(std::move(part))) return malformed();
    // A recorder ends with a keyframe.
    if (offset == size && !chapters.empty() &&
        opened.envelope.kind == static_cast<std::uint32_t>(PartKind::keyframe))
      return {};
  }
  if (chapters.empty()) return refusal_of(recording_format, {Opened::Flaw::cut_short}, where);
  Diagnostics warnings;
  warnings.warning(
      where, join("the recording was cut off, and ends at tick ", chapters.back().last_tick()));
  return warnings;
}

Result<std::shared_ptr<const Reel>> Reel::index(const std::string& path,
                                                std::unique_ptr<std::istream> source) {
  const auto reel = std::make_shared<Reel>();
  if (!path.empty()) reel->where = in_file(path);
  const auto size = static_cast<std::uint64_t>(
      std::max<std::streamoff>(source->seekg(0, std::ios::end).tellg(), 0));
  reel->source_ = std::make_shared<Source>();
  reel->source_->stream = std::move(source);
  Diagnostics diagnostics = reel->index_parts(size);
  if (!diagnostics.ok()) return diagnostics;
  const Result<std::string> settings = reel->data_of(reel->settings_part);
  if (!settings) return settings.diagnostics();
  ArchiveReader in(*settings);
  reel->settings.read(in);
  if (!in.ok()) return reel->malformed();
  return {reel, std::move(diagnostics)};
}

}  // namespace wits::detail
