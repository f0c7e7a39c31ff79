// bt:Action with an actn:ServiceAction, and bt:Message with its variants.

#include "rdf/ajan/binding.hpp"
#include "rdf/beliefs/terms.hpp"
#include "runtime/why/account.hpp"

namespace wits::ajan {
namespace {

class ServiceAction final : public detail::Behavior {
 public:
  /// Its state.
  enum class Phase : std::uint8_t { idle, calling, awaiting };

  ServiceAction(Requests& requests, const detail::Bound& bound)
      : roster_(requests.roster),
        variables_(items_of(bound, "variables")),
        consumes_(requests.over_graph(bound, "consumes", Form::ask)),
        produces_(requests.over_graph(bound, "produces", Form::ask)),
        target_(requests.target(bound).value_or(requests.setup.own())),
        is_asynchronous_(is_set(requests.compiler, bound, "asynchronous")),
        evaluates_(is_set(requests.compiler, bound, "evaluate")),
        calls_(requests.compiler),
        aborts_(requests.compiler, "abort"),
        input_(Pocket::of_node(requests.compiler, "input")),
        id_(Pocket::of_node(requests.compiler, "id")) {
    requests.each_part(bound.node, {"ajan_input", "ajan_binding"}, [&](const detail::Bound& part) {
      if (part.node.kind->name == "ajan_binding") {
        (text_of(part, "as") == "abort" ? abort_ : run_).emplace(requests, part, true);
      } else if (Query input = requests.over(part, "request", "from", {Form::construct})) {
        inputs_.push_back(*input);
      }
    });
    if (!run_) requests.compiler.error(bound.node.where, "this action has no binding to run it");
    if (produces_) removals_ = produces_->request().absent_patterns();
  }

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), calls_.setup());
    auto phase = detail::load<Phase>(state);
    Status status = advance(access, phase);
    if (status == Status::success) status = success_if(conclude(access));
    if (status != Status::running) forget(access.worker);
    detail::store(state, status == Status::running ? phase : Phase::idle);
    return status;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    if (detail::load<Phase>(state) == Phase::idle) return;
    const Access access(detail::worker_of(frame), calls_.setup());
    calls_.abandon(access.worker);
    if (abort_) {
      unpack(input_.text(access.worker), access.desk.graph);
      // Nobody waits for the reply.
      if (const auto call = abort_->call(access, &access.desk.graph)) {
        aborts_.start(access.worker, *call);
      }
    }
    forget(access.worker);
    detail::store(state, Phase::idle);
  }

 private:
  /// On success the result is on the desk.
  Status advance(const Access& access, Phase& phase) const {
    if (phase == Phase::idle && !begin(access)) return Status::failure;
    if (phase != Phase::awaiting) {
      phase = Phase::calling;
      const std::optional<beliefs::Reply> reply = calls_.finish(access.worker);
      if (!reply) roster_.note_blocking(access.worker);
      if (!reply) return Status::running;
      // An asynchronous service only acknowledges, in whatever words.
      const beliefs::Reply bare{reply->status, {reply->status == 0 ? reply->body.text : ""}};
      if (!read_reply(access, is_asynchronous_ ? bare : *reply, address(), false, id_.spot)) {
        return Status::failure;
      }
      if (!is_asynchronous_) return Status::success;
    }
    phase = Phase::awaiting;
    for (const Letter& result : roster_.results.letters(access.worker)) {
      if (result.name != id_.text(access.worker) || result.graph.empty()) continue;
      unpack(result.graph, access.desk.graph);
      return Status::success;
    }
    access.worker.watch |= roster_.results.bit;
    return Status::running;
  }

  [[nodiscard]] std::string address() const { return run_ ? run_->address() : ""; }

  [[nodiscard]] bool begin(const Access& access) const {
    rdf::Store& input = access.desk.graph;
    if (!run_ || !gather(access, inputs_)) return false;
    if (is_asynchronous_) await_result(access, input);
    if (!passes(access, consumes_, input, "the input does not satisfy what the action consumes")) {
      return false;
    }
    const std::optional<beliefs::Call> call = run_->call(access, &input);
    if (!call || !input_.keep(access.worker, packed(input))) return false;
    calls_.start(access.worker, *call);
    return true;
  }

  void await_result(const Access& access, rdf::Store& input) const {
    detail::Worker& worker = access.worker;
    const std::string id(beliefs::uuid_text(worker.random_bits(), worker.scratch));
    const std::string url = join(url_in(access.mind.own), "/http/completeAction/", id);
    rdf::TermRoom room;
    input.insert({rdf::fresh_blank(worker.random_bits(), room),
                  actn_term("asyncRequestURI"),
                  rdf::iri(url),
                  {}});
    Letters open = roster_.results.letters(worker);
    open.push_back({id, ""});
    roster_.results.keep(worker, packed(open));
    id_.keep(worker, id);
  }

  [[nodiscard]] bool passes(const Access& access, const Query& test, const rdf::Store& graph,
                            std::string_view otherwise) const {
    if (!evaluates_ || !test) return true;
    if (test->query(access, {&graph}) && access.desk.engine.truth()) return true;
    if (const detail::Account account{access.worker, "action"}) account.say(std::string(otherwise));
    return false;
  }

  /// The patterns that `produces` says are gone, with the variables that the input binds.
  [[nodiscard]] std::vector<rdf::QuadIds> removed(const Access& access) const {
    unpack(input_.text(access.worker), access.desk.spare);
    if (removals_.empty() || !produces_ || !consumes_ ||
        !consumes_->query(access, {&access.desk.spare}) || !access.desk.engine.truth()) {
      return {};
    }
    std::vector<rdf::TermId> values(produces_->request().variables().size(), rdf::no_term);
    for (const auto& [name, term] : witnesses(access, *consumes_, variables_)) {
      if (const auto variable = produces_->request().variable(name)) {
        values[*variable] = rdf::id_of(term);
      }
    }
    std::vector<rdf::QuadIds> patterns;
    for (const rdf::TriplePattern& pattern : removals_) {
      rdf::QuadIds ids{};
      for (std::size_t at = 0; at < 3; ++at) {
        const auto& [variable, term] = pattern[at];
        ids[at] = variable ? values[*variable] : rdf::id_of(term);
      }
      if (std::ranges::count(ids, rdf::no_term) == 1) patterns.push_back(ids);
    }
    return patterns;
  }

  [[nodiscard]] bool conclude(const Access& access) const {
    const rdf::Store& result = access.desk.graph;
    if (!passes(access, produces_, result,
                "the result does not satisfy what the action produces")) {
      return false;
    }
    const std::vector<rdf::QuadIds> gone = removed(access);
    const bool stored = access.change(target_, [&](rdf::Store& store) {
      for (const rdf::QuadIds& pattern : gone) store.erase_all(pattern);
      return store.insert_all(result);
    });
    access.settle();
    return stored;
  }

  void forget(detail::Worker& worker) const {
    input_.keep(worker, "");
    if (!is_asynchronous_) return;
    Letters open = roster_.results.letters(worker);
    std::erase_if(open, [&](const Letter& one) { return one.name == id_.text(worker); });
    roster_.results.keep(worker, packed(open));
    id_.keep(worker, "");
  }

  const Roster& roster_;
  std::vector<RequestSite> inputs_;
  std::vector<std::string> variables_;
  Query consumes_;
  Query produces_;
  std::vector<rdf::TriplePattern> removals_;
  std::optional<Binding> run_;
  std::optional<Binding> abort_;
  Place target_;
  bool is_asynchronous_;
  bool evaluates_;
  beliefs::CallSite calls_;
  beliefs::CallSite aborts_;
  Pocket input_;
  Pocket id_;
};

