// What a rule brain tells people: its template, its decisions and its reasons.

#include <filesystem>
#include <fstream>

#include "core/paths.hpp"
#include "core/shell_word.hpp"
#include "core/text.hpp"
#include "rules/brain/thinker.hpp"
#include "runtime/engine.hpp"
#include "runtime/why/account.hpp"

namespace wits::rules {
namespace {

Decision::State state_of(asp::Outcome outcome) {
  using State = Decision::State;
  switch (outcome) {
    case asp::Outcome::satisfiable: return State::satisfiable;
    case asp::Outcome::optimal: return State::optimal;
    case asp::Outcome::best_so_far: return State::best_so_far;
    case asp::Outcome::unsatisfiable: return State::unsatisfiable;
    case asp::Outcome::limit: return State::limit;
    default: return State::error;
  }
}

std::vector<std::string> spelt(const asp::Terms& terms) {
  std::vector<std::string> all;
  for (const asp::Term term : terms) all.push_back(to_string(term));
  return all;
}

/// One line, whatever the text holds.
std::string comment_line(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return join("% ", text, "\n");
}

std::vector<const Thinker*> thinkers_of(const detail::Program& program) {
  std::vector<const Thinker*> all;
  for (const detail::JobSite* const site : program.job_sites) {
    if (const Thinker* const thinker = thinker_at(*site)) all.push_back(thinker);
  }
  return all;
}

}  // namespace

Decision Thinker::decision(const detail::Block& block, std::uint32_t slot) const {
  const auto kept = [&](std::uint32_t key) {
    return read_cell(Kind::string, block.record(slot) + block.program->slots[key].offset,
                     block.heap)
        .text();
  };
  Decision told{node_number_};
  if (const auto facts = asp::Terms::from_bytes(kept(facts_key_))) told.facts = spelt(*facts);
  if (const std::optional<asp::Answer> answer = asp::unpack_answer(kept(answer_key_))) {
    told.state = state_of(answer->outcome);
    told.answer = spelt(answer->atoms);
    for (const asp::Cost& level : answer->cost) told.cost.push_back(level.sum);
  }
  return told;
}

void Thinker::tell(detail::Worker& worker) const {
  if (worker.witness == nullptr) return;
  Decision told = decision(*worker.block, worker.slot());
  if (told.facts.empty()) return;
  if (const detail::Account account{worker, "facts"}) {
    account.say(join("the sensors gave ", told.facts.size(), " facts"));
    account.list("facts", std::move(told.facts));
  }
  if (const detail::Account account{worker, "answer"}) {
    std::string cost;
    for (const std::int64_t level : told.cost)
      cost += join(cost.empty() ? ", at a cost of " : ", ", level);
    const std::string_view remark = told.state == Decision::State::open
                                        ? "the solver has not answered yet"
                                        : remark_on(kept_answer(worker));
    account.say(join(!remark.empty() ? remark
                     : cost.empty()  ? "the program has an answer"
                                     : "this answer is the best",
                     cost));
    if (!told.answer.empty()) account.list("answer", std::move(told.answer));
  }
}

std::string Thinker::fact_template() const {
  const Location where = place_.location();
  std::string text =
      comment_line(join("=== The rule brain at ", where.file_name(), ":", where.line, " ==="));
  text += "%\n% It gets these facts. Index is an entity's id, and positions count from 0.\n";
  text += "%\n% The id of this agent\n% currentBrainID(Index).\n";
  for (const std::string& name : configurations_)
    text += comment_line(join("objectIndex(", name, ",Index)."));
  for (const Sensor& sensor : sensors_)
    text += "%\n" + comment_line(sensor.about) + comment_line(sensor.shape.text + ".");
  const std::string plans = describe_plans();
  if (!actuators_.empty() || !plans.empty()) text += "%\n% It obeys these atoms of the answer.\n";
  for (const Actuator& actuator : actuators_) {
    text += "%\n" + comment_line(actuator.about);
    for (const FactShape& shape : actuator.shapes) {
      text += comment_line(join("setOnActuator(", shape.text, ") :- objectIndex(",
                                actuator.configuration, ",Index), ..."));
    }
  }
  return plans.empty() ? text : text + "%\n% The steps of a plan, by ascending Order\n" + plans;
}

void Thinker::keep_on_file(detail::Worker& worker, const asp::Terms& facts) const {
  const std::filesystem::path folder = path_of(worker.engine->options.solver.keep_facts);
  if (folder.empty()) return;
  const std::string path = name_of_path(
      folder / path_of(join(name_in_facts(worker.program->name()), "-agent", worker.index, "-node",
                            node_number_, "-tick", worker.tick - 1, ".asp")));
  std::string command = "wits think";
  std::string inline_programs;
  for (const asp::Source& source : sources_) {
    if (source.start.line == 0) {
      command += join(" ", shell_word(source.start.file_name()));
    } else {
      inline_programs += source.text + "\n";
    }
  }
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  std::ofstream file(path_of(path), std::ios::binary);
  file << comment_line(join(command, " ", shell_word(path))) << to_fact_file(facts)
       << inline_programs << std::flush;
  if (!file) warn(worker, join("cannot write the facts to ", path), "check the folder");
}

std::vector<Decision> decisions_of(const Runtime& runtime, Agent agent) {
  const detail::Engine& engine = detail::insides(runtime);
  const detail::Block* const block = engine.busy ? nullptr : engine.world.block_of(agent);
  std::vector<Decision> all;
  if (block == nullptr) return all;
  for (const Thinker* const thinker : thinkers_of(*block->program)) {
    all.push_back(thinker->decision(*block, agent.index % detail::block_size));
  }
  return all;
}

std::string fact_template(const Brain& brain) {
  std::vector<std::string> parts;
  std::string text;
  for (const Thinker* const thinker : thinkers_of(detail::insides(brain))) {
    std::string part = thinker->fact_template();
    // Each use of a behaviour is a rule brain of its own.
    if (std::ranges::count(parts, part) != 0) continue;
    text += (text.empty() ? "" : "\n") + part;
    parts.push_back(std::move(part));
  }
  return text;
}

Diagnostics check(const Brain& brain, const SolverOptions& options) {
  Diagnostics problems;
  if (thinkers_of(detail::insides(brain)).empty()) return problems;
  asp::Solver solver(solver_options_of(options));
  for (const detail::JobSite* const site : detail::insides(brain).job_sites) {
    const Thinker* const thinker = thinker_at(*site);
    if (thinker == nullptr) continue;
    for (Diagnostic problem : solver.check(thinker->program())) {
      if (problem.where.file == nullptr) problem.where = brain.nodes()[site->owner_node()].where;
      problems.add(std::move(problem));
    }
  }
  return problems;
}

}  // namespace wits::rules
