#include "runtime/why/probe.hpp"

#include "core/text.hpp"
#include "runtime/expression/spelling.hpp"
#include "runtime/why/twin.hpp"
#include "runtime/why/witness.hpp"

namespace wits::detail {
namespace {

/// What a probe tells of its expression.
struct Telling {
  std::string text;
  std::vector<std::pair<std::uint32_t, std::string>> keys;  ///< Those not under another probe.
  std::uint32_t node = NodeInfo::no_parent;                 ///< Set for a whole expression.
  std::string name;                                         ///< Empty for a condition.
};

void add_term(Reason& reason, TermValue term) {
  if (std::ranges::count(reason.terms, term.text, &TermValue::text) == 0)
    reason.terms.push_back(std::move(term));
}

/// Stands for an expression in every way, and also takes down what that gives.
class Probe final : public Expression {
 public:
  Probe(Expr inner, Telling telling)
      : Expression(*inner), inner_(inner), telling_(std::move(telling)) {}

  Value value(Frame& frame) const override {
    Worker& worker = worker_of(frame);
    if (worker.witness == nullptr) return inner_->value(frame);
    return tell(worker, [&] { return inner_->value(frame); });
  }

  double number(Frame& frame) const override {
    Worker& worker = worker_of(frame);
    if (worker.witness == nullptr) return inner_->number(frame);
    double result = 0;
    tell(worker, [&] {
      result = inner_->number(frame);
      return type == Kind::boolean ? Value(result != 0) : Value(result);
    });
    return result;
  }

 private:
  template <class Evaluate>
  Value tell(Worker& worker, const Evaluate& evaluate) const {
    Witness& witness = *worker.witness;
    if (telling_.node == NodeInfo::no_parent) {
      Reason* const reason = witness.testing;
      if (reason == nullptr) return evaluate();
      const std::size_t at = reason->terms.size();
      add_term(*reason, {telling_.text});
      const bool is_new = at < reason->terms.size();
      add_keys(worker, *reason);
      const Value result = evaluate();
      if (is_new) reason->terms[at].value = spell_value(worker, result);
      return result;
    }
    const bool is_condition = telling_.name.empty();
    Reason& reason = witness.open(worker, telling_.node, is_condition ? "test" : "value", this);
    add_keys(worker, reason);
    const std::uint32_t faults = worker.faults;
    Reason* const outer = std::exchange(witness.testing, &reason);
    const Value result = evaluate();
    witness.testing = outer;
    if (worker.faults != faults) {
      reason.holds = false;
      reason.text = join(telling_.text, " has a fault",
                         worker.reported.empty() ? "" : ": " + worker.reported.back().message);
    } else if (is_condition) {
      reason.holds = result.number() != 0;
      reason.text = join(telling_.text, *reason.holds ? " is true" : " is false");
    } else {
      const std::string given = spell_value(worker, result);
      reason.text = join(telling_.name, " is ", given, ", the value of ", telling_.text);
    }
    return result;
  }

  void add_keys(const Worker& worker, Reason& reason) const {
    for (const auto& [read, text] : telling_.keys) {
      TermValue term = key_term(worker, read);
      term.text = text;
      add_term(reason, std::move(term));
    }
  }

  Expr inner_;
  Telling telling_;
};

/// While it lives, what the compiler makes of one text has probes around its parts.
class Probing {
 public:
  Probing(Compiler& compiler, const Text& text) : compiler_(compiler), text_(text) {
    compiler.expressions.on_part = [this](const Syntax& syntax, Expr made) {
      return part(syntax, made);
    };
  }
  Probing(const Probing&) = delete;
  ~Probing() { compiler_.expressions.on_part = nullptr; }

  Expr whole(Expr made, std::string_view name) {
    if (made->is_constant || made->is_invalid || root() == nullptr) return made;
    Telling telling{one_line(text_.text), {}, compiler_.node(), std::string(name)};
    collect_keys(*root(), telling);
    return keep(made, std::move(telling));
  }

  /// The same, which is also evaluated whenever someone asks how the node stands.
  Expr listed(Expr made, std::string_view name) {
    const Expr probe = whole(made, name);
    if (probe != made && repeatable(made))
      compiler_.program.index->nodes[compiler_.node()].probes.push_back(probe);
    return probe;
  }

  [[nodiscard]] bool repeatable(Expr made) const {
    return root() != nullptr && is_repeatable(compiler_, *root(), made);
  }

 private:
  [[nodiscard]] const Syntax* root() const {
    const auto found = compiler_.expressions.syntaxes.find(text_.text);
    return found == compiler_.expressions.syntaxes.end() ? nullptr : &found->second;
  }

