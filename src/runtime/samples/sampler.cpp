#include "runtime/samples/sampler.hpp"

#include <atomic>
#include <chrono>

#include "runtime/engine.hpp"

namespace wits::detail {
namespace {

using SamplingClock = std::chrono::steady_clock;

double seconds_since(SamplingClock::time_point moment) {
  return std::chrono::duration<double>(SamplingClock::now() - moment).count();
}

/// Sets the stride: the steps in which each agent gets one turn. It looks again after each round.
class Sampling final : public Service {
 public:
  static constexpr std::string_view name = "sampling";

  explicit Sampling(Memory* /*memory*/) {}

  void assign(const Service& other) override {
    round_ = static_cast<const Sampling&>(other).round_;
  }
  void hash(Hasher& hasher) const override { hasher.add(std::as_bytes(std::span(&round_, 1))); }
  void save(ArchiveWriter& out, const World& /*world*/) const override { out.plain(round_); }
  void load(ArchiveReader& in, const Loading& /*loading*/) override { round_ = in.plain<Round>(); }

  void end_step(Engine& engine) override {
    const JobOptions& options = engine.options.jobs;
    const bool real_time = options.seconds_per_step > 0;
    if (real_time) {
      if (last_step_) allowance_.note_frame(seconds_since(*last_step_));
      last_step_ = SamplingClock::now();
    }
    round_.samples += samples_.exchange(0);
    if (++round_.steps < round_.stride) return;
    const auto by_time = [&] {
      const double seconds = 1e-9 * static_cast<double>(nanoseconds_.exchange(0));
      return std::min(seconds / (options.seconds_per_step * allowance_.share()),
                      double{longest_stride});
    };
    // How many budgets a round takes, beyond the first.
    const std::uint64_t excess = real_time ? engine.observe(by_time)
                                           : (std::max<std::uint64_t>(round_.samples, 1) - 1) /
                                                 std::max<std::uint64_t>(options.work_per_step, 1);
    round_ = {.stride = 1 + static_cast<std::uint32_t>(
                                std::min<std::uint64_t>(excess, longest_stride - 1))};
  }

  [[nodiscard]] std::uint32_t stride() const { return round_.stride; }
  /// From any thread.
  void count(std::uint64_t samples, double seconds) const {
    samples_ += samples;
    nanoseconds_ += static_cast<std::uint64_t>(seconds * 1e9);
  }

 private:
  static constexpr std::uint32_t longest_stride = 1024;

  struct Round {
    std::uint64_t samples = 0;
    std::uint32_t steps = 0;
    std::uint32_t stride = 1;
  };

  Round round_;
  // The rest is no state.
  mutable std::atomic<std::uint64_t> samples_ = 0;
  mutable std::atomic<std::uint64_t> nanoseconds_ = 0;
  SamplingAllowance allowance_;
  std::optional<SamplingClock::time_point> last_step_;
};

}  // namespace

void SamplingAllowance::note_frame(double seconds) {
  if (usual_frame_ == 0) usual_frame_ = seconds;
  share_ = std::clamp(share_ * (seconds > 1.25 * usual_frame_ ? 0.5 : 1.05), 1.0 / 16, 1.0);
  usual_frame_ += (std::min(seconds, 2 * usual_frame_) - usual_frame_) / 100;
}

Sampler::Sampler(Compiler& compiler, std::uint32_t every)
    : service_(compiler.service<Sampling>()),
      every_(every),
      has_sampled_(compiler.keys.reserve(1, 1)) {}

void Sampler::sense(Worker& worker) const {
  const auto& sampling = worker.service<Sampling>(service_);
  const bool real_time = worker.engine->options.jobs.seconds_per_step > 0;
  const auto began = real_time ? SamplingClock::now() : SamplingClock::time_point();
  const std::int64_t period = std::int64_t{every_} * std::max(sampling.stride(), 1U);
  Block& block = *worker.block;
  std::uint64_t taken = 0;
  each_bit(block.alive, [&](std::uint32_t slot) {
    const bool is_due = period == 1 || (worker.tick + block.first_index + slot) % period == 0;
    if (!exchange(block.record(slot) + has_sampled_, true) && !is_due) return;
    worker.point_at(slot);
    worker.written = 0;
    taken += sample(worker);
    block.note_change(slot, worker.written, worker.tick);
  });
  sampling.count(taken, real_time ? seconds_since(began) : 0);
}

}  // namespace wits::detail
