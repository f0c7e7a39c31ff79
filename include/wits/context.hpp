#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "wits/brain.hpp"
#include "wits/detail/frame.hpp"

namespace wits {

/// A key's value for an agent that is being spawned.
struct Setting {
  Key<> key;
  Value value;
};

struct Noise {
  Vec3 position;
  float loudness = 1;  ///< At the source. It falls to 0 at `loudness` times a listener's range.
  Symbol kind;         ///< What a sense's `of` is compared with.
  Agent source;        ///< An agent does not hear itself.
};

/// What a callback sees of the agent that it acts for. Callbacks of different agents run at once
/// on different threads. Whatever reaches beyond the agent's own keys (shared keys, messages,
/// noises, spawning) takes effect at the end of the step, in agent order.
class Context {
 public:
  explicit Context(detail::Frame& frame, bool starting = false)
      : frame_(frame), starting_(starting) {}

  [[nodiscard]] Agent id() const { return frame_.agent(); }
  /// True on the first tick of a run of this action.
  [[nodiscard]] bool starting() const { return starting_; }
  /// The number of steps before this one.
  [[nodiscard]] std::uint64_t tick() const { return static_cast<std::uint64_t>(frame_.tick); }
  /// Simulated seconds.
  [[nodiscard]] double time() const { return static_cast<double>(frame_.now) / 1e9; }
  /// This step's length times the agent's tick interval.
  [[nodiscard]] double dt() const { return frame_.dt * frame_.header().interval; }

  /// A key of another brain is a fault, and reads as zero.
  template <class T>
  [[nodiscard]] T get(const Key<T>& key) const {
    if constexpr (detail::Plain<T>) {
      if (detail::insides(key).direct == frame_.program) {
        return detail::load<T>(frame_.record + detail::insides(key).offset);
      }
    }
    return ValueTraits<T>::from(get_value(detail::insides(key), ValueTraits<T>::type));
  }

  template <class T>
  void set(const Key<T>& key, const std::type_identity_t<T>& value) {
    if constexpr (detail::Plain<T>) {
      if (detail::insides(key).direct == frame_.program) {
        const bool differs = detail::exchange(frame_.record + detail::insides(key).offset, value);
        frame_.note_write(differs ? detail::insides(key).bit : 0);
        return;
      }
    }
    set_value(detail::insides(key), ValueTraits<T>::to(value));
  }

  /// The next number in [0, 1) of the agent's own random stream.
  double random();

  /// Return this from an action: it is running, and is next called after that many steps.
  [[nodiscard]] Status sleep_ticks(std::int64_t ticks) {
    alarm_ = frame_.after_ticks(ticks);
    return Status::running;
  }
  /// The same for simulated seconds.
  [[nodiscard]] Status sleep_seconds(double seconds) {
    alarm_ = frame_.after_seconds(seconds);
    return Status::running;
  }

  /// A message to an agent that is gone, or whose brain does not declare the event, is dropped.
  void send(Agent to, Symbol event, const Value& value = {});
  /// To every other agent whose brain declares the event.
  void broadcast(Symbol event, const Value& value = {});
  void make_noise(const Noise& noise);
  /// Runtime::spawned gives the new handle after the step.
  void spawn(const Brain& brain, std::span<const Setting> settings = {});
  void despawn(Agent agent);

  /// Reports a fault of this step through Runtime::faults and the log.
  void fault(std::string message);

 private:
  friend struct detail::Access;
  struct Insides {
    detail::Frame& frame;
    detail::Alarm& alarm;  ///< What the action asked to sleep until.
  };
  [[nodiscard]] Insides insides() { return {frame_, alarm_}; }

  [[nodiscard]] Value get_value(const detail::KeyRef& key, Type type) const;
  void set_value(const detail::KeyRef& key, const Value& value);

  detail::Frame& frame_;
  detail::Alarm alarm_ = 0;
  bool starting_;
};

/// The children of a control or a decorator written in C++. Any that still run are halted when
/// their parent finishes or is halted.
class Children {
 public:
  Children(detail::Frame& frame, std::span<const detail::Child> children, std::byte* state)
      : frame_(frame), children_(children), state_(state) {}

  [[nodiscard]] std::size_t size() const { return children_.size(); }
  /// An index past the end is a fault, and gives failure.
  Status tick(std::size_t index);
  /// Halts the child if it is running, and forgets its last status.
  void halt(std::size_t index);
  void halt_all();
  /// What it last gave in this run of its parent; nothing before its first tick or after a halt.
  [[nodiscard]] std::optional<Status> status(std::size_t index) const;

 private:
  detail::Frame& frame_;
  std::span<const detail::Child> children_;
  std::byte* state_;  ///< Begins with one byte for each child's status.
};

}  // namespace wits
