#include "capi/handles.hpp"

#include <array>

#include "capi/parts.hpp"
#include "core/text.hpp"

namespace wits::capi {
namespace {

/// What a wits_instance's words hold.
enum Word : std::size_t { address_word, instance_word, last_id_word };

std::uint64_t word_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

Diagnostics one_error(std::string message, std::string hint = {}) {
  Diagnostics diagnostics;
  diagnostics.error({}, std::move(message), std::move(hint));
  return diagnostics;
}

/// Nothing that the body throws gets past this.
wits_error attempt(Instance& instance, Body body, bool may_note) noexcept {
  try {
    const wits_error code = body(instance);
    return code != WITS_OK && may_note ? instance.note(code) : code;
  } catch (const Refusal& refusal) {
    return may_note ? instance.note(refusal.code, refusal.diagnostics) : refusal.code;
  } catch (...) {
    return may_note ? instance.note(WITS_ERROR_INTERNAL) : WITS_ERROR_INTERNAL;
  }
}

wits_error why_not_open(const wits_instance* instance) {
  return instance == nullptr ? WITS_ERROR_NULL : WITS_ERROR_CLOSED;
}

}  // namespace

void refuse(wits_error code, std::string message, std::string hint) {
  throw Refusal{code,
                message.empty() ? Diagnostics() : one_error(std::move(message), std::move(hint))};
}

void refuse_unbuilt(std::string_view what, std::string_view option) {
  refuse(WITS_ERROR_NOT_BUILT, join(what, " is not in this build"),
         join("build Wits with ", option, "=ON"));
}

Value checked(const wits_value* value, const char* name) {
  Value converted;
  if (const wits_error error = from_c(*needed(value, name), converted)) {
    refuse(error, join(name, " is malformed"), "check its type, size, count and contents");
  }
  return converted;
}

void DiagnosticList::assign(const Diagnostics& diagnostics) {
  if (diagnostics.empty() && source_.empty()) return;
  items_.clear();
  lines_.clear();
  source_ = diagnostics;
  for (const Diagnostic& diagnostic : source_) {
    items_.push_back(to_c(diagnostic, lines_.emplace_back(to_string(diagnostic))));
  }
}

Instance* Instance::of(const wits_instance* instance) {
  if (instance == nullptr || instance->opaque[address_word] != word_of(instance)) return nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the struct is the same size on every machine.
  return reinterpret_cast<Instance*>(static_cast<std::uintptr_t>(instance->opaque[instance_word]));
}

void Instance::refuse_handle(const wits_instance* named, Object::Is is) const {
  constexpr std::array nouns{"actions", "brain", "runtime", "snapshot", "recording", "request"};
  const std::string handle = join("the ", nouns[static_cast<std::size_t>(is)], " handle ");
  if (named == nullptr) refuse(WITS_ERROR_NULL, handle + "is null");
  refuse(WITS_ERROR_STALE_HANDLE, handle + (named == outside_ ? "names something that was destroyed"
                                                              : "belongs to another instance"));
}

std::uint32_t Instance::action_id(std::string_view name) {
  if (const auto found = action_ids_.find(name); found != action_ids_.end()) return found->second;
  const auto id = static_cast<std::uint32_t>(action_names_.size());
  action_ids_.emplace(action_names_.emplace_back(name), id);
  return id;
}

void Instance::report(const Diagnostics& diagnostics) {
  if (!diagnostics.ok()) throw Refusal{WITS_ERROR_DIAGNOSTICS, diagnostics};
  problems_ = diagnostics;
  code_ = WITS_OK;
  is_listed_ = false;
}

wits_error Instance::note(wits_error code, const Diagnostics& diagnostics) noexcept {
  try {
    // A bare code, such as that of a stale ticket in every frame, allocates nothing once warm.
    problems_ = diagnostics;
    code_ = diagnostics.empty() ? code : WITS_OK;
    is_listed_ = false;
    if (diagnostics.empty()) {
      message_ = wits_error_text(code);
    } else {
      message_ = trim(to_string(diagnostics));
    }
  } catch (...) {
    message_.clear();
  }
  return code;
}

std::span<const wits_diagnostic> Instance::diagnostics() {
  if (code_ != WITS_OK) problems_ = one_error(wits_error_text(std::exchange(code_, WITS_OK)));
  if (!std::exchange(is_listed_, true)) listed_.assign(problems_);
  return listed_.items();
}

wits_error run(const wits_instance* instance, Body body) noexcept {
  Instance* const open = Instance::of(instance);
  if (open == nullptr) return why_not_open(instance);
  if (open->busy) return WITS_ERROR_IN_CALLBACK;
  open->busy = true;
  const wits_error code = attempt(*open, body, true);
  open->busy = false;
  if (!open->callback_failed.load(std::memory_order_relaxed)) return code;
  open->callback_failed = false;
  return code != WITS_OK ? code : open->note(WITS_ERROR_CALLBACK);
}

wits_error run_reading(const wits_instance* instance, Body body) noexcept {
  Instance* const open = Instance::of(instance);
  return open == nullptr ? why_not_open(instance) : attempt(*open, body, !open->busy);
}

bool is_plausible(std::size_t size) {
  return size >= sizeof(std::size_t) && size <= 4096 && size % alignof(void*) == 0;
}

wits_error fill(void* to, std::size_t size, const void* from, std::size_t known) {
  if (to == nullptr) return WITS_ERROR_NULL;
  if (!is_plausible(size)) return WITS_ERROR_INVALID;
  std::memset(to, 0, size);
  if (from != nullptr) std::memcpy(to, from, std::min(size, known));
  return WITS_OK;
}

void read_known_fields(const void* given, void* into, std::size_t known) {
  std::size_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (!is_plausible(size)) {
    refuse(WITS_ERROR_INVALID, "the descriptor does not hold its size",
           "fill it with its wits_default_ function first");
  }
  const auto unknown =
      std::span(static_cast<const char*>(given), size).subspan(std::min(size, known));
  if (std::ranges::any_of(unknown, [](char byte) { return byte != 0; })) {
    refuse(WITS_ERROR_INVALID, "the descriptor sets a field that this version of Wits lacks",
           "use the library that came with the header");
  }
  std::memcpy(into, given, std::min(size, known));
}

}  // namespace wits::capi

