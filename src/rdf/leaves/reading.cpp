// The leaves that read stores: `ask`, `await` and `query`; and derived keys.

#include "rdf/leaves/fetching.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/leaf.hpp"
#include "runtime/why/witness.hpp"

namespace wits::beliefs {
namespace {

using detail::Bound;
using detail::Compiled;
using detail::Compiler;
using rdf::Form;

Compiled compile_ask(Compiler& compiler, const Bound& open) {
  LeafArguments given(compiler, open.node);
  const auto request = given.request(
      "request",
      {.forms = {Form::ask}, .from = given.from(given.setup.own()), .may_call_out = true});
  if (!given.finish() || !request) return {};
  const Compiled leaf =
      make_leaf(compiler, request->reads(), [site = *request](const Access& access) {
        return success_if(site.ask(access).value_or(false));
      });
  return with_fetching(compiler, *request, {}, leaf);
}

Compiled compile_await(Compiler& compiler, const Bound& open) {
  LeafArguments given(compiler, open.node);
  const auto request =
      given.request("request", {.forms = {Form::ask}, .from = given.from(given.setup.own())});
  if (!given.finish() || !request) return {};
  return make_leaf(compiler, request->reads(), [site = *request](const Access& access) {
    const std::optional<bool> holds = site.ask(access);
    if (holds != false) return success_if(holds.has_value());
    access.worker.watch |= site.reads();
    return Status::running;
  });
}

Compiled compile_query(Compiler& compiler, const Bound& open) {
  LeafArguments given(compiler, open.node);
  const auto request = given.request(
      "request",
      {.forms = {Form::select}, .from = given.from(given.setup.own()), .may_call_out = true});
  if (!given.finish() || !request) return {};
  const Compiled leaf =
      make_leaf(compiler, detail::impure,
                [site = *request,
                 outputs = Outputs(compiler, given.find("into"), *request)](const Access& access) {
                  access.worker.mark_impure();
                  if (!site.query(access)) return Status::failure;
                  const bool found = access.desk.engine.size() != 0;
                  const bool written = outputs.write(access);
                  access.settle();
                  return success_if(found && written);
                });
  return with_fetching(compiler, *request, {}, leaf);
}

/// Keeps a key equal to an answer: it runs its request again whenever what that reads has changed.
class Derivation final : public detail::Behavior {
 public:
  Derivation(Compiler& compiler, const Text& target, std::uint32_t key, std::uint32_t node,
             const RequestSite& request)
      : reads_(request.reads()),
        stamp_(compiler.keys.reserve_as("derived " + target.text, 8, 4)),
        key_(key),
        node_(node),
        request_(request),
        outputs_(asks() ? Outputs() : Outputs::first_column(compiler, target, request)) {}

  Status tick(detail::Frame& frame, std::byte* /*state*/) const override {
    frame.watch |= reads_;
    // Most agents wake for other reasons, and then their beliefs need not even be fetched.
    const bool is_fresh = ((frame.changed | detail::impure) & reads_) == 0 &&
                          detail::load<std::uint64_t>(frame.record + stamp_) != 0;
    return success_if(is_fresh || refresh(Access(detail::worker_of(frame), request_.setup())));
  }
  void halt(detail::Frame& /*frame*/, std::byte* /*state*/) const override {}

 private:
  [[nodiscard]] bool asks() const { return request_.request().form() == Form::ask; }

  /// The account is its own, and not that of the leaf whose write made the query necessary.
  [[nodiscard]] bool query(const Access& access) const {
    detail::Witness* const witness = access.worker.witness;
    if (witness == nullptr) return request_.query(access);
    const std::uint32_t speaker = std::exchange(witness->node, node_);
    const bool done = request_.query(access);
    witness->node = speaker;
    return done;
  }

  [[nodiscard]] bool refresh(const Access& access) const {
    const bool changed =
        detail::exchange(access.worker.record + stamp_, request_.stamp(access) | 1);
    if ((!changed && request_.request().is_repeatable()) || !query(access)) return true;
    return asks() ? write_key(access.worker, key_, access.desk.engine.truth(), request_.spot())
                  : outputs_.write(access);
  }

  std::uint32_t reads_;
  std::uint32_t stamp_;  ///< Where the record has that of the last run; 0 before the first.
  std::uint32_t key_;
  std::uint32_t node_;
  RequestSite request_;
  Outputs outputs_;
};

void install_derivation(Compiler& compiler, const Node& faculty) {
  LeafArguments given(compiler, faculty);
  const auto request = given.request(
      "request", {.forms = {Form::ask, Form::select}, .from = given.from(given.setup.own())});
  if (!given.finish() || !request) return;
  const std::uint32_t key = compiler.expressions.key(faculty.target);
  if (key == detail::no_key) return;
  const bool asks = request->request().form() == Form::ask;
  const detail::KeySlot& slot = compiler.program.slots[key];
  if (slot.scope != Scope::agent || (asks && !slot.type.is_number())) {
    compiler.error(faculty.target.where, slot.scope != Scope::agent
                                             ? "only a key under 'blackboard' can be derived"
                                             : "an ASK needs a key of type bool");
    return;
  }
  const std::uint32_t node = Compiler::Visit(compiler, faculty).id;
  const Compiled routine = detail::StateLayout().finish(
      compiler.make<Derivation>(compiler, faculty.target, key, node, *request), request->reads());
  compiler.add_routine(routine);
  given.setup.derivations.push_back(routine.behavior);
}

void install_derivations(Compiler& compiler, std::span<const Node* const> faculties) {
  for (const Node* const faculty : faculties) install_derivation(compiler, *faculty);
}

std::vector<Parameter> reading_parameters() {
  return {{"request", detail::word_type}, optional_word("from")};
}

}  // namespace

const detail::NodeKind& ask_kind() {
  static const detail::NodeKind kind = leaf_kind("ask", reading_parameters(), compile_ask);
  return kind;
}

const detail::NodeKind& await_kind() {
  static const detail::NodeKind kind = leaf_kind("await", reading_parameters(), compile_await);
  return kind;
}

const detail::NodeKind& query_kind() {
  static const detail::NodeKind kind = leaf_kind(
      "query", {{"request", detail::word_type}, optional_word("into"), optional_word("from")},
      compile_query);
  return kind;
}

const detail::NodeKind& derive_kind() {
  static const detail::NodeKind kind{.name = "derivation",
                                     .parameters = reading_parameters(),
                                     .open_arguments = true,
                                     .install = install_derivations};
  return kind;
}

}  // namespace wits::beliefs
