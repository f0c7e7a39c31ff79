#pragma once

// The objects behind handles, and what every exported function does around its own work.

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <typeindex>
#include <unordered_map>

#include "capi/convert.hpp"

namespace wits::capi {

/// Ends an exported function. Only code of this folder may lie between the throw and the catch: the
/// rest of Wits is built without exceptions.
struct Refusal {
  wits_error code;
  Diagnostics diagnostics;
};

[[noreturn]] void refuse(wits_error code, std::string message = {}, std::string hint = {});
/// For a function of a part that this build lacks. `option` is CMake's.
[[noreturn]] void refuse_unbuilt(std::string_view what, std::string_view option);

template <class T>
T* needed(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(WITS_ERROR_NULL, std::string(name) + " is null");
  return pointer;
}

/// The array may be null if it is empty.
template <class T>
std::span<T> array_of(T* items, std::size_t count, const char* name) {
  if (count > UINT32_MAX)
    refuse(WITS_ERROR_OUT_OF_RANGE, std::string(name) + " has too many items");
  return {count == 0 ? items : needed(items, name), count};
}

inline std::string_view view_of(wits_text text, const char* name) {
  return {text.size == 0 ? "" : needed(text.data, name), text.size};
}

/// The value, or a refusal that says what is wrong with it.
Value checked(const wits_value* value, const char* name);

struct Object {
  enum class Is : std::uint8_t { actions, brain, runtime, snapshot, recording, request };

  explicit Object(Is what) : is(what) {}
  Object(const Object&) = delete;
  virtual ~Object() = default;

  const Is is;
};

/// Diagnostics as C sees them.
class DiagnosticList {
 public:
  void assign(const Diagnostics& diagnostics);
  [[nodiscard]] std::span<const wits_diagnostic> items() const { return items_; }

 private:
  Diagnostics source_;
  std::deque<std::string> lines_;
  std::vector<wits_diagnostic> items_;
};

/// What an open wits_instance holds.
class Instance {
 public:
  explicit Instance(wits_instance* outside, std::uint64_t last_id)
      : outside_(outside), last_id_(last_id) {}
  Instance(const Instance&) = delete;

  /// Null unless it is open.
  static Instance* of(const wits_instance* instance);

  /// Null unless the handle names a live `T` of this instance.
  template <class T, class Handle>
  [[nodiscard]] T* find(Handle handle) const {
    const auto found = objects_.find(handle.id);
    const bool is_it =
        handle.instance == outside_ && found != objects_.end() && found->second->is == T::tag;
    return is_it ? static_cast<T*>(found->second.get()) : nullptr;
  }
  template <class T, class Handle>
  T& get(Handle handle) const {
    T* const object = find<T>(handle);
    if (object == nullptr) refuse_handle(handle.instance, T::tag);
    return *object;
  }
  template <class Handle>
  Handle add(std::unique_ptr<Object> object) {
    objects_.emplace(++last_id_, std::move(object));
    return {outside_, last_id_};
  }
  void remove(std::uint64_t id) { objects_.erase(id); }
  [[nodiscard]] const auto& objects() const { return objects_; }
  [[nodiscard]] wits_instance* outside() const { return outside_; }
  [[nodiscard]] std::uint64_t last_id() const { return last_id_; }

  std::uint32_t action_id(std::string_view name);
  [[nodiscard]] const std::deque<std::string>& action_names() const { return action_names_; }

  /// Keeps the answer in place of the last of its type.
  template <class T>
  T& answer(T value) {
    const auto kept = std::make_shared<T>(std::move(value));
    answers_[typeid(T)] = kept;
    return *kept;
  }
  wits_text answer_text(std::string text) { return to_c(answer(std::move(text))); }

  /// For a call that may warn: lists the diagnostics, or refuses with them if one is an error.
  void report(const Diagnostics& diagnostics);
  template <class T>
  T take(Result<T> result) {
    report(result.diagnostics());
    return *std::move(result);
  }
  /// Makes the error the last one, and gives it back.
  wits_error note(wits_error code, const Diagnostics& diagnostics = {}) noexcept;
  [[nodiscard]] const char* message() const { return message_.c_str(); }
  std::span<const wits_diagnostic> diagnostics();
  [[nodiscard]] const Diagnostics& last_problems() const { return problems_; }

