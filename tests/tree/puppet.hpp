#pragma once

#include <functional>
#include <optional>
#include <string>

#include "support/dice.hpp"
#include "wits/status.hpp"

namespace wits::test {

/// The host's side of one agent. It makes up what each call of an action gives, and writes the
/// calls down. Two with one seed answer alike for as long as they are asked alike.
class Puppet {
 public:
  /// What an action does with a call.
  struct Move {
    Status status = Status::running;
    int ticks = 0;             ///< To sleep for, or
    int quarters = 0;          ///< the same in quarters of a second.
    std::optional<int> write;  ///< A value for the key `c`.
  };

  explicit Puppet(std::uint64_t seed) : dice_(seed) {}

  void note(std::string_view what, int id) {
    journal.append(what).append(":").append(std::to_string(id)).append(" ");
  }

  Readiness readiness(int id) {
    note("ask", id);
    return dice_.one_in(2) ? Readiness::ready : static_cast<Readiness>(dice_.below(4));
  }

  bool instant(int id) {
    note("do", id);
    return dice_.one_in(2);
  }

  Move move(int id, bool starting, bool may_sleep) {
    note(starting ? "start" : "go", id);
    Move made{dice_.one_in(2) ? Status::running : static_cast<Status>(dice_.below(4))};
    if (may_sleep) (dice_.one_in(2) ? made.ticks : made.quarters) = dice_.between(1, 7);
    if (dice_.one_in(8)) made.write = dice_.below(4);
    return made;
  }

  /// A control that ticks and halts its children at whim, and leaves some running unticked.
  Move juggle(int id, bool starting, std::size_t children,
              const std::function<Status(std::size_t)>& tick,
              const std::function<void(std::size_t)>& halt) {
    for (std::size_t child = 0; child < children; ++child) {
      if (dice_.one_in(8)) halt(child);
      if (!dice_.one_in(3)) note(to_string(tick(child)), id);
    }
    Move made = move(id, starting, dice_.one_in(2));
    if (dice_.one_in(2)) made.status = Status::running;
    return made;
  }

  std::string journal;

 private:
  Dice dice_;
};

}  // namespace wits::test
