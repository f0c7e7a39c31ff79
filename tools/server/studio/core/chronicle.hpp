#pragma once

#include <deque>
#include <map>

#include "cursor.hpp"

namespace wits::studio {

inline constexpr std::size_t max_samples = 1000;

/// One agent's actions, and all numbers that can be plotted, over all that the footage has.
/// It goes through each step once for as long as the same agent is asked about.
class Chronicle {
 public:
  /// The API's history. After some seconds of work it tells what it has, and goes on next time.
  Json history(const Footage& footage, std::optional<std::uint32_t> agent,
               const std::vector<std::string>& series);
  /// Where the agent went from that tick to the end of its action, if that is known.
  [[nodiscard]] std::vector<Vec3> way_from(std::uint32_t agent, std::uint64_t tick) const;

 private:
  struct Span {
    std::string action;
    std::uint64_t from;
    std::uint64_t to;
  };
  struct Sample {
    std::map<std::string, double> shared;  ///< Metrics and global keys, as series are named.
    std::map<std::string, double> own;
    std::optional<Vec3> position;
  };

  bool catch_up(const Footage& footage);
  void note(const Footage& footage, const Runtime& runtime);
  void note_action(const Footage& footage, const Runtime& runtime);
  void take_sample(const Footage& footage, const Runtime& runtime, Sample& sample) const;
  void forget_agent();
  void forget_outside(std::uint64_t first, std::uint64_t last);

  Cursor cursor_;
  std::string run_;
  std::optional<std::uint32_t> index_;
  Agent owner_;                           ///< The last to have that index.
  std::optional<std::uint64_t> reached_;  ///< The last tick that was noted.
  std::uint64_t stride_ = 1;              ///< The multiples of this are sampled, and `reached_`.
  std::deque<Span> spans_;
  std::map<std::uint64_t, Sample> samples_;
};

}  // namespace wits::studio
