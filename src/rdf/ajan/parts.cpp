#include "rdf/ajan/parts.hpp"

#include "rdf/store/json_ld.hpp"
#include "runtime/why/account.hpp"

namespace wits::ajan {
namespace {

/// Asks a remote base for the triples that a request can match.
std::string query_for_copy(const rdf::Request& request) {
  std::string listed;
  for (const std::string& predicate : request.predicates()) listed += join("<", predicate, "> ");
  const std::string values =
      request.reads_any_predicate() ? "" : join("VALUES ?p { ", listed, "} ");
  return join("CONSTRUCT { ?s ?p ?o } WHERE { ", values, "?s ?p ?o }");
}

/// Copies from remote bases, then runs its child.
class Copying final : public detail::Behavior {
 public:
  struct Progress {
    std::uint32_t copied;
    std::uint32_t waits;
  };

  Copying(Requests& requests, std::vector<Requests::Copy> copies, detail::Child child,
          detail::Spot spot)
      : copies_(std::move(copies)),
        child_(child),
        roster_(requests.roster),
        calls_(requests.compiler, "copy"),
        spot_(spot) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    auto progress = detail::load<Progress>(state);
    Status status = copy(Access(detail::worker_of(frame), calls_.setup()), progress);
    if (status == Status::success) status = child_.tick(frame, state);
    detail::store(state, status == Status::running ? progress : Progress{});
    return status;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    if (child_runs(state)) child_.halt(frame, state);
    calls_.abandon(detail::worker_of(frame));
    detail::store(state, Progress{});
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    if (child_runs(state)) parts.push_back(0);
    return true;
  }

 private:
  [[nodiscard]] bool child_runs(const std::byte* state) const {
    return detail::load<Progress>(state).copied >= copies_.size();
  }

  Status copy(const Access& access, Progress& progress) const {
    for (; progress.copied < copies_.size(); progress = {progress.copied + 1, 0}) {
      const auto& [address, query, place] = copies_[progress.copied];
      if (std::exchange(progress.waits, 1) == 0) {
        calls_.start(access.worker, {.address = address,
                                     .headers = {{"Accept", "text/turtle"}},
                                     .body = {query, "application/sparql-query"}});
      }
      const std::optional<beliefs::Reply> reply = calls_.finish(access.worker);
      if (!reply) roster_.note_blocking(access.worker);
      if (!reply) return Status::running;
      if (!read_reply(access, *reply, address, true, spot_)) return Status::failure;
      access.store(place, access.desk.graph, beliefs::Merge::assign);
    }
    return Status::success;
  }

  std::vector<Requests::Copy> copies_;
  detail::Child child_;
  const Roster& roster_;
  beliefs::CallSite calls_;
  detail::Spot spot_;
};

/// Its state is a byte that is 1 while its call is under way.
class RunningErrand final : public detail::Behavior {
 public:
  RunningErrand(Requests& requests, Errand errand)
      : errand_(std::move(errand)),
        roster_(requests.roster),
        calls_(requests.compiler),
        note_(Pocket::of_node(requests.compiler, "note")) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), calls_.setup());
    if (*state == std::byte{0}) {
      std::string note;
      const std::optional<beliefs::Call> call = errand_.begin(access, note);
      if (!call || !note_.keep(access.worker, note)) return Status::failure;
      calls_.start(access.worker, *call);
    }
    const std::optional<beliefs::Reply> reply = calls_.finish(access.worker);
    detail::store(state, !reply);
    if (!reply) roster_.note_blocking(access.worker);
    if (!reply) return Status::running;
    const std::string note(note_.text(access.worker));
    note_.keep(access.worker, "");
    return success_if(errand_.conclude(access, *reply, note));
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    calls_.abandon(detail::worker_of(frame));
    note_.keep(detail::worker_of(frame), "");
    *state = std::byte{0};
  }

 private:
  Errand errand_;
  const Roster& roster_;
  beliefs::CallSite calls_;
  Pocket note_;
};

}  // namespace

Parameter word(const char* name) { return {name, detail::word_type}; }
Parameter base(const char* name) { return {name, detail::word_type, "agent"}; }

std::string text_of(const detail::Bound& bound, std::string_view parameter) {
  const Text* const given = bound.find(parameter);
  return given != nullptr ? given->text : "";
}

std::vector<std::string> items_of(const detail::Bound& bound, std::string_view parameter) {
  const std::string text = text_of(bound, parameter);
  std::vector<std::string> items;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    if (end != start) items.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return items;
}

bool is_set(detail::Compiler& compiler, const detail::Bound& bound, std::string_view flag) {
  return compiler.expressions.constant(bound[flag], Kind::boolean).view().number() != 0;
}

bool is_remote(std::string_view base) { return base.find("://") != std::string_view::npos; }

Requests::Requests(detail::Compiler& of)
    : compiler(of),
      setup(beliefs::Setup::of(of)),
      roster(Roster::of(of)),
      duty(roster.present(of)) {
  roster.speaks_ajan = true;
}

std::optional<Place> Requests::place(const Text& base) {
  if (is_remote(base.text)) return std::nullopt;
  if (base.text == "execution") return duty.knowledge;
  if (base.text == "domain" || base.text == "services" || base.text == "behaviors") {
    return setup.declare(compiler, base.text, Place::Reach::shared);
  }
  return setup.resolve(compiler, base);
}

