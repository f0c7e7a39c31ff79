#include "rdf/beliefs/setup.hpp"

#include "core/text.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/beliefs/vocabulary.hpp"

namespace wits::beliefs {
namespace {

using detail::Bound;
using detail::Compiler;
using detail::NodeKind;

/// Nothing writes this key. Its bit stands for the agent's own stores, and its initial value says
/// which of the program's passes is the Setup.
constexpr std::string_view own_key = "beliefs#own";

void install_setup(Compiler& compiler, std::span<const Node* const> /*faculties*/) {
  Setup::of(compiler);
}

NodeKind faculty_kind(std::string_view name, std::vector<Parameter> parameters) {
  return {.name = name, .parameters = std::move(parameters), .install = install_setup};
}

/// The named behaviour that is being compiled.
std::string enclosing_behavior(const Compiler& compiler) {
  const auto& nodes = compiler.program.nodes;
  for (std::uint32_t at = compiler.node(); at != NodeInfo::no_parent; at = nodes[at].parent) {
    if (nodes[at].kind == "use" || nodes[at].kind == "subtree") return nodes[at].target;
  }
  const BrainBuilder& source = *compiler.program.source;
  if (!source.root.text.empty()) return source.root.text;
  return source.behaviors.size() == 1 ? source.behaviors.front().name.text : "main";
}

}  // namespace

const NodeKind& settings_kind() {
  static const NodeKind kind =
      faculty_kind("beliefs", {Parameter("over", detail::word_type).or_none(),
                               Parameter("budget", Kind::int32).or_none(),
                               Parameter("cache", Kind::boolean).or_none()});
  return kind;
}

const NodeKind& prefix_kind() {
  static const NodeKind kind = faculty_kind("prefix", {{"iri", detail::word_type}});
  return kind;
}

const NodeKind& store_kind() {
  static const NodeKind kind = faculty_kind("store", {{"shared", Kind::boolean, "false"}});
  return kind;
}

const NodeKind& knowledge_kind() {
  static const NodeKind kind = faculty_kind("knowledge", {{"turtle", detail::word_type}});
  return kind;
}

const NodeKind& project_kind() {
  static const NodeKind kind = faculty_kind("projection", {{"value", Kind::any}});
  return kind;
}

const std::vector<rdf::Prefix>& usual_prefixes() {
  static const std::vector<rdf::Prefix> prefixes{
      {"rdf", std::string(vocabulary::rdf_namespace)},
      {"rdfs", std::string(vocabulary::rdfs_namespace)},
      {"xsd", std::string(rdf::xsd_namespace)},
      {"mosim", std::string(vocabulary::mosim_namespace)},
      {"wits", std::string(vocabulary::wits_namespace)}};
  return prefixes;
}

Diagnostics placed_in(const Text& text, const Diagnostics& problems, bool indented) {
  Diagnostics placed;
  for (Diagnostic problem : problems) {
    const Location inner = std::exchange(problem.where, text.where);
    if (inner.line != 0 && text.where.column != 0) {
      problem.where.line += inner.line - 1;
      problem.where.column = inner.line == 1 || indented
                                 ? text.where.column + std::max(inner.column, 1U) - 1
                                 : inner.column;
    } else if (inner.line != 0) {
      // Text in C++ knows only the line that it is passed on.
      problem.message += join(" (at ", inner.line, ":", inner.column, " of the text)");
    }
    placed.add(std::move(problem));
  }
  return placed;
}

TermExpression TermExpression::compile(Compiler& compiler, const Text& text) {
  detail::ExpressionCompiler& expressions = compiler.expressions;
  const auto [kept_text, syntax] = expressions.parse(text);
  if (!syntax) return {expressions.factory.invalid()};
  const bool resource =
      syntax->form == Syntax::Form::call && syntax->text == "iri" && syntax->operands.size() == 1;
  const detail::Expr value =
      expressions.compile(kept_text, resource ? syntax->operands[0] : *syntax);
  if (value->has_effects) {
    compiler.error(text.where, "a term's expression cannot write or draw",
                   "work the value out in a key first");
  }
  return {value, resource};
}

rdf::Term TermExpression::term_for(const Value& given, detail::Worker& worker,
                                   const Setup& setup) const {
  const rdf::Term term = term_of(given, worker.program, worker.scratch);
  if (!names_resource || term.kind != rdf::TermKind::literal) return term;
  return resource_named(term.text, setup.prefixes(), worker.scratch);
}

Setup& Setup::of(Compiler& compiler) {
  detail::Program& program = compiler.program;
  if (const Setup* const known = find(program)) return const_cast<Setup&>(*known);
  const auto position = static_cast<int>(program.passes.size());
  auto made = std::make_unique<Setup>();
  Setup& setup = *made;
  program.passes.push_back(std::move(made));
  const std::uint32_t key = compiler.keys.declare(
      {std::string(own_key), Kind::int32, Scope::agent, Value(position), {}, true});
  setup.service_ = compiler.service<Minds>();
  setup.places_.emplace_back(own_store,
                             Place{.bit = key == detail::no_key ? 0 : program.slots[key].bit});
  const detail::NameScope* const scope = compiler.names.enter(nullptr);
  setup.read_faculties(compiler);
  compiler.names.enter(scope);
  return setup;
}

const Setup* Setup::find(const detail::Program& program) {
  const std::uint32_t key = program.find_key(own_key);
  if (key == detail::no_key || !program.keys[key].internal) return nullptr;
  const auto position = static_cast<std::size_t>(program.keys[key].initial.view().number());
  return static_cast<const Setup*>(program.passes[position].get());
}

void Setup::read_faculties(Compiler& compiler) {
  using Read = void (Setup::*)(Compiler&, const Bound&);
  const std::array<std::pair<const NodeKind*, Read>, 5> readers{
      {{&prefix_kind(), &Setup::read_prefix},
       {&store_kind(), &Setup::read_store},
       {&settings_kind(), &Setup::read_settings},
       {&knowledge_kind(), &Setup::read_knowledge},
       {&project_kind(), &Setup::read_projection}}};
  for (const auto& [kind, read] : readers) {
    for (const Node& faculty : compiler.program.source->faculties) {
      if (faculty.kind != kind) continue;
      const Bound bound(faculty, kind->parameters, compiler.diagnostics);
      if (bound.complete()) (this->*read)(compiler, bound);
    }
  }
}

void Setup::read_prefix(Compiler& compiler, const Bound& bound) {
  std::string_view name = bound.node.target.text;
  if (name.ends_with(':')) name.remove_suffix(1);
  Arena arena;
  const rdf::Term iri = resource_named(trim(bound["iri"].text), {}, arena);
  if (iri.kind != rdf::TermKind::iri) {
    compiler.error(bound["iri"].where, quote(bound["iri"].text) + " is no IRI",
                   "write one such as http://example.org/");
  }
  std::erase_if(prefixes_, [name](const rdf::Prefix& known) { return known.name == name; });
  prefixes_.push_back({std::string(name), std::string(iri.text)});
}

void Setup::read_store(Compiler& compiler, const Bound& bound) {
  const Text& name = bound.node.target;
  const bool shared =
      compiler.expressions.constant(bound["shared"], Kind::boolean).view().number() != 0;
  const Place::Reach reach = shared ? Place::Reach::shared : Place::Reach::named;
  if (name.text == behavior_store || (name.text == scene_store && !shared) ||
      declare(compiler, name.text, reach).reach != reach) {
    compiler.error(name.where, join("there is another store ", quote(name.text), " already"),
                   "choose another name");
  }
}

void Setup::read_settings(Compiler& compiler, const Bound& bound) {
  if (const Text* const over = bound.find("over")) {
    for (const Text& name : detail::names_in(*over)) {
      const std::optional<Place> found = resolve(compiler, name);
      if (found && *found != own() && std::ranges::count(beneath_, *found) == 0) {
        beneath_.push_back(*found);
      }
    }
  }
  if (const Text* const budget = bound.find("budget")) {
    const OwnedValue work = compiler.expressions.constant(*budget, Kind::int32);
    if (work.view().is_set() && work.view().number() < 1) {
      compiler.error(budget->where, "a budget is at least 1");
    }
    budget_.work = static_cast<std::uint64_t>(std::max(work.view().number(), 1.0));
  }
  if (const Text* const cache = bound.find("cache")) {
    caches_ = compiler.expressions.constant(*cache, Kind::boolean).view().number() != 0;
  }
}

void Setup::read_knowledge(Compiler& compiler, const Bound& bound) {
  const std::optional<Place> found = resolve(compiler, bound.node.target);
  if (!found) return;
  const Text& text = bound["turtle"];
  rdf::Store graph;
  compiler.diagnostics.add(placed_in(
      text,
      rdf::read_into(graph, text.text, {.syntax = rdf::Syntax::trig, .prefixes = prefixes_})));
  knowledge_.push_back({*found, std::move(graph)});
}

void Setup::read_projection(Compiler& compiler, const Bound& bound) {
  const Text& name = bound.node.target;
  Arena arena;
  const rdf::Term predicate = resource_named(name.text, prefixes_, arena);
  const bool unknown_prefix = predicate.text == name.text && !name.text.starts_with("urn:") &&
                              name.text.find("://") == std::string::npos;
  if (predicate.kind != rdf::TermKind::iri || unknown_prefix) {
    compiler.error(name.where, quote(name.text) + " is no predicate",
                   "write an IRI, or a name with a prefix that the brain declares");
  }
  projections_.push_back(
      {std::string(predicate.text), TermExpression::compile(compiler, bound["value"])});
}

Place Setup::declare(Compiler& compiler, const std::string& name, Place::Reach reach) {
  if (const std::optional<Place> known = place(name)) return *known;
  Place made{reach, Symbol(name), own().bit};
  if (reach == Place::Reach::shared) {
    const std::uint32_t key = compiler.keys.declare("beliefs#in " + name, Kind::boolean, {}, true);
    if (key != detail::no_key) made.bit = compiler.program.slots[key].bit;
  }
  return places_.emplace_back(name, made).second;
}

std::optional<Place> Setup::resolve(Compiler& compiler, const Text& name) {
  if (const std::optional<Place> known = place(name.text)) return known;
  if (name.text == scene_store) return declare(compiler, name.text, Place::Reach::shared);
  if (name.text == behavior_store) {
    return declare(compiler, join(behavior_store, ":", enclosing_behavior(compiler)),
                   Place::Reach::named);
  }
  std::vector<std::string_view> names{behavior_store, scene_store};
  for (const auto& [known, unused] : places_) names.emplace_back(known);
  const std::string hint = did_you_mean(name.text, names);
  compiler.error(name.where, "there is no store " + quote(name.text),
                 hint.empty() ? "declare it under 'stores' in 'beliefs'" : hint);
  return std::nullopt;
}

std::optional<Place> Setup::place(std::string_view name) const {
  for (const auto& [known, found] : places_) {
    if (known == name) return found;
  }
  return std::nullopt;
}

std::uint32_t Setup::shared_bits() const {
  std::uint32_t bits = 0;
  for (const auto& [name, found] : places_)
    bits |= found.reach == Place::Reach::shared ? found.bit : 0;
  return bits;
}

void Setup::prepare(detail::Worker& worker, std::span<const std::uint16_t> slots) const {
  worker.service<Minds>(service_).desk(worker).foresight.expect(slots);
}

void Setup::sense(detail::Worker& worker) const {
  const auto& minds = worker.service<Minds>(service_);
  std::uint32_t changed = 0;
  for (const auto& [name, found] : places_) {
    if (found.reach != Place::Reach::shared) continue;
    const Minds::Shared* const shared = minds.shared(found.name);
    if (shared != nullptr && shared->seen_at == worker.tick) changed |= found.bit;
  }
  changed &= worker.program->guard_reads;
  if (changed == 0) return;
  detail::each_bit(worker.block->alive, [&](std::uint32_t slot) {
    worker.block->note_change(slot, changed, worker.tick);
  });
}

}  // namespace wits::beliefs