  Expr part(const Syntax& syntax, Expr made) {
    using Form = Syntax::Form;
    if (made->key != no_key) keys_[&syntax] = made->key;
    const bool telling =
        (syntax.form >= Form::name && syntax.form <= Form::call) || syntax.form == Form::comparison;
    const bool plain = made->key != no_key || made->is_constant || made->is_invalid;
    if (!telling || plain || syntax.text == "self" || &syntax == root()) return made;
    Telling told{one_line(spell_syntax(syntax))};
    collect_keys(syntax, told);
    probed_.insert(&syntax);
    return keep(made, std::move(told));
  }

  void collect_keys(const Syntax& syntax, Telling& telling) const {
    if (const auto found = keys_.find(&syntax); found != keys_.end()) {
      const KeyInfo& key = compiler_.program.keys[found->second];
      telling.keys.emplace_back(found->second, key.internal ? spell_syntax(syntax) : key.name);
      return;
    }
    for (const Syntax& operand : syntax.operands) {
      if (!probed_.contains(&operand)) collect_keys(operand, telling);
    }
  }

  Expr keep(Expr inner, Telling telling) {
    auto& kept = compiler_.program.expressions;
    return kept.emplace_back(std::make_unique<Probe>(inner, std::move(telling))).get();
  }

  Compiler& compiler_;
  const Text& text_;
  std::map<const Syntax*, std::uint32_t> keys_;
  std::set<const Syntax*> probed_;
};

/// Keeps one reason apart from the agent's own.
class Bystander final : public Witness {
 public:
  explicit Bystander(const Witness& real) : real_(real) {}

  Reason& open(const Worker& /*worker*/, std::uint32_t /*of_node*/, std::string_view /*topic*/,
               const void* /*source*/) override {
    return reason;
  }
  [[nodiscard]] const KeyChange* last_change(std::uint32_t key) const override {
    return real_.last_change(key);
  }

  Reason reason;

 private:
  const Witness& real_;
};

}  // namespace

Expr explained_condition(Compiler& compiler, const Text& text) {
  if (!compiler.traced()) return compiler.expressions.condition(text);
  Probing probing(compiler, text);
  return probing.listed(compiler.expressions.condition(text), "");
}

Expr explained_number(Compiler& compiler, const Text& text, std::string_view name) {
  if (!compiler.traced()) return compiler.expressions.number(text);
  Probing probing(compiler, text);
  return probing.listed(compiler.expressions.number(text), name);
}

Expr explained_value(Compiler& compiler, const Text& text, std::string_view name) {
  if (!compiler.traced()) return compiler.expressions.any(text);
  Probing probing(compiler, text);
  return probing.listed(compiler.expressions.any(text), name);
}

Operand explained_operand(Compiler& compiler, const Text* text, const Parameter& parameter) {
  if (!compiler.traced() || text == nullptr || parameter.direction != Direction::in)
    return compiler.expressions.operand(text, parameter);
  Probing probing(compiler, *text);
  Operand operand = compiler.expressions.operand(text, parameter);
  if (operand.expression == nullptr || operand.expression->is_constant) return operand;
  operand.expression = probing.listed(
      operand.expression, parameter.name.empty() ? "its argument" : quote(parameter.name));
  operand.source = Operand::Source::computed;
  return operand;
}

Expr spare_probe(Compiler& compiler, const Text& text) {
  const std::size_t parsed = compiler.expressions.parsed_bytes;
  Probing probing(compiler, text);
  const Expr made = compiler.expressions.any(text);
  compiler.expressions.parsed_bytes = parsed;  // The twin must pass no limit that its brain kept.
  return made->is_constant || !probing.repeatable(made) ? nullptr : probing.whole(made, "it");
}

std::vector<TermValue> parts_of(Worker& worker, Expr probe) {
  const Aside aside(worker);
  Bystander bystander(*worker.witness);
  Witness* const real = std::exchange(worker.witness, &bystander);
  probe->value(worker);
  worker.witness = real;
  return std::move(bystander.reason.terms);
}

bool is_repeatable(const Compiler& compiler, const Syntax& syntax, Expr compiled) {
  const Actions& actions = compiler.program.source->actions;
  if (compiled->has_effects) return false;
  if (syntax.form == Syntax::Form::call && insides(actions).find(syntax.text) != nullptr)
    return false;
  if (syntax.form == Syntax::Form::name) {
    // What a parameter was given is out of sight here, and may be any of the host's functions.
    const Expr given = compiler.names.parameter(syntax.text);
    const auto is_function = [](const Definition& offered) {
      return offered.form == Definition::Form::function;
    };
    return given == nullptr || given->is_constant || given->key != no_key ||
           std::ranges::none_of(insides(actions).definitions(), is_function);
  }
  return std::ranges::all_of(syntax.operands, [&](const Syntax& operand) {
    return is_repeatable(compiler, operand, compiled);
  });
}

}  // namespace wits::detail
