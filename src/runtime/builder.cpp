#include "wits/builder.hpp"

#include "runtime/compiler.hpp"

namespace wits {
namespace {

using detail::Compiler;
using detail::Program;

std::shared_ptr<Program> empty_program(std::shared_ptr<const BrainBuilder> source) {
  auto program = std::make_shared<Program>();
  program->source = std::move(source);
  return program;
}

Diagnostics errors_of_unused_behaviors(const Compiler& used) {
  const std::shared_ptr<Program> discarded = empty_program(used.program.source);
  Compiler compiler(*discarded, discarded->entry_types, false);
  compiler.declare();
  compiler.check_unused(used);
  return std::move(compiler.diagnostics);
}

}  // namespace

BrainBuilder& BrainBuilder::key(Text key_name, const Value& initial, Scope scope) {
  keys.push_back({std::move(key_name), scope, initial.is_set() ? initial.type() : Kind::any,
                  std::nullopt, initial});
  return *this;
}

BrainBuilder& BrainBuilder::event(Text event_name, Type type) {
  events.push_back({std::move(event_name), type});
  return *this;
}

BrainBuilder& BrainBuilder::behavior(Text behavior_name, Node body,
                                     std::vector<BehaviorParameter> parameters) {
  behaviors.push_back({std::move(behavior_name), std::move(body), std::move(parameters)});
  return *this;
}

BrainBuilder& BrainBuilder::add(Node faculty) {
  faculties.push_back(std::move(faculty));
  return *this;
}

BrainBuilder& BrainBuilder::embodied() {
  keys.push_back({{"position", Location()}, Scope::published, Kind::vec3});
  return *this;
}

Result<Brain> BrainBuilder::build() && {
  std::shared_ptr<Program> program =
      empty_program(std::make_shared<BrainBuilder>(std::move(*this)));
  Diagnostics diagnostics;
  detail::EntryTypes narrowed;
  std::unordered_map<std::string, Syntax> syntaxes;
  {
    Compiler compiler(*program, program->entry_types, false);
    compiler.declare();
    compiler.compile_brain();
    diagnostics = compiler.diagnostics;
    if (!compiler.reached_all()) diagnostics.add(errors_of_unused_behaviors(compiler));
    narrowed = compiler.names.narrowable();
    syntaxes = std::move(compiler.expressions.syntaxes);
  }
  if (diagnostics.ok() && !narrowed.empty()) {
    // Only now is it known which entries have one type throughout.
    program = empty_program(program->source);
    program->entry_types = std::move(narrowed);
    Compiler compiler(*program, program->entry_types, false);
    compiler.expressions.syntaxes = std::move(syntaxes);
    compiler.declare();
    compiler.compile_brain();
    diagnostics.add(compiler.diagnostics);
  }
  if (!diagnostics.ok()) return diagnostics;
  return {Brain(std::move(program)), std::move(diagnostics)};
}

}  // namespace wits
