#include "rules/solver/engine/engine.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::asp {
namespace {

/// In ground rules, of about 100 bytes each.
constexpr std::size_t max_lessons_size = 1'000'000;
/// Parsing a longer text ahead would hold up the next request.
constexpr std::size_t max_text_parsed_ahead = 256 << 10;

std::size_t size_of(const std::string& text, const Grounding* grounding) {
  return 2000 + text.size() / 2 + (grounding != nullptr ? grounding->size() : 0);
}

Answer with_atoms(Answer answer, std::span<const clingo::Symbol> shown, const Symbols& symbols,
                  Show show) {
  Terms all;
  for (const clingo::Symbol symbol : shown) {
    if (symbols.write(symbol, all)) continue;
    return failed_with(
        join("an atom of the answer nests deeper than the limit of ", max_term_depth));
  }
  std::vector<std::string_view> atoms;
  for (const Term atom : all) {
    if (is_shown(atom, show)) atoms.push_back(atom.bytes());
  }
  std::ranges::sort(atoms);
  atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
  for (const std::string_view atom : atoms) answer.atoms.append(atom);
  return answer;
}

}  // namespace

std::string Engine::reply(std::string_view message, const GiveUp* give_up) {
  WireReader in(message);
  switch (in.number<Ask>()) {
    case Ask::learn: return reply_of(learn(in, give_up));
    case Ask::solve: return solve(in, give_up);
    default: return reply_of(Reply::answer, pack(check(in.text())));
  }
}

void Engine::tidy() {
  if (!used_) return;
  used_.reset();
  if (used_was_blank_) {
    blank_ = std::make_unique<Session>(api_);
  } else if (Lesson& last = lessons_.front(); last.text.size() <= max_text_parsed_ahead) {
    last.parsed = parse(last.text);
  }
}

std::unique_ptr<Session> Engine::parse(const std::string& text) const {
  auto session = std::make_unique<Session>(api_);
  session->parse(text);
  return session;
}

Answer Engine::check(std::string_view text) { return parse(std::string(text))->verdict(); }

Reply Engine::learn(WireReader& in, const GiveUp* give_up) {
  Lesson lesson;
  lesson.key = in.number();
  lesson.show = in.number<Show>();
  lesson.text = in.text();
  if (lesson.show == Show::decisions) {
    lesson.text += "#show setOnActuator/1. #show applyAction/2. #show actionArgument/3.";
  }
  auto certain = Terms::from_bytes(in.text());
  auto possible = Terms::from_bytes(in.text());
  if (!certain || !possible) return Reply::ranges_refused;
  if (!certain->empty() || !possible->empty()) {
    lesson.grounding = Grounding::make(api_, symbols_, alarm_, lesson.text, lesson.show,
                                       {std::move(*certain), std::move(*possible)},
                                       {deadline_after(max_once_time), give_up});
    if (!lesson.grounding) return Reply::ranges_refused;
  }
  lessons_size_ += size_of(lesson.text, lesson.grounding.get());
  while (lessons_size_ > max_lessons_size && !lessons_.empty()) forget_oldest();
  lessons_.push_front(std::move(lesson));
  by_key_[lessons_.front().key] = lessons_.begin();
  return Reply::learnt;
}

void Engine::forget_oldest() {
  const Lesson& oldest = lessons_.back();
  lessons_size_ -= size_of(oldest.text, oldest.grounding.get());
  by_key_.erase(oldest.key);
  lessons_.pop_back();
}

std::string Engine::solve(WireReader& in, const GiveUp* give_up) {
  const auto known = by_key_.find(in.number());
  if (known == by_key_.end()) return reply_of(Reply::unknown_key);
  lessons_.splice(lessons_.begin(), lessons_, known->second);
  Lesson& lesson = lessons_.front();
  Budget budget;
  budget.conflicts = in.number();
  budget.rules = in.number();
  const Deadline deadline{deadline_after(std::chrono::milliseconds(in.number<std::int64_t>())),
                          give_up};
  const std::string_view facts = in.text();
  const bool fits = lesson.grounding && reduction_.assign(*lesson.grounding, TermList(facts));
  return reply_of(Reply::answer, pack(fits ? solve_reduced(budget, deadline)
                                           : solve_afresh(lesson, facts, budget, deadline)));
}

Answer Engine::search_remainder(const Budget& budget, const Deadline& deadline) {
  used_ = blank_ ? std::move(blank_) : std::make_unique<Session>(api_);
  used_was_blank_ = true;
  used_->limit(budget, deadline);
  used_->add([&](clingo::Backend* backend) { return reduction_.remainder().write(api_, backend); });
  Answer best;
  used_->search(alarm_, [&](const clingo::Model* model) {
    const auto chosen = [&](clingo::Literal literal) {
      bool truth = false;
      return api_.model_is_true(model, literal, &truth) && truth;
    };
    reduction_.read(chosen, best);
  });
  Answer answer = used_->verdict();
  if (answer.found()) {
    answer.atoms = std::move(best.atoms);
    answer.cost = std::move(best.cost);
  }
  return answer;
}

Answer Engine::solve_reduced(const Budget& budget, const Deadline& deadline) {
  Answer answer{Outcome::unsatisfiable};
  switch (trial_.run(reduction_.remainder())) {
    case Trial::Finding::too_hard: answer = search_remainder(budget, deadline); break;
    case Trial::Finding::no_answer: break;
    case Trial::Finding::best:
      answer.outcome = Outcome::satisfiable;
      reduction_.read([this](clingo::Literal literal) { return trial_.holds(literal); }, answer);
  }
  if (answer.outcome == Outcome::satisfiable && !answer.cost.empty())
    answer.outcome = Outcome::optimal;
  answer.grounded_once = true;
  return answer;
}

Answer Engine::solve_afresh(Lesson& lesson, std::string_view facts, const Budget& budget,
                            const Deadline& deadline) {
  const auto symbols = symbols_.of_facts(facts);
  if (!symbols) return {.diagnostics = symbols.diagnostics()};
  used_ = lesson.parsed ? std::move(lesson.parsed) : parse(lesson.text);
  used_was_blank_ = false;
  used_->limit(budget, deadline);
  used_->add_facts(*symbols);
  used_->ground();
  std::vector<clingo::Symbol> shown;
  std::vector<std::int64_t> sums;
  used_->search(alarm_, [&](const clingo::Model* model) {
    std::size_t size = 0;
    api_.model_symbols_size(model, clingo::shown_symbols, &size);
    shown.resize(size);
    api_.model_symbols(model, clingo::shown_symbols, shown.data(), size);
    api_.model_cost_size(model, &size);
    sums.resize(size);
    api_.model_cost(model, sums.data(), size);
  });
  Answer answer = used_->verdict();
  if (!answer.found()) return answer;
  auto level = used_->levels().begin();
  for (const std::int64_t sum : sums) {
    answer.cost.push_back({level != used_->levels().end() ? *level++ : 0, sum});
  }
  return with_atoms(std::move(answer), shown, symbols_, lesson.show);
}

}  // namespace wits::asp