using namespace wits::capi;

const char* wits_error_text(wits_error error) {
  constexpr std::array texts{
      "no error",
      "a pointer or a handle is null",
      "the instance is not open",
      "the handle names something that was destroyed, or belongs to another instance",
      "the agent is null, or was despawned",
      "the instruction was stopped, or has a result already",
      "there is no such key in this brain and scope",
      "the agent's brain does not declare the event",
      "the value does not fit the type of the key or the event",
      "a number or a size is past its limit, or a number is not whole where it must be",
      "an argument makes no sense, or the call makes none now",
      "the input has errors",
      "this cannot be called from a callback",
      "a callback threw an exception, or the allocator gave no memory",
      "that is not in this build",
      "Wits ran out of memory, or failed within"};
  static_assert(texts.size() == WITS_ERROR_INTERNAL + 1);
  return error >= 0 && error <= WITS_ERROR_INTERNAL ? texts[error] : "an unknown error";
}

const char* wits_version() { return WITS_VERSION; }

uint32_t wits_parts() {
  return (has_formats() ? WITS_PART_FORMATS : 0) | (has_tools() ? WITS_PART_TOOLS : 0);
}

wits_error wits_open(wits_instance* instance) {
  if (instance == nullptr) return WITS_ERROR_NULL;
  if (Instance::of(instance) != nullptr) {
    return run(instance,
               [](Instance&) { refuse(WITS_ERROR_INVALID, "the instance is open already"); });
  }
  try {
    // Numbers go on from before its closing, so that old handles stay stale.
    instance->opaque[instance_word] =
        word_of(new Instance(instance, instance->opaque[last_id_word]));
    instance->opaque[address_word] = word_of(instance);
    return WITS_OK;
  } catch (...) {
    return WITS_ERROR_INTERNAL;
  }
}

wits_error wits_close(wits_instance* instance) {
  Instance* const open = Instance::of(instance);
  if (open == nullptr) return why_not_open(instance);
  if (open->busy || open->studio_reader != nullptr) return WITS_ERROR_IN_CALLBACK;
  *instance = {};
  instance->opaque[last_id_word] = open->last_id();
  delete open;
  return WITS_OK;
}

const char* wits_message(const wits_instance* instance) {
  const Instance* const open = Instance::of(instance);
  return open != nullptr ? open->message() : wits_error_text(why_not_open(instance));
}

wits_error wits_diagnostics(wits_instance* instance, const wits_diagnostic** diagnostics,
                            size_t* count) {
  clear(diagnostics, count);
  if (diagnostics == nullptr || count == nullptr) return WITS_ERROR_NULL;
  return run(instance, [&](Instance& wits) { give_list(wits.diagnostics(), diagnostics, count); });
}