std::optional<Place> Requests::target(const detail::Bound& bound) {
  const std::optional<Place> found = place(bound["to"]);
  return found && found->reach != Place::Reach::shared ? found : std::nullopt;
}

Query Requests::over(const detail::Bound& bound, std::string_view parameter, std::string_view from,
                     std::vector<Form> forms, bool may_call_out) {
  const Text* const text = bound.find(parameter);
  if (text == nullptr) return std::nullopt;
  const Text& named = bound[from];
  const bool remote = is_remote(named.text);
  const Place source = remote
                           ? setup.declare(compiler, join("copy#", compiler.node(), "/", parameter),
                                           Place::Reach::named)
                           : place(named).value_or(setup.own());
  Query query =
      RequestSite::compile(compiler, *text, {std::move(forms), {source}, false, may_call_out});
  if (query && remote) copies_.push_back({named.text, query_for_copy(query->request()), source});
  if (query) reads_ |= query->reads();
  return query;
}

Query Requests::over_graph(const detail::Bound& bound, std::string_view parameter, Form form) {
  const Text* const text = bound.find(parameter);
  if (text == nullptr) return std::nullopt;
  return RequestSite::compile(compiler, *text, {.forms = {form}, .brain_file = false});
}

void Requests::each_part(const Node& node, std::initializer_list<std::string_view> kinds,
                         const std::function<void(const detail::Bound&)>& visit) {
  for (const Node& child : node.children) {
    const detail::Compiler::Visit part(compiler, child);
    if (!part.bound) continue;
    if (std::ranges::count(kinds, child.kind->name) != 0) {
      visit(*part.bound);
    } else {
      compiler.error(child.where,
                     join(quote(child.kind->name), " is no part of ", quote(node.kind->name)));
    }
  }
}

detail::Compiled Requests::finish(const detail::Compiled& node) {
  detail::Compiled whole = node;
  whole.reads |= reads_;
  if (copies_.empty() || node.behavior == nullptr) return whole;
  const detail::Spot spot{
      &compiler.program.texts.emplace_back("", compiler.program.nodes[compiler.node()].where)};
  detail::StateLayout layout(sizeof(Copying::Progress));
  const detail::Child child = layout.append(whole);
  return layout.finish(compiler.make<Copying>(*this, copies_, child, spot), detail::impure);
}

bool gather(const Access& access, std::span<const RequestSite> inputs) {
  access.desk.graph.clear();
  return std::ranges::all_of(inputs, [&access](const RequestSite& input) {
    return input.query(access) && access.desk.engine.insert_triples(access.desk.graph);
  });
}

bool store_graph(const Access& access, const std::optional<Place>& target, detail::Spot spot) {
  if (!target) return true;
  beliefs::apply_context(access.desk.graph, access.worker.random_bits(), access.desk.spare);
  const bool stored =
      beliefs::store_graph(access, *target, access.desk.graph, beliefs::Merge::replace, spot);
  access.settle();
  return stored;
}

std::vector<std::string> column(const Access& access, const RequestSite& select,
                                std::string_view variable) {
  const std::span<const std::string> columns = select.request().columns();
  const auto at = static_cast<std::size_t>(std::ranges::find(columns, variable) - columns.begin());
  std::vector<std::string> texts;
  for (std::size_t row = 0; at < columns.size() && row < access.desk.engine.size(); ++row) {
    if (const rdf::Term term = access.desk.engine.term(row, at)) texts.emplace_back(term.text);
  }
  return texts;
}

std::vector<std::pair<std::string, rdf::OwnedTerm>> witnesses(
    const Access& access, const RequestSite& ask, std::span<const std::string> variables) {
  std::vector<std::pair<std::string, rdf::OwnedTerm>> terms;
  for (const std::string& name : variables) {
    const std::optional<std::uint32_t> variable = ask.request().variable(name);
    const rdf::Term term = variable ? access.desk.engine.witness(*variable) : rdf::Term();
    if (term) terms.emplace_back(name, term);
  }
  return terms;
}

bool read_reply(const Access& access, const beliefs::Reply& reply, std::string_view address,
                bool needs_rdf, detail::Spot spot) {
  rdf::Store& graph = access.desk.graph;
  graph.clear();
  std::string cause = beliefs::failure_of(reply);
  const std::string& type = reply.body.content_type;
  if (cause.empty() && (needs_rdf || rdf::syntax_of_media_type(type) || rdf::is_json_ld(type))) {
    const Diagnostics problems = beliefs::read_graph(
        reply.body, graph, {.base = address, .blank_seed = access.worker.random_bits()}, "reply");
    if (!problems.ok()) cause = to_string(problems[0]);
  }
  if (const detail::Account account{access.worker, "reply"}) {
    account.say(cause.empty() ? join("the reply has ", graph.size(), " triples") : cause);
  }
  if (cause.empty()) return true;
  access.worker.fault(spot, join("the call to ", quote(address), " failed: ", cause));
  return false;
}

detail::Compiled compile_errand(Requests& requests, Errand errand) {
  const auto* const leaf = requests.compiler.make<RunningErrand>(requests, std::move(errand));
  return requests.finish(detail::StateLayout(1).finish(leaf, detail::impure));
}

}  // namespace wits::ajan
