// The leaf `instruct`: a query makes a motion, and another validates its result.

#include "core/text.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/leaves/fetching.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/leaf.hpp"
#include "rdf/leaves/motion_site.hpp"
#include "runtime/why/account.hpp"

namespace wits::beliefs {
namespace {

/// Its own state is a byte that is 1 while its motion runs.
class Instruct final : public detail::Behavior {
 public:
  struct Parts {
    RequestSite request;
    std::optional<RequestSite> validation;
    Outputs outputs;
    std::string type;
    Place target;
    MotionSite motion;
  };

  explicit Instruct(Parts parts) : parts_(std::move(parts)) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), parts_.request.setup());
    if (*state == std::byte{0} && !begin(access)) return Status::failure;
    const Status status = parts_.motion.tick(access, state);
    detail::store(state, status == Status::running);
    if (status == Status::running) return status;
    const bool valid = conclude(access, status);
    parts_.motion.forget(access.worker);
    return valid ? status : Status::failure;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    parts_.motion.halt(detail::worker_of(frame), state);
    *state = std::byte{0};
  }

 private:
  /// The first row. ?ID and ?MotionType are what they say, and the other variables properties.
  [[nodiscard]] MotionView selected(const Access& access) const {
    Arena& arena = access.worker.scratch;
    const std::span<const std::string> columns = parts_.request.request().columns();
    const std::span<Value> properties = arena.take<Value>(2 * columns.size());
    std::size_t count = 0;
    MotionView motion;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const rdf::Term term = access.desk.engine.term(0, column);
      if (!term) continue;
      const std::string_view text = concatenated({term.text}, arena);
      if (columns[column] == "ID" || columns[column] == "MotionType") {
        (columns[column] == "ID" ? motion.id : motion.type) = text;
        continue;
      }
      properties[count++] = columns[column];
      properties[count++] = text;
    }
    motion.properties = properties.first(count);
    return motion;
  }

  [[nodiscard]] bool begin(const Access& access) const {
    if (!parts_.request.query(access) || access.desk.engine.size() == 0) return false;
    MotionView motion;
    if (parts_.request.request().form() == rdf::Form::select) {
      motion = selected(access);
      if (!parts_.outputs.write(access)) return false;
    } else {
      RequestSite::take_triples(access, access.desk.graph);
      motion = motion_in(access, access.desk.graph);
    }
    if (!parts_.type.empty()) motion.type = parts_.type;
    return parts_.motion.start(access, motion);
  }

  /// Validates the result, and stores its graph unless that refutes it.
  [[nodiscard]] bool conclude(const Access& access, Status status) const {
    const rdf::Store& result = access.desk.graph;
    if (status == Status::success && parts_.validation && !is_valid(access, *parts_.validation)) {
      if (const detail::Account account{access.worker, "result"}) {
        account.say("the motion succeeded, but its result is not valid");
      }
      return false;
    }
    if (result.empty()) return true;
    const bool stored =
        store_graph(access, parts_.target, result, Merge::replace, parts_.request.spot());
    access.settle();
    return stored;
  }

  [[nodiscard]] bool is_valid(const Access& access, const RequestSite& validation) const {
    rdf::Store& named = access.desk.spare;
    named.clear();
    named.insert_all(access.desk.graph, vocabulary::result);
    const std::optional<std::uint32_t> variable = validation.request().variable("ID");
    const rdf::Binding id{variable.value_or(0), rdf::literal(parts_.motion.id(access.worker))};
    return validation.query(access, {&named, {&id, variable ? 1U : 0U}}) &&
           access.desk.engine.truth();
  }

  Parts parts_;
};

detail::Compiled compile_instruct(detail::Compiler& compiler, const detail::Bound& open) {
  LeafArguments given(compiler, open.node);
  const Place target = given.store();
  const std::vector<Place> from = given.from(given.setup.own());
  const auto request = given.request(
      "request",
      {.forms = {rdf::Form::select, rdf::Form::construct}, .from = from, .may_call_out = true});
  const auto validation =
      given.request("validate", {.forms = {rdf::Form::ask}, .from = from, .extra_variable = "ID"});
  if (!given.finish() || !request) return {};
  const Text* const type = given.find("motion");
  const rdf::Request& query = request->request();
  if (type == nullptr && query.form() == rdf::Form::select &&
      std::ranges::count(query.columns(), "MotionType") == 0) {
    return compiler.error(open.node.where, "this motion has no type",
                          "give it 'motion', or select ?MotionType");
  }
  const std::string fixed = type != nullptr ? type->text : "";
  detail::StateLayout layout(1);
  Instruct::Parts parts{*request, validation, Outputs(compiler, given.find("into"), *request),
                        fixed,    target,     MotionSite(compiler, fixed, layout)};
  return with_fetching(compiler, *request, {},
                       layout.finish(compiler.make<Instruct>(std::move(parts)), detail::impure));
}

}  // namespace

const detail::NodeKind& instruct_kind() {
  static const detail::NodeKind kind = leaf_kind("instruct",
                                                 {{"request", detail::word_type},
                                                  optional_word("motion"),
                                                  optional_word("validate"),
                                                  optional_word("into"),
                                                  optional_word("from"),
                                                  optional_word("store")},
                                                 compile_instruct);
  return kind;
}

}  // namespace wits::beliefs
