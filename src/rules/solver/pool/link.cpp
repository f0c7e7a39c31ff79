#include "rules/solver/pool/link.hpp"

#include "core/text.hpp"
#include "rules/solver/engine/engine.hpp"

namespace wits::asp {
namespace {

class LocalLink final : public Link {
 public:
  explicit LocalLink(const clingo::Api& api) : engine_(api) {}

  std::optional<std::string> exchange(std::string_view message, const GiveUp& give_up) override {
    std::string reply = engine_.reply(message, &give_up);
    engine_.tidy();
    return reply;
  }
  Answer loss() override { return failed_with("the solver gave no answer"); }

 private:
  Engine engine_;
};

class WorkerLink final : public Link {
 public:
  explicit WorkerLink(std::unique_ptr<Process> process) : process_(std::move(process)) {}

  std::optional<std::string> exchange(std::string_view message, const GiveUp& give_up) override {
    std::string reply;
    if (!process_->send(message, give_up) || !process_->receive(reply, give_up))
      return std::nullopt;
    return reply;
  }

  Answer loss() override {
    const int status = process_->end();
    if (status == out_of_memory_status) return stopped_at(Limit::memory);
    return failed_with(join("the solver's worker ended with ", status < 0 ? "signal " : "status ",
                            std::abs(status)),
                       "it is replaced; look for terms that nest without end");
  }

 private:
  std::unique_ptr<Process> process_;
};

Result<std::unique_ptr<Link>> open_worker(const SolverOptions& options, const GiveUp& give_up) {
  auto process =
      Process::start(options.worker_program,
                     {std::string(protocol_version), std::to_string(options.max_memory_bytes),
                      std::to_string(options.growth_bytes), options.library});
  if (!process) return process.diagnostics();
  const auto deadline = deadline_after(std::chrono::seconds(10));
  std::string greeting;
  std::optional<Answer> start;
  if ((*process)->receive(greeting, [&] { return give_up() || Clock::now() > deadline; }) &&
      !greeting.empty()) {
    start = unpack_answer(std::string_view(greeting).substr(1));
  }
  if (!start) {
    start =
        failed_with("the solver's worker did not start",
                    "it must be the wits-asp-worker of this version of Wits, with enough memory");
  }
  if (!start->diagnostics.ok()) return start->diagnostics;
  return {std::make_unique<WorkerLink>(*std::move(process))};
}

}  // namespace

Result<std::unique_ptr<Link>> Link::open(const SolverOptions& options, const GiveUp& give_up) {
  if (!options.in_process) return open_worker(options, give_up);
  const auto api = clingo::Api::load(options.library);
  if (!api) return api.diagnostics();
  return {std::make_unique<LocalLink>(*api)};
}

}  // namespace wits::asp
