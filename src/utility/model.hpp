#pragma once

#include "utility/curves.hpp"
#include "utility/motives.hpp"
#include "utility/objects.hpp"
#include "utility/targets.hpp"

namespace wits::utility {

inline constexpr std::uint32_t max_options = 1024;
inline constexpr std::uint32_t max_considerations = 64;
inline constexpr std::uint32_t max_shortlist = 64;
inline constexpr std::uint32_t max_places = 64;
/// In place of an option, a bucket or a candidate.
inline constexpr std::uint32_t nothing = ~0U;

struct Breakdown;

struct Choice {
  std::uint32_t option = nothing;
  float score = 0;
  Agent target;
};

/// What can make a decision come out differently.
struct Triggers {
  std::uint32_t reads = 0;
  std::int64_t period = 0;  ///< In nanoseconds. Above 0, it decides that often and ignores `reads`.
  bool any = false;
};

/// A factor of a score that is worked out for one candidate at a time.
struct LateFactor {
  Sheet sheet;
  bool bounded = true;  ///< Neither this nor a later one can raise the score.
};

struct Option {
  Symbol name;
  detail::Child child;
  bool committed = false;
  std::uint32_t bucket = nothing;  ///< A position in Model::motives.
  Triggers while_running;

  // Results of the sheet for agents.
  std::uint32_t rank = 0;
  std::uint32_t ceiling = 0;  ///< The most that any target can score; without targets, the score.
  std::uint32_t within = nothing;

  /// It has targets or late factors, so `sheet` and `late` give its scores.
  bool by_candidate = false;
  Sheet sheet;
  std::vector<LateFactor> late;
  std::optional<TargetFilter> targets;
  bool claims = false;
  bool rewards = false;

  detail::Expr cooldown = nullptr;
  std::uint32_t ready_at = 0;  ///< Where in the record its cooldown's Alarm lies.
  detail::Expr target_cooldown = nullptr;
};

/// Where in an agent's record a utility behaviour keeps things. None of it is node state, so that
/// it can be read before the agent's tick. An offset of 0 means that there is no such thing.
struct Layout {
  std::uint32_t running = 0;    ///< 16 bits: 1 + the option, and `claiming_flag`.
  std::uint32_t retry_at = 0;   ///< The Alarm at which `failed` lapses.
  std::uint32_t failed = 0;     ///< A bit for each option.
  std::uint32_t next_look = 0;  ///< An Alarm, if some Triggers have a period.
  std::uint32_t target = 0;
  std::uint32_t held = 0;
  std::uint32_t avoids_until = 0;  ///< The last Alarm among `places`.
  std::uint32_t places = 0;
  std::uint32_t place_count = 0;
  std::uint32_t option_count = 0;
};

/// A compiled utility behaviour.
struct Model {
  enum class Select : std::uint8_t { best, top, weighted };

  std::vector<Option> options;
  Sheet sheet;  ///< For agents.
  std::uint32_t inertia = 0;
  std::vector<Motive> motives;
  std::vector<std::uint32_t> urgencies;  ///< For each motive that is a bucket, a result of `sheet`.
  std::vector<std::uint32_t> gains;      ///< For each motive, a position in Program::shared_keys.

  Select select = Select::best;
  std::uint32_t shortlist = 1;
  float cutoff = 0;
  bool tiered = false;  ///< It has ranks or buckets.
  bool waits = false;   ///< Only a rank's most urgent bucket is tried.
  bool has_inertia = true;
  bool has_targets = false;
  bool has_cooldowns = false;
  bool has_effects = false;
  double retry = 1;
  detail::Expr remember = nullptr;
  Triggers while_idle;

  Layout layout;
  // The agent's own keys. A bit of 0 means that there is none.
  detail::KeySlot choice, score, target, force, force_target;
  Claims::Request release{};
  std::uint32_t claims_service = 0;
  std::uint32_t scoring_service = 0;
  std::uint32_t number = 0;  ///< Tells it from the brain's other utility behaviours.
  detail::Spot spot;
  std::shared_ptr<const Breakdown> breakdown;  ///< Only in a traced twin.
};

/// The behaviour, which adds a Pass to the program.
const detail::Behavior* make_behavior(detail::Compiler& compiler, Model model);

}  // namespace wits::utility
