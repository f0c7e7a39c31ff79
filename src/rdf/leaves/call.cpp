// The leaf `call`: a query's answer goes to a service, and the reply is stored.

#include "core/text.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/leaves/call_site.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/leaf.hpp"
#include "rdf/sparql/results.hpp"
#include "runtime/why/account.hpp"

namespace wits::beliefs {
namespace {

/// Its state is a byte that is 1 while its call is under way.
class ServiceCall final : public detail::Behavior {
 public:
  struct Parts {
    std::string address;
    std::string method;
    std::optional<RequestSite> request;
    std::optional<RequestSite> validation;
    detail::Expr timeout;
    Place target;
    Merge way;
    detail::Spot spot;
  };

  ServiceCall(detail::Compiler& compiler, Parts parts)
      : parts_(std::move(parts)), calls_(compiler) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), calls_.setup());
    if (*state == std::byte{0} && !begin(access)) return Status::failure;
    const std::optional<Reply> reply = calls_.finish(access.worker);
    detail::store(state, !reply);
    return reply ? success_if(conclude(access, *reply)) : Status::running;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    calls_.abandon(detail::worker_of(frame));
    *state = std::byte{0};
  }

 private:
  [[nodiscard]] bool begin(const Access& access) const {
    Call call{.address = parts_.address,
              .method = parts_.method,
              .headers = {{"Accept", "text/turtle"}},
              .timeout = parts_.timeout->number(access.worker)};
    if (parts_.request) {
      if (!parts_.request->query(access)) return false;
      const rdf::Request& request = parts_.request->request();
      constexpr auto json = rdf::ResultFormat::json;
      call.body = request.form() == rdf::Form::ask || request.form() == rdf::Form::select
                      ? Graph{rdf::write_results(request, access.desk.engine, json),
                              std::string(rdf::media_type_of(json))}
                      : Graph{rdf::write_triples(access.desk.engine, rdf::Syntax::ntriples)};
    }
    calls_.start(access.worker, call);
    return true;
  }

  [[nodiscard]] bool conclude(const Access& access, const Reply& reply) const {
    rdf::Store& graph = access.desk.graph;
    graph.clear();
    std::string cause = failure_of(reply);
    if (cause.empty()) {
      const Diagnostics problems = read_graph(
          reply.body, graph,
          {.prefixes = access.setup.prefixes(), .blank_seed = access.worker.random_bits()},
          "reply");
      if (!problems.ok()) cause = to_string(problems[0]);
    }
    if (const detail::Account account{access.worker, "reply"}) {
      account.say(cause.empty() ? join("the reply has ", graph.size(), " triples") : cause);
    }
    if (!cause.empty()) {
      access.worker.fault(parts_.spot,
                          join("the call to ", quote(parts_.address), " failed: ", cause));
      return false;
    }
    if (parts_.validation) {
      rdf::Store& named = access.desk.spare;
      named.clear();
      named.insert_all(graph, vocabulary::result);
      if (!parts_.validation->query(access, {&named}) || !access.desk.engine.truth()) return false;
    }
    const bool stored = store_graph(access, parts_.target, graph, parts_.way, parts_.spot);
    access.settle();
    return stored;
  }

  Parts parts_;
  CallSite calls_;
};

detail::Compiled compile_call(detail::Compiler& compiler, const detail::Bound& open) {
  using rdf::Form;
  LeafArguments given(compiler, open.node);
  const Place target = given.store();
  const std::vector<Place> from = given.from(given.setup.own());
  const auto request = given.request(
      "request",
      {.forms = {Form::construct, Form::describe, Form::select, Form::ask}, .from = from});
  const auto validation = given.request("validate", {.forms = {Form::ask}, .from = from});
  if (!given.finish()) return {};
  const Text* const written = given.find("method");
  const std::string method = written != nullptr ? written->text : request ? "POST" : "GET";
  const std::vector<std::string_view> methods{"GET", "POST", "PUT", "PATCH", "DELETE"};
  if (written != nullptr && std::ranges::count(methods, method) == 0) {
    compiler.error(written->where, quote(method) + " is no method",
                   "use GET, POST, PUT, PATCH or DELETE");
  }
  ServiceCall::Parts parts{given.find("service")->text,
                           method,
                           request,
                           validation,
                           compiler.expressions.number(*given.find("timeout")),
                           target,
                           given.flag("replace") ? Merge::replace : Merge::add,
                           compiler.spot_of(open.node)};
  return detail::StateLayout(1).finish(compiler.make<ServiceCall>(compiler, std::move(parts)),
                                       detail::impure);
}

}  // namespace

const detail::NodeKind& call_kind() {
  static const detail::NodeKind kind = leaf_kind("call",
                                                 {{"service", detail::word_type},
                                                  optional_word("request"),
                                                  optional_word("validate"),
                                                  optional_word("method"),
                                                  {"timeout", Kind::float64, "10s"},
                                                  optional_word("from"),
                                                  optional_word("store"),
                                                  {"replace", Kind::boolean, "true"}},
                                                 compile_call);
  return kind;
}

}  // namespace wits::beliefs
