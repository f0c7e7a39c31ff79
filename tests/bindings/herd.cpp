// The loop that every binding repeats: see README.md.

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "wits/load.hpp"
#include "wits/runtime.hpp"

namespace {

constexpr std::uint32_t never = ~0U;

std::uint32_t mix(std::uint32_t h) {
  h = (h ^ h >> 16) * 0x85EBCA6B;
  h = (h ^ h >> 13) * 0xC2B2AE35;
  return h ^ h >> 16;
}

class Herd {
 public:
  Herd(const wits::Brain& brain, std::uint32_t play, std::uint32_t size)
      : play_(play),
        dead_key_(brain.key<bool>("dead")),
        spotted_key_(brain.key<bool>("spotted")),
        heard_key_(brain.key<float>("heard")),
        dead_(std::make_unique<bool[]>(size)),
        spotted_(std::make_unique<bool[]>(size)),
        heard_(size),
        due_(size, never),
        tickets_(size) {
    for (std::uint32_t i = 0; i < size; ++i) deer_.push_back(runtime_.spawn(brain));
  }

  void step(std::uint32_t t) {
    sense(t);
    for (std::size_t i = 0; i < due_.size(); ++i) {
      if (due_[i] == t) runtime_.complete(tickets_[i], wits::Status::success);
    }
    runtime_.step(1.0 / 60);
    for (const wits::Instruction& instruction : runtime_.instructions()) obey(instruction, t);
  }

  [[nodiscard]] std::uint64_t hash() const { return runtime_.state_hash(); }

 private:
  void sense(std::uint32_t t) {
    const auto size = static_cast<std::uint32_t>(deer_.size());
    bool* const dead = dead_.get();
    bool* const spotted = spotted_.get();
    float* const heard = heard_.data();
    for (std::uint32_t i = 0; i < size; ++i) {
      const std::uint32_t h = mix(i * 0x85EBCA6B + ((t + i) >> 5) * 0x9E3779B9);
      dead[i] = (h & 255) == 0;
      spotted[i] = (h >> 8 & 31) == 0;
      heard[i] = static_cast<float>(h >> 16 & 255) / 256;
    }
    runtime_.set(deer_, dead_key_, {dead, size});
    runtime_.set(deer_, spotted_key_, {spotted, size});
    runtime_.set(deer_, heard_key_, heard_);
  }

  void obey(const wits::Instruction& instruction, std::uint32_t t) {
    const std::uint32_t i = instruction.ticket.agent.index;
    if (instruction.order == wits::Instruction::Order::stop) {
      due_[i] = never;
      return;
    }
    const auto number = [&](std::size_t at) {
      return static_cast<std::uint32_t>(instruction.arguments[at].number());
    };
    tickets_[i] = instruction.ticket;
    due_[i] = t + (instruction.action == play_ ? number(0) : number(0) / number(1));
  }

  wits::Runtime runtime_{{.seed = 7}};
  std::uint32_t play_;
  wits::Key<bool> dead_key_;
  wits::Key<bool> spotted_key_;
  wits::Key<float> heard_key_;
  std::vector<wits::Agent> deer_;
  std::unique_ptr<bool[]> dead_;
  std::unique_ptr<bool[]> spotted_;
  std::vector<float> heard_;
  std::vector<std::uint32_t> due_;
  std::vector<wits::Ticket> tickets_;
};

}  // namespace

int main(int argc, char** argv) {
  const int agents = argc == 3 ? std::atoi(argv[1]) : 0;
  const int steps = argc == 3 ? std::atoi(argv[2]) : 0;
  if (agents <= 0 || steps <= 0) {
    std::fputs("usage: wits-herd AGENTS STEPS\n", stderr);
    return 2;
  }
  wits::Actions actions;
  const auto play =
      actions.instruction("play", {{"steps", wits::Kind::int32}, {"clip", wits::Kind::symbol}});
  const wits::Result<wits::Brain> brain = wits::load_brain(WITS_DEER_BRAIN, actions);
  if (!brain) {
    std::fputs(to_string(brain.diagnostics()).c_str(), stderr);
    return 1;
  }
  Herd herd(*brain, play.id(), agents);
  const std::clock_t begin = std::clock();
  for (int t = 0; t < steps; ++t) herd.step(t);
  const double seconds = static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC;
  std::printf("%016" PRIx64 " %.2f\n", herd.hash(), seconds * 1e9 / agents / steps);
}
