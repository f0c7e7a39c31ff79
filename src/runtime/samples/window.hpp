#pragma once

#include "runtime/compiler.hpp"

namespace wits::detail {

/// One of the values that are sampled together, such as an item of a list.
struct Sample {
  std::uint64_t channel = 0;  ///< Tells it from the others, from one time to the next.
  Value value;
};

/// Keeps each channel's latest samples in an agent's keys, and aggregates them. A sample costs the
/// same, on average, for a window of any length.
class Window {
 public:
  enum class Aggregate : std::uint8_t {
    newest,
    oldest,
    min,
    max,
    average,
    conjunction,
    disjunction,
    always,
    count,
    at_least,
  };

  /// `own`, followed by the parameters of a window. None of these has a fallback.
  static std::vector<Parameter> with_parameters(std::vector<Parameter> own);
  /// Whether any of those is given.
  static bool is_asked_for(const Bound& bound);
  /// What samples of this kind aggregate to.
  static Kind result_of(const Bound& bound, Kind item);

  /// `name` makes its keys unique.
  Window(Compiler& compiler, const Bound& bound, Kind item, std::string_view name);

  /// Adds the samples, and puts each one's aggregate in its place. Channels that are not among them
  /// are forgotten. False after a fault.
  bool add(Worker& worker, std::span<Sample> samples) const;

  /// The steps between two samples.
  [[nodiscard]] std::uint32_t every() const { return every_; }

 private:
  void read_test(Compiler& compiler, const Bound& bound);
  [[nodiscard]] std::size_t channel_bytes() const;
  /// Makes the channels those of `samples`, in order. Null if there is no room.
  std::byte* align(Worker& worker, std::span<const Sample> samples) const;
  Value aggregate(Worker& worker, std::byte* rings, const Value& sample) const;
  Value oldest(Worker& worker, std::byte* ring, const Value& sample) const;
  void forget_old_texts(Worker& worker, std::size_t channels) const;

  Spot spot_;
  Aggregate aggregate_;
  Kind item_;
  std::uint32_t length_;
  std::uint32_t every_;
  std::uint32_t times_ = 0;
  OwnedValue equals_;
  std::uint32_t rings_ = no_key;
  std::uint32_t texts_ = no_key;  ///< For `oldest` of strings, of which rings hold only the hash.
};

}  // namespace wits::detail
