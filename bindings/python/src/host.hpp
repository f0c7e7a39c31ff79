#pragma once

#include <exception>

#include "values.hpp"
#include "wits/actions.hpp"
#include "wits/recording.hpp"
#include "wits/studio.hpp"

namespace wits::python {

/// The callback that says whether the view is free.
inline constexpr std::uint64_t line_of_sight_callback = 0;

/// A runtime as Python holds it. Neither it nor a brain owns a Python function: they know them by
/// number, and get them with each call that may run one. So Python's collector sees every cycle.
class Host {
 public:
  Host(std::uint64_t seed, std::uint32_t threads, bool asks_line_of_sight);
  Host(const Host&) = delete;

  /// Every call from Python makes one, which refuses a runtime that is closed or in use.
  class Use {
   public:
    explicit Use(Host& host);

    Runtime& operator*() const { return *host_.runtime_; }
    Runtime* operator->() const { return &*host_.runtime_; }

   private:
    Host& host_;
    Turn turn_;
  };

  /// The host whose runtime is deciding in this frame.
  static Host& of(detail::Frame& frame);

  /// Runs `work` without the GIL, and then raises what a callback raised meanwhile.
  void perform(py::handle callbacks, const std::function<void()>& work);
  /// On any thread of `perform`. It takes the GIL, and gives `use` the numbered callback. False if
  /// that raised: no exception may cross the runtime.
  bool call_back(std::uint64_t number, Agent agent,
                 const std::function<void(py::handle)>& use) noexcept;

  /// Names in calls that have no agent are looked up in these brains, the newest first. One that a
  /// reload has replaced is left out, because it stands for its successor.
  void know(const Brain& brain);
  void know_only(std::span<const Brain> newest_first);
  void note_reload(const Brain& earlier, const Brain& edited);
  [[nodiscard]] std::span<const Brain> brains() const { return brains_; }
  /// The parameters of every instruction that a brain here has had, even one that was replaced.
  [[nodiscard]] const auto& instructions() const { return instructions_; }
  /// One of the brains that has this key; a KeyError if none has.
  [[nodiscard]] const Brain& brain_with(std::string_view key) const;
  /// The type that they give this event's value; `any` if they differ, or none declares it.
  [[nodiscard]] Type agreed_event_type(std::string_view event) const;

  void record(const std::string& path);
  std::string open_studio(const StudioOptions& options);
  void close();

  Codec codec;

 private:
  [[nodiscard]] bool is_replaced(const Brain& brain) const;

  std::optional<Runtime> runtime_;
  std::optional<Recorder> recorder_;
  std::optional<Studio> studio_;
  std::vector<Brain> brains_;
  std::map<std::string, std::vector<Parameter>, std::less<>> instructions_;
  bool busy_ = false;

  py::handle callbacks_;
  /// That of the agent with the lowest index, so that threads make no difference.
  std::exception_ptr raised_;
  std::uint32_t raised_by_ = 0;
};

/// A StaleAgentError if it has none.
Brain brain_of(const Runtime& runtime, Agent agent);

using HostClass = py::class_<Host>;

void bind_brains(py::module_& module);
void bind_agents(HostClass& host);
void bind_arrays(HostClass& host);
void bind_instructions(HostClass& host);
void bind_history(py::module_& module, HostClass& host);
void bind_stores(py::module_& module, HostClass& host);
void bind_commands(py::module_& module);

}  // namespace wits::python
