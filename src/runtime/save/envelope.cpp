#include "runtime/save/envelope.hpp"

#include "core/random.hpp"
#include "core/text.hpp"
#include "wits/detail/frame.hpp"

namespace wits::detail {
namespace {

static_assert(sizeof(Envelope) == 40, "the format fixes it");

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.value();
}

std::uint64_t own_checksum_of(const Envelope& envelope) {
  return checksum_of(
      std::as_bytes(std::span(&envelope, 1)).first(offsetof(Envelope, own_checksum)));
}

Diagnostics one_error(const Location& where, std::string cause, std::string hint) {
  Diagnostics problems;
  problems.error(where, std::move(cause), std::move(hint));
  return problems;
}

}  // namespace

std::string envelope_for(const FileFormat& format, std::uint32_t kind, std::string_view body) {
  Envelope envelope{
      {}, format.version, kind, body.size(), checksum_of(std::as_bytes(std::span(body)))};
  std::ranges::copy(format.magic, envelope.magic.begin());
  envelope.own_checksum = own_checksum_of(envelope);
  return {reinterpret_cast<const char*>(&envelope), sizeof(envelope)};
}

Opened open_envelope(const FileFormat& format, std::string_view bytes) {
  using Flaw = Opened::Flaw;
  if (bytes.size() < sizeof(Envelope)) {
    const bool begins_well = format.magic.starts_with(bytes.substr(0, format.magic.size()));
    return {begins_well ? Flaw::cut_short : Flaw::foreign};
  }
  auto envelope = load<Envelope>(reinterpret_cast<const std::byte*>(bytes.data()));
  const bool has_magic = bytes.starts_with(format.magic);
  std::ranges::copy(format.magic, envelope.magic.begin());
  const bool is_sound = envelope.own_checksum == own_checksum_of(envelope);
  if (!has_magic || !is_sound) return {has_magic || is_sound ? Flaw::damaged : Flaw::foreign};
  if (envelope.version > format.version) return {Flaw::newer, envelope};
  bytes.remove_prefix(sizeof(Envelope));
  if (envelope.size > bytes.size()) return {Flaw::cut_short, envelope};
  return {Flaw::none, envelope, bytes.substr(0, envelope.size), bytes.substr(envelope.size)};
}

bool is_intact(const Opened& opened) {
  return opened.flaw == Opened::Flaw::none &&
         opened.envelope.body_checksum == checksum_of(std::as_bytes(std::span(opened.body)));
}

Diagnostics refusal_of(const FileFormat& format, const Opened& opened, const Location& where) {
  const std::string_view noun = format.noun;
  switch (opened.flaw) {
    case Opened::Flaw::foreign:
      return one_error(where, join("this is not a Wits ", noun), "check the path");
    case Opened::Flaw::cut_short:
      return one_error(where, join("the ", noun, " is cut short"), "use a whole copy of it");
    case Opened::Flaw::newer:
      return one_error(where,
                       join("the ", noun, " has format version ", opened.envelope.version,
                            ", which is newer than this release's ", format.version),
                       "use a newer release of Wits");
    default:
      return one_error(where, join("the ", noun, " is damaged: its checksum does not match"),
                       "use another copy of it; copy it as binary, not as text");
  }
}

Result<std::string> seal_save(SaveKind kind, std::string_view body) {
  if (body.size() + sizeof(Envelope) > max_save_bytes) {
    return one_error(
        {}, join("the save would be larger than the limit of ", max_save_bytes >> 20, " MiB"),
        "keep the agents in several runtimes");
  }
  return envelope_for(save_format, static_cast<std::uint32_t>(kind), body).append(body);
}

Result<std::string_view> open_save(std::string_view bytes, SaveKind kind) {
  const Opened opened = open_envelope(save_format, bytes);
  if (!is_intact(opened) || !opened.rest.empty()) return refusal_of(save_format, opened, {});
  if (opened.envelope.kind == static_cast<std::uint32_t>(kind)) return opened.body;
  return kind == SaveKind::runtime
             ? one_error({}, "the save holds one agent, not a runtime", "load it with load_agent")
             : one_error({}, "the save holds a runtime, not one agent",
                         "load it with load_runtime");
}

Diagnostics malformed_save() {
  return one_error({}, "the save is damaged: its contents do not fit together",
                   "use another copy of it");
}

Diagnostics refusal_in_step() {
  return one_error({}, "the runtime is in a step", "do this between steps");
}

}  // namespace wits::detail
