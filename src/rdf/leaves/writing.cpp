// The leaves that write stores: `update`, `infer` and `tell`.

#include "rdf/leaves/fetching.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/leaf.hpp"
#include "runtime/engine.hpp"

namespace wits::beliefs {
namespace {

/// It runs at the end of the step, on the store as earlier agents left it. So of many agents that
/// claim one thing, the first gets it. Its state is the Alarm of the next step.
class SharedUpdate final : public detail::Behavior, public Deferred {
 public:
  SharedUpdate(detail::Compiler& compiler, RequestSite request, const Place& target)
      : request_(std::move(request)), target_(target), done_(compiler.keys.reserve(1, 1)) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    if (detail::load<detail::Alarm>(state) == 0) {
      detail::store(state, frame.after_ticks(1));
      Access(detail::worker_of(frame), request_.setup()).defer(*this);
    }
    const auto next_step = detail::load<detail::Alarm>(state);
    if (!frame.is_due(next_step)) {
      frame.wake_at(next_step);
      return Status::running;
    }
    const bool done = frame.record[done_] != std::byte{0};
    halt(frame, state);
    return success_if(done);
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    detail::store(state, detail::Alarm{0});
    frame.record[done_] = std::byte{0};
  }

  void commit(detail::Worker& worker) const override {
    const Access access(worker, request_.setup());
    detail::Engine& engine = *worker.engine;
    const bool done = engine.service<Minds>(*worker.population, access.setup.service())
                          .change(engine.world, {}, target_, [&](rdf::Store& store) {
                            return request_.update(access, store, {});
                          });
    detail::store(worker.record + done_, done);
  }

 private:
  RequestSite request_;
  Place target_;
  std::uint32_t done_;  ///< Where in the record the outcome lies.
};

detail::Compiled compile_update(detail::Compiler& compiler, const detail::Bound& open) {
  LeafArguments given(compiler, open.node);
  const Place target = given.store();
  const auto request = given.request(
      "request", {.forms = {rdf::Form::update}, .from = given.from(target), .may_call_out = true});
  if (!given.finish() || !request) return {};
  return update_leaf(compiler, *request, target);
}

/// What `infer` and `tell` share: a graph, and where and how it is stored.
struct Construction {
  static std::optional<Construction> compile(detail::Compiler& compiler, LeafArguments& given) {
    const Place target = given.store();
    const auto request =
        given.request("request", {.forms = {rdf::Form::construct, rdf::Form::describe},
                                  .from = given.from(given.setup.own()),
                                  .may_call_out = true});
    const Text* const graph = given.find("graph");
    TermExpression name =
        graph != nullptr ? TermExpression::compile(compiler, *graph) : TermExpression();
    name.names_resource = true;
    const Merge way = given.flag("replace") ? Merge::replace : Merge::add;
    if (!given.finish() || !request) return std::nullopt;
    return Construction{*request, target, name, way};
  }

  /// Leaves the graph on the desk. False if it is empty, or after a fault.
  [[nodiscard]] bool run(const Access& access) const {
    detail::Worker& worker = access.worker;
    worker.mark_impure();
    rdf::Term name;
    if (graph.value != nullptr) {
      name = graph.term_for(graph.value->value(worker), worker, access.setup);
      if (!name) worker.fault(graph.value->spot, "this names no graph", "give an entity or an IRI");
      if (!name) return false;
    }
    return request.query(access) && RequestSite::take_triples(access, access.desk.graph, name) &&
           !access.desk.graph.empty();
  }

  RequestSite request;
  Place target;
  TermExpression graph;
  Merge way;
};

detail::Compiled compile_infer(detail::Compiler& compiler, const detail::Bound& open) {
  LeafArguments given(compiler, open.node);
  const std::optional<Construction> made = Construction::compile(compiler, given);
  if (!made) return {};
  const auto leaf = make_leaf(compiler, detail::impure, [how = *made](const Access& access) {
    const bool stored = how.run(access) && store_graph(access, how.target, access.desk.graph,
                                                       how.way, how.request.spot());
    access.settle();
    return success_if(stored);
  });
  return with_fetching(compiler, made->request, {}, leaf);
}

detail::Compiled compile_tell(detail::Compiler& compiler, const detail::Bound& open) {
  LeafArguments given(compiler, open.node);
  const std::optional<Construction> made = Construction::compile(compiler, given);
  if (!made) return {};
  const Text& hearers = *given.find("to");
  detail::Expr to = compiler.expressions.any(hearers);
  if (to->type != Type(Kind::entity, Shape::list))
    to = compiler.expressions.factory.as_type(to, Kind::entity);
  if (made->target.reach == Place::Reach::shared) {
    return compiler.error(given.find("store")->where, "a shared store is nobody's to be told in",
                          "write it with 'infer'");
  }
  const auto leaf = make_leaf(compiler, detail::impure, [how = *made, to](const Access& access) {
    if (!how.run(access)) return Status::failure;
    const Value whom = to->value(access.worker);
    bool told = false;
    for (std::uint32_t i = 0; i < (whom.type().is_collection() ? whom.size() : 1); ++i) {
      const Agent other = (whom.type().is_collection() ? whom[i] : whom).entity();
      if (access.worker.world->block_of(other) == nullptr) continue;
      access.tell(other, how.target, access.desk.graph, how.way);
      told = true;
    }
    return success_if(told);
  });
  return with_fetching(compiler, made->request, {}, leaf);
}

std::vector<Parameter> with_storing(std::vector<Parameter> parameters) {
  parameters.insert(parameters.end(), {optional_word("from"), optional_word("store"),
                                       Parameter("graph", Kind::any).or_none(),
                                       Parameter("replace", Kind::boolean, "false")});
  return parameters;
}

}  // namespace

detail::Compiled update_leaf(detail::Compiler& compiler, const RequestSite& request,
                             const Place& target) {
  if (target.reach == Place::Reach::shared) {
    const auto* const leaf = compiler.make<SharedUpdate>(compiler, request, target);
    return with_fetching(compiler, request, target,
                         detail::StateLayout(sizeof(detail::Alarm)).finish(leaf, detail::impure));
  }
  const auto leaf =
      make_leaf(compiler, detail::impure, [site = request, target](const Access& access) {
        const bool done = access.change(
            target, [&](rdf::Store& store) { return site.update(access, store, {}); });
        access.settle();
        return success_if(done);
      });
  return with_fetching(compiler, request, target, leaf);
}

const detail::NodeKind& update_kind() {
  static const detail::NodeKind kind = leaf_kind(
      "update", {{"request", detail::word_type}, optional_word("store"), optional_word("from")},
      compile_update);
  return kind;
}

const detail::NodeKind& infer_kind() {
  static const detail::NodeKind kind =
      leaf_kind("infer", with_storing({Parameter("request", detail::word_type)}), compile_infer);
  return kind;
}

const detail::NodeKind& tell_kind() {
  static const detail::NodeKind kind = leaf_kind(
      "tell", with_storing({{"request", detail::word_type}, {"to", Kind::any}}), compile_tell);
  return kind;
}

}  // namespace wits::beliefs
