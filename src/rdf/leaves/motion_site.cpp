#include "rdf/leaves/motion_site.hpp"

#include "core/packing.hpp"
#include "core/text.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/leaves/request_site.hpp"
#include "rdf/store/writer.hpp"
#include "runtime/why/twin.hpp"

namespace wits::beliefs {
namespace {

using detail::Expr;

enum MotionPart : std::uint8_t { motion_id, motion_type, motion_graph, first_property };

constexpr Type texts_type{Kind::string, Shape::list};

Value motion_at(const detail::Worker& worker, std::uint32_t key) {
  return worker.read(worker.program->slots[key]);
}

/// Makes the expressions by which an ordinary node reads the running motion.
struct MotionReader {
  detail::Compiler& compiler;
  std::uint32_t key;
  detail::Spot spot;

  template <class Function>
  [[nodiscard]] Expr make(Type type, Function function) const {
    detail::ExpressionFactory& factory = compiler.expressions.factory;
    return factory.make({type, spot, {factory.key(key, spot)}}, std::move(function));
  }

  [[nodiscard]] Expr part(MotionPart which) const {
    return make(Kind::string, [at = key, which](detail::Worker& worker) {
      return Value(motion_at(worker, at)[which].text());
    });
  }

  [[nodiscard]] Expr properties() const {
    return make(texts_type, [at = key](detail::Worker& worker) {
      const Value motion = motion_at(worker, at);
      const std::span<Value> items = worker.scratch.take<Value>(
          std::max<std::size_t>(motion.size(), first_property) - first_property);
      for (std::size_t i = 0; i < items.size(); ++i) items[i] = motion[first_property + i];
      return pack_list(Kind::string, items, worker.scratch).value_or(Value::zero(texts_type));
    });
  }

  /// One that the motion lacks is zero or empty.
  [[nodiscard]] Expr property(const std::string& name, Type type) const {
    return make(type, [at = key, where = spot, name, type](detail::Worker& worker) {
      const Value motion = motion_at(worker, at);
      for (std::uint32_t i = first_property; i + 1 < motion.size(); i += 2) {
        if (motion[i].text() != name) continue;
        const std::string_view text = motion[i + 1].text();
        if (const auto value = value_of(rdf::literal(text), type.kind, worker.scratch))
          return *value;
        return detail::faulted(
            worker, where,
            join("the property ", quote(name), " is ", quote(text), ", not ", to_string(type)),
            type);
      }
      return Value::zero(type);
    });
  }

  [[nodiscard]] detail::Compiled compile_in(const detail::NameScope& scope,
                                            const Node& node) const {
    const detail::NameScope* const outer = compiler.names.enter(&scope);
    const detail::Compiled compiled = compiler.compile(node);
    compiler.names.enter(outer);
    return compiled;
  }

  [[nodiscard]] detail::Compiled body(const Node& faculty) const {
    detail::NameScope scope;
    for (const auto& [name, spelt] : faculty.arguments) {
      const std::optional<Type> type = parse_type(spelt.text);
      const bool fits = type && !type->is_collection() && type->kind != Kind::any;
      if (!fits) {
        compiler.error(spelt.where, quote(spelt.text) + " is no type of a property",
                       "use bool, int, float, double, vec3, symbol, string or entity");
      }
      scope.bindings[name.text].expression =
          fits ? property(name.text, *type) : compiler.expressions.factory.invalid();
    }
    std::vector<const Node*>& open = Setup::of(compiler).open_motions;
    open.push_back(&faculty);
    const detail::Compiled compiled = compile_in(scope, faculty.children.front());
    open.pop_back();
    if (compiler.traced() && compiled.anatomy && compiled.anatomy->node != detail::no_node)
      compiler.program.index->nodes[compiled.anatomy->node].step = faculty.target.text;
    return compiled;
  }

  [[nodiscard]] detail::Compiled host_action() const {
    detail::NameScope scope;
    scope.bindings["id"].expression = part(motion_id);
    scope.bindings["type"].expression = part(motion_type);
    scope.bindings["properties"].expression = properties();
    scope.bindings["graph"].expression = part(motion_graph);
    const Location where = spot.location();
    Node node = action({std::string(motion_action), where});
    node.where = where;
    const auto count =
        detail::insides(compiler.program.source->actions).find(motion_action)->parameters.size();
    for (const char* const name : {"id", "type", "properties", "graph"}) {
      if (node.arguments.size() < count) node.arguments.push_back({{}, {name, where}});
    }
    return compile_in(scope, node);
  }
};

/// Runs the child for the motion's type. Its state is 1 + the position of the one that runs.
class MotionSwitch final : public detail::Behavior {
 public:
  struct Way {
    std::string type;  ///< Empty for any.
    detail::Child child;
  };