  /// Calls the host's code, and gives false if that threw. Any thread of a step may call it.
  template <class Function>
  bool shielded(const Function& function) noexcept {
    try {
      function();
      return true;
    } catch (...) {
      callback_failed = true;
      return false;
    }
  }

  bool busy = false;  ///< An exported function is running, so a caller can only be a callback.
  std::atomic<bool> callback_failed = false;
  /// While Studio has the host reload: what reads the edited files.
  const ReadFile* studio_reader = nullptr;
  /// Requests that wait for replies. They are apart from the objects, which workers may be reading.
  std::unordered_map<std::uint64_t, std::unique_ptr<Object>> requests;
  std::uint64_t next_id() { return ++last_id_; }

 private:
  [[noreturn]] void refuse_handle(const wits_instance* named, Object::Is is) const;

  wits_instance* outside_;
  std::uint64_t last_id_;
  std::deque<std::string> action_names_;
  std::unordered_map<std::string_view, std::uint32_t> action_ids_;
  std::unordered_map<std::type_index, std::shared_ptr<void>> answers_;
  wits_error code_ = WITS_OK;  ///< Of a failure that `problems_` does not tell of yet.
  std::string message_;
  Diagnostics problems_;
  DiagnosticList listed_;
  bool is_listed_ = false;
  /// Last, so that the instance is whole while they end.
  std::unordered_map<std::uint64_t, std::unique_ptr<Object>> objects_;
};

/// A function's body, without its type. It gives an error, or throws a Refusal.
class Body {
 public:
  template <class Function>
  Body(const Function& function)
      : function_(&function), call_([](const void* erased, Instance& instance) -> wits_error {
          const auto& body = *static_cast<const Function*>(erased);
          if constexpr (std::is_void_v<decltype(body(instance))>) {
            body(instance);
            return WITS_OK;
          } else {
            return body(instance);
          }
        }) {}

  wits_error operator()(Instance& instance) const { return call_(function_, instance); }

 private:
  const void* function_;
  wits_error (*call_)(const void*, Instance&);
};

/// Runs the body of an exported function, which callbacks may not call.
wits_error run(const wits_instance* instance, Body body) noexcept;
/// The same for one that they may, and that therefore changes nothing in the instance.
wits_error run_reading(const wits_instance* instance, Body body) noexcept;

/// Outputs start as zeros, so that they are zeros after a failure.
template <class... T>
void clear(T*... outputs) {
  ((outputs == nullptr ? void() : void(*outputs = T{})), ...);
}

/// The first of several errors.
class FirstError {
 public:
  void add(wits_error code) { code_ = code_ == WITS_OK ? code : code_; }
  void add(Error error) { add(to_c(error)); }
  operator wits_error() const { return code_; }

 private:
  wits_error code_ = WITS_OK;
};

// Structs that may grow.

/// Whether a struct of this size could come from some version of the header.
bool is_plausible(std::size_t size);
/// Zeroes `size` bytes at `to`, then copies as much of `from` as fits.
wits_error fill(void* to, std::size_t size, const void* from = nullptr, std::size_t known = 0);
/// As `fill`, but it refuses.
template <class T>
void give(T* to, std::size_t size, const T& from) {
  if (const wits_error error = fill(needed(to, "the output"), size, &from, sizeof(T))) {
    refuse(error, "the output's size is not that of its struct", "pass its sizeof");
  }
}

template <class Desc>
wits_error give_defaults(Desc* to, std::size_t size, Desc defaults) {
  defaults.size = size;
  return fill(to, size, &defaults, sizeof(Desc));
}

void read_known_fields(const void* given, void* into, std::size_t known);
/// The host's descriptor, with defaults for the fields that its version lacks.
template <class Desc>
Desc read_desc(const Desc* given, wits_error (*defaults)(Desc*, std::size_t)) {
  Desc desc;
  defaults(&desc, sizeof desc);
  if (given != nullptr) read_known_fields(given, &desc, sizeof desc);
  return desc;
}

}  // namespace wits::capi