detail::Compiled compile_service_action(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const auto* const leaf = compiler.make<ServiceAction>(requests, bound);
  return requests.finish(
      detail::StateLayout(1).finish(leaf, detail::impure | requests.roster.results.bit));
}

struct Message {
  [[nodiscard]] std::optional<beliefs::Call> begin(const Access& access, std::string& note) const {
    if (!uri.query(access)) return std::nullopt;
    const std::vector<std::string> addresses = column(access, uri, "requestURI");
    if (addresses.empty()) return std::nullopt;
    // Without this a belief could name one of the host's own services.
    if (!is_remote(addresses.front())) {
      access.worker.fault(uri.spot(), quote(addresses.front()) + " is no URL");
      return std::nullopt;
    }
    std::optional<beliefs::Call> call = binding.value_or(Binding()).call(access);
    if (call) call->address = note = addresses.front();
    return call;
  }

  [[nodiscard]] bool conclude(const Access& access, const beliefs::Reply& reply,
                              std::string_view address) const {
    if (!read_reply(access, reply, address, !binding, uri.spot())) return false;
    rdf::Store& graph = access.desk.graph;
    rdf::Store& spare = access.desk.spare;
    if (graph.empty() && (filter || !binding)) return true;
    if (graph.empty()) graph.insert({rdf::iri(address), bt_term("response"), bt_term("Empty"), {}});
    spare = graph;
    if (filter && !(filter->query(access, {&spare}) && RequestSite::take_triples(access, spare))) {
      return false;
    }
    const std::string_view name = filter || !context.empty() ? context : address;
    graph.clear();
    graph.insert_all(spare, name.empty() ? rdf::Term() : rdf::iri(name));
    return store_graph(access, target, uri.spot());
  }

  RequestSite uri;
  std::optional<Binding> binding;
  Query filter;
  std::string context;
  std::optional<Place> target;
};

detail::Compiled compile_message(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  std::optional<Binding> binding;
  requests.each_part(bound.node, {"ajan_binding"},
                     [&](const detail::Bound& part) { binding.emplace(requests, part, false); });
  const Query uri = requests.over(bound, "request", "from", {Form::select});
  const Query filter = requests.over_graph(bound, "validate", Form::construct);
  if (!uri) return {};
  const auto message = std::make_shared<const Message>(
      Message{*uri, binding, filter, text_of(bound, "context"), requests.target(bound)});
  return compile_errand(requests, {std::bind_front(&Message::begin, message),
                                   std::bind_front(&Message::conclude, message)});
}

}  // namespace

Kinds service_kinds() {
  static const detail::NodeKind kinds[] = {
      {"ajan_action",
       1,
       detail::many_children,
       {optional_word("variables"),
        optional_word("consumes"),
        optional_word("produces"),
        base("to"),
        {"asynchronous", Kind::boolean, "false"},
        {"evaluate", Kind::boolean, "true"}},
       compile_service_action},
      {"ajan_message",
       0,
       1,
       {word("request"), base("from"), base("to"), optional_word("validate"),
        optional_word("context")},
       compile_message},
      {"ajan_binding",
       0,
       0,
       {optional_word("as"),
        optional_word("address"),
        {"method", detail::word_type, "POST"},
        optional_word("headers"),
        optional_word("request"),
        base("from"),
        optional_word("more"),
        base("more_from")}},
  };
  return kinds;
}

}  // namespace wits::ajan