  MotionSwitch(std::vector<Way> ways, std::uint32_t key, detail::Spot spot)
      : ways_(std::move(ways)), key_(key), spot_(spot) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    detail::Worker& worker = detail::worker_of(frame);
    auto chosen = detail::load<std::uint32_t>(state);
    if (chosen == 0) {
      const std::string_view type = motion_at(worker, key_)[motion_type].text();
      const auto way = std::ranges::find_if(
          ways_, [type](const Way& one) { return one.type.empty() || one.type == type; });
      if (way == ways_.end()) {
        worker.fault(spot_, "nothing carries out the motion " + quote(type), "add it to 'motions'");
        return Status::failure;
      }
      chosen = static_cast<std::uint32_t>(way - ways_.begin()) + 1;
    }
    const Status status = ways_[chosen - 1].child.tick(frame, state);
    detail::store(state, status == Status::running ? chosen : 0);
    return status;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    const auto chosen = detail::load<std::uint32_t>(state);
    if (chosen != 0) ways_[chosen - 1].child.halt(frame, state);
    detail::store(state, std::uint32_t{0});
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    const auto chosen = detail::load<std::uint32_t>(state);
    if (chosen != 0) parts.push_back(chosen - 1);
    return chosen <= ways_.size();
  }

 private:
  std::vector<Way> ways_;
  std::uint32_t key_;
  detail::Spot spot_;
};

/// The bodies that a motion of `type` may need. A later one replaces an earlier one of its type.
/// Within a motion, only one that is named and is not under way has a body, so that nesting ends.
std::vector<const Node*> bodies_for(detail::Compiler& compiler, std::string_view type) {
  std::vector<const Node*> bodies;
  const std::vector<const Node*>& open = Setup::of(compiler).open_motions;
  const auto is_wanted = [type](const Node* motion) { return motion->target.text == type; };
  if (!open.empty() && (type.empty() || std::ranges::any_of(open, is_wanted))) return bodies;
  for (const Node& faculty : compiler.program.source->faculties) {
    if (faculty.kind != &motion_kind() || faculty.children.size() != 1) continue;
    if (!type.empty() && faculty.target.text != type) continue;
    std::erase_if(bodies, [&](const Node* old) { return old->target.text == faculty.target.text; });
    bodies.push_back(&faculty);
  }
  return bodies;
}

void install_motions(detail::Compiler& compiler, std::span<const Node* const> faculties) {
  for (const Node* const faculty : faculties) {
    detail::check_child_count(*faculty, 1, 1, compiler.diagnostics);
  }
}

bool is_open(const detail::Worker& worker, const Mind::Outcome& outcome) {
  const auto& tickets = worker.block->tickets;
  return outcome.slot < tickets.size() && tickets[outcome.slot].serial == outcome.serial;
}

}  // namespace

const detail::NodeKind& motion_kind() {
  static const detail::NodeKind kind{.name = "motion",
                                     .min_children = 1,
                                     .max_children = 1,
                                     .open_arguments = true,
                                     .install = install_motions};
  return kind;
}

MotionView motion_in(const Access& access, const rdf::Store& graph) {
  Arena& arena = access.worker.scratch;
  const auto text_at = [&](rdf::TermId subject, const rdf::Term& predicate) {
    rdf::TermRoom room;
    return concatenated({object_in(graph, subject, rdf::id_of(predicate), room).text}, arena);
  };
  const std::span<Value> properties = arena.take<Value>(2 * graph.size());
  std::size_t count = 0;
  std::string& text = access.desk.text;
  text.clear();
  graph.for_each({}, [&](const rdf::Quad& quad) {
    rdf::append_quad(text, {quad.subject, quad.predicate, quad.object, {}});
    if (quad.predicate != vocabulary::mmu_property) return;
    properties[count++] = text_at(rdf::id_of(quad.object), vocabulary::key);
    properties[count++] = text_at(rdf::id_of(quad.object), vocabulary::value);
  });
  return {text_at(rdf::no_term, vocabulary::instruction_id), text_at(rdf::no_term, vocabulary::mmu),
          properties.first(count), concatenated({text}, arena)};
}

