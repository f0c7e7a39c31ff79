#include "rules/solver/pool/lane.hpp"

#include "core/random.hpp"

namespace wits::asp {
namespace {

/// An engine stops by itself where it can. This long after its budget, it is ended.
constexpr std::chrono::milliseconds grace(100);
/// Replacing a worker costs more than letting it finish a short request that nobody wants.
constexpr std::chrono::milliseconds patience_when_cancelled(50);

std::uint64_t key_of(const Request& request, const Ranges& ranges) {
  Hasher hasher;
  hasher.add(request.program->hash());
  hasher.add(static_cast<std::uint64_t>(request.show));
  hasher.add(std::as_bytes(std::span(ranges.certain.bytes())));
  hasher.add(std::as_bytes(std::span(ranges.possible.bytes())));
  return hasher.value();
}

Answer placed_in(const Program& program, Answer answer) {
  for (Diagnostic one : std::exchange(answer.diagnostics, {})) {
    one.where = program.locate(one.where.line, one.where.column);
    answer.diagnostics.add(std::move(one));
  }
  return answer;
}

}  // namespace

bool Commons::is_refused(std::uint64_t key) {
  const std::lock_guard lock(mutex_);
  return refused_.contains(key);
}

void Commons::refuse(std::uint64_t key) {
  constexpr std::size_t most_remembered = 100'000;
  const std::lock_guard lock(mutex_);
  if (refused_.size() == most_remembered) refused_.clear();
  refused_.insert(key);
}

bool Lane::connect() {
  if (link_) return true;
  // Without clingo, thousands of agents must not start a process each.
  if (Clock::now() < next_start_) return false;
  auto link = Link::open(commons_.options, [this] { return commons_.closing.load(); });
  if (link) {
    link_ = *std::move(link);
  } else {
    start_failure_ = link.diagnostics();
    next_start_ = Clock::now() + std::chrono::seconds(1);
  }
  return link_ != nullptr;
}

Lane::Heard Lane::hear(std::string_view reply) {
  const auto kind = static_cast<Reply>(reply.empty() ? 0 : reply[0]);
  if (kind != Reply::answer && kind != Reply::last_answer) return {kind};
  auto answer = unpack_answer(reply.substr(reply.empty() ? 0 : 1));
  if (!answer || kind == Reply::last_answer || answer->limit == Limit::memory) link_.reset();
  return {Reply::answer,
          answer ? std::move(*answer) : failed_with("the solver's reply is garbled")};
}

Lane::Heard Lane::ask(std::string_view message, std::chrono::milliseconds time,
                      const std::atomic<bool>* cancelled) {
  if (!connect()) return {Reply::answer, {.diagnostics = start_failure_}};
  const auto deadline = deadline_after(time) + grace;
  const auto patience = Clock::now() + patience_when_cancelled;
  std::atomic<bool> gave_up = false;
  const auto reply = link_->exchange(message, [&] {
    const auto now = Clock::now();
    return gave_up = commons_.closing || now > deadline ||
                     (cancelled != nullptr && *cancelled && now > patience);
  });
  if (reply) return hear(*reply);
  Answer loss = gave_up ? stopped_at(Limit::time) : link_->loss();
  link_.reset();
  const bool crashed = loss.outcome == Outcome::error;
  return {Reply::answer, std::move(loss), crashed};
}

Lane::Heard Lane::teach(const Request& request, std::uint64_t key, const Ranges& ranges) {
  WireWriter out;
  out.number(Ask::learn).number(key).number(request.show).text(request.program->text());
  out.text(ranges.certain.bytes()).text(ranges.possible.bytes());
  Heard heard = ask(out.take(), max_once_time, nullptr);
  // Grounding once ran out of time or memory, or crashed. Afresh, there is less to ground.
  if (heard.kind == Reply::answer && &ranges == request.ranges.get())
    heard.kind = Reply::ranges_refused;
  return heard;
}

Lane::Heard Lane::solve_with(const Request& request, const Ranges& ranges, std::uint64_t key,
                             const std::atomic<bool>& cancelled) {
  const Budget& budget = request.budget;
  WireWriter out;
  out.number(Ask::solve).number(key).number(budget.conflicts).number(budget.rules);
  const std::string message = out.number(budget.time.count()).text(request.facts.bytes()).take();
  const bool was_running = link_ != nullptr;
  Heard heard = ask(message, budget.time, &cancelled);
  // A worker that died earlier, or of earlier requests, must not decide this one.
  if (was_running && heard.crashed) heard = ask(message, budget.time, &cancelled);
  if (heard.kind == Reply::unknown_key) heard = teach(request, key, ranges);
  return heard.kind == Reply::learnt ? ask(message, budget.time, &cancelled) : heard;
}

Answer Lane::solve(const Request& request, const std::atomic<bool>& cancelled) {
  if (!request.program) return failed_with("the request has no program");
  if (request.ranges) {
    if (const std::uint64_t key = key_of(request, *request.ranges); !commons_.is_refused(key)) {
      Heard heard = solve_with(request, *request.ranges, key, cancelled);
      if (heard.kind == Reply::answer) return placed_in(*request.program, std::move(heard.answer));
      commons_.refuse(key);
    }
  }
  const Ranges none;
  return placed_in(*request.program,
                   solve_with(request, none, key_of(request, none), cancelled).answer);
}

Answer Lane::check(const Program& program) {
  const std::string message = WireWriter().number(Ask::check).text(program.text()).take();
  return placed_in(program, ask(message, std::chrono::minutes(1), nullptr).answer);
}

}  // namespace wits::asp
