#include "core/text.hpp"
#include "runtime/expression/expression_compiler.hpp"
#include "runtime/expression/functions.hpp"
#include "runtime/journal.hpp"

namespace wits::detail {
namespace {

constexpr std::array<std::string_view, 5> builtin_names = {"self", "none", "time", "dt", "tick"};

Expr builtin_name(ExpressionFactory& factory, std::string_view name, Spot spot) {
  const ExpressionFactory::Recipe clock{Kind::float64, spot, {}, Purity::volatile_one};
  if (name == "none") return factory.constant(Agent{}, spot);
  if (name == "self") {
    return factory.make({Kind::entity, spot, {}, Purity::hosted},
                        [](Worker& worker) { return worker.agent(); });
  }
  if (name == "time")
    return factory.make(clock, [](Worker& worker) { return Context(worker).time(); });
  if (name == "dt") return factory.make(clock, [](Worker& worker) { return Context(worker).dt(); });
  if (name != "tick") return nullptr;
  return factory.make({Kind::int32, spot, {}, Purity::volatile_one},
                      [](Worker& worker) { return static_cast<double>(worker.tick); });
}

const Syntax& head_of(const Syntax& syntax) {
  return syntax.form == Syntax::Form::member ? head_of(syntax.operands[0]) : syntax;
}

std::string count_text(std::size_t least, std::size_t most) {
  return join(least, least == most ? "" : join(" to ", most),
              most == 1 ? " argument" : " arguments");
}

/// Other languages' words for the number of items.
std::string hint_for_count(std::string_view word) {
  const bool counts = word == "len" || word == "length" || word == "size" || word == "count";
  return counts ? "write count(list)" : "";
}

}  // namespace

Expr ExpressionCompiler::look_up(std::string_view name, Spot spot, bool create) {
  if (const Expr parameter = names_.parameter(name)) return parameter;
  const auto& constants = insides(factory.program.source->actions).constants();
  std::uint32_t key = names_.find(name);
  if (const auto found = constants.find(name); key == no_key && found != constants.end()) {
    return factory.constant(found->second, spot);
  }
  if (key == no_key && create && names_.implicit()) key = names_.resolve(name, spot.location());
  if (key == no_key) return names_.implicit() ? nullptr : builtin_name(factory, name, spot);
  names_.note_use(key, wanted_);
  return factory.key(key, spot);
}

Expr ExpressionCompiler::unknown_name(const std::string& name, Spot spot) {
  if (factory.diagnostics.full()) return factory.error({}, "there is no such key");
  std::vector<std::string_view> candidates = names_.candidates();
  candidates.insert(candidates.end(), builtin_names.begin(), builtin_names.end());
  candidates.insert(candidates.end(), {"true", "false"});
  const std::string hint = did_you_mean(name, candidates);
  return factory.error(spot, "there is no key " + quote(name),
                       hint.empty() ? "declare it in the blackboard, or put text in quotes" : hint);
}

Expr ExpressionCompiler::name(const Syntax& syntax) {
  const Expr found = look_up(syntax.text, spot_of(syntax), true);
  return found != nullptr ? found : unknown_name(syntax.text, spot_of(syntax));
}

Expr ExpressionCompiler::member(const Syntax& syntax) {
  const Spot spot = spot_of(syntax);
  const Spot start = spot_of(head_of(syntax));
  const std::optional<std::string> dotted = syntax.dotted_name();
  if (dotted && names_.parameter(head_of(syntax).text) == nullptr) {
    if (const Expr whole = look_up(*dotted, start, false)) return whole;
    // With no key among its beginnings, the whole name is what was misspelt.
    const Syntax* part = &syntax;
    Expr known = nullptr;
    while (known == nullptr && part->form == Syntax::Form::member) {
      part = &part->operands[0];
      known = look_up(*part->dotted_name(), start, part->form == Syntax::Form::name);
    }
    if (known == nullptr || known->type.is_number()) return unknown_name(*dotted, start);
  }

  const Expr owner = compile(syntax.operands[0]);
  if (owner->is_invalid) return owner;
  const std::size_t axis = syntax.text.size() == 1 ? std::string_view("xyz").find(syntax.text) : 3;
  if (axis < 3 && owner->type != Kind::entity) {
    return make_item(factory, factory.as_type(owner, Kind::vec3),
                     factory.constant(static_cast<int>(axis), spot), nullptr, spot);
  }
  if (owner->type != Kind::entity && owner->type != Kind::any) {
    return factory.error(
        spot, join(to_string(owner->type), " has no member ", quote(syntax.text)),
        owner->type == Kind::vec3 ? "its parts are x, y and z" : hint_for_count(syntax.text));
  }
  const Program& program = factory.program;
  std::vector<std::string_view> published;
  for (const std::uint32_t key : program.shared_keys) {
    if (program.keys[key].scope != Scope::published) continue;
    published.emplace_back(program.keys[key].name);
    if (published.back() != syntax.text) continue;
    const Expr entity = factory.as_type(owner, Kind::entity);
    return factory.make({program.slots[key].type, spot, {entity}, Purity::volatile_one},
                        [entity, slot = program.slots[key]](Worker& worker) {
                          return worker.read_of(entity->value(worker).entity(), slot);
                        });
  }
  const std::string hint = did_you_mean(syntax.text, published);
  return factory.error(spot, "there is no published key " + quote(syntax.text),
                       hint.empty() ? "declare it as published, in this brain too" : hint);
}

Expr ExpressionCompiler::host_call(const Definition& function, const Syntax& syntax) {
  const Spot spot = spot_of(syntax);
  if (syntax.operands.size() != function.parameters.size()) {
    const std::size_t count = function.parameters.size();
    return factory.error(spot, join(quote(syntax.text), " takes ", count_text(count, count)));
  }
  std::vector<Operand>& operands = factory.program.operands.emplace_back();
  std::vector<Expr> parts;
  for (std::size_t i = 0; i < syntax.operands.size(); ++i) {
    const Expr part =
        operands.emplace_back(operand(&syntax.operands[i], function.parameters[i])).expression;
    parts.push_back(part == nullptr ? factory.invalid() : part);
  }
  return factory.make(
      {function.result, spot, parts, function.pure ? Purity::hosted : Purity::effect},
      [&function, &operands](Worker& worker) {
        Context context(worker);
        Call call{worker, context, operands};
        return call_host({function, HostCall::Role::function, call}).value;
      });
}

Expr ExpressionCompiler::call(const Syntax& syntax) {
  const Actions& actions = factory.program.source->actions;
  // The host's comes first, so that a built-in function added later cannot change a brain.
  const Definition* const hosted = insides(actions).find(syntax.text);
  if (hosted != nullptr && hosted->form == Definition::Form::function)
    return host_call(*hosted, syntax);

  FunctionCall call{factory, compile_operands(syntax), spot_of(syntax)};
  std::vector<std::string_view> candidates;
  for (const auto& [name, make] : faculty_functions) {
    candidates.emplace_back(name);
    if (name != syntax.text) continue;
    if (call.arguments.size() == 1) return make(call.arguments[0], call.spot);
    return factory.error(call.spot, join(quote(name), " takes ", count_text(1, 1)));
  }
  for (const Builtin& builtin : builtins()) {
    candidates.push_back(builtin.name);
    if (builtin.name != syntax.text) continue;
    const std::size_t count = call.arguments.size();
    if (count >= builtin.least && count <= builtin.most) return builtin.make(call);
    return factory.error(call.spot, join(quote(syntax.text), " takes ",
                                         count_text(builtin.least, builtin.most), ", not ", count));
  }
  for (const Definition& definition : insides(actions).definitions()) {
    if (definition.form == Definition::Form::function) candidates.emplace_back(definition.name);
  }
  std::string hint = hosted != nullptr ? "an action is a node, not a part of an expression"
                                       : hint_for_count(syntax.text);
  if (hint.empty()) hint = did_you_mean(syntax.text, candidates);
  return factory.error(call.spot, "there is no function " + quote(syntax.text), std::move(hint));
}

}  // namespace wits::detail