MotionSite::MotionSite(detail::Compiler& compiler, std::string_view type,
                       detail::StateLayout& layout)
    : spot_{&compiler.program.texts.emplace_back("",
                                                 compiler.program.nodes[compiler.node()].where)},
      key_(declare_node_key(compiler, "motion", texts_type)) {
  if (key_ == detail::no_key) return;
  const MotionReader reader{compiler, key_, spot_};
  detail::StateLayout own(sizeof(std::uint32_t));
  std::vector<MotionSwitch::Way> ways;
  for (const Node* const faculty : bodies_for(compiler, type)) {
    ways.push_back({faculty->target.text, own.overlay(reader.body(*faculty))});
  }
  const bool hosted =
      detail::insides(compiler.program.source->actions).find(motion_action) != nullptr;
  if (hosted && (type.empty() || ways.empty()))
    ways.push_back({"", own.overlay(reader.host_action())});
  if (ways.empty()) {
    compiler.error(spot_.location(), "nothing carries out this motion",
                   "call beliefs::add_motions, or add its type to 'motions'");
  }
  carrier_ = layout.append(own.finish(compiler.make<MotionSwitch>(std::move(ways), key_, spot_)));
}

bool MotionSite::start(const Access& access, MotionView motion) const {
  detail::Worker& worker = access.worker;
  if (motion.type.empty()) {
    worker.fault(spot_, "the motion has no type", "give 'motion', ?MotionType or mosim:mmu");
    return false;
  }
  if (motion.id.empty()) motion.id = uuid_text(worker.random_bits(), worker.scratch);
  const std::span<Value> items =
      worker.scratch.take<Value>(first_property + motion.properties.size());
  items[motion_id] = motion.id;
  items[motion_type] = motion.type;
  items[motion_graph] = motion.graph;
  std::ranges::copy(motion.properties, items.begin() + first_property);
  const std::optional<Value> list = pack_list(Kind::string, items, worker.scratch);
  if (!list) worker.fault(spot_, "the motion is larger than the limit of 16 MiB");
  return list && write_key(worker, key_, *list, spot_);
}

Status MotionSite::tick(const Access& access, std::byte* state) const {
  const detail::Worker& worker = access.worker;
  Vector<Mind::Outcome>& outcomes = access.mind.outcomes;
  // The graph of this motion is the one whose ticket its tick closes.
  const auto is_closed = [&worker](const Mind::Outcome& one) { return !is_open(worker, one); };
  std::erase_if(outcomes, is_closed);
  const Status status = carrier_.tick(access.worker, state);
  if (status != Status::running) {
    access.desk.graph.clear();
    for (const Mind::Outcome& outcome : outcomes) {
      if (is_closed(outcome)) access.desk.graph.insert_all(outcome.graph);
    }
  }
  std::erase_if(outcomes, is_closed);
  return status;
}

void MotionSite::halt(detail::Worker& worker, std::byte* state) const {
  carrier_.halt(worker, state);
  forget(worker);
}

std::string_view MotionSite::id(const detail::Worker& worker) const {
  return motion_at(worker, key_)[motion_id].text();
}

void MotionSite::forget(detail::Worker& worker) const {
  write_key(worker, key_, Value::zero(texts_type), spot_);
}

ActionSetup<> add_motions(Actions& actions) {
  return actions.instruction(std::string(motion_action), {{"id", Kind::string},
                                                          {"type", Kind::string},
                                                          {"properties", texts_type},
                                                          {"graph", Kind::string}});
}

std::optional<Motion> motion_of(const Instruction& instruction) {
  const std::span<const Value> given = instruction.arguments;
  if (instruction.name != motion_action || given.size() != 4) return std::nullopt;
  Motion motion{
      std::string(given[0].text()), std::string(given[1].text()), {}, std::string(given[3].text())};
  for (std::uint32_t i = 0; i + 1 < given[2].size(); i += 2) {
    motion.properties.emplace(given[2][i].text(), given[2][i + 1].text());
  }
  return motion;
}

}  // namespace wits::beliefs
