#include "rdf/leaves/fetching.hpp"

#include "core/text.hpp"
#include "rdf/leaves/call_site.hpp"

namespace wits::beliefs {
namespace {

constexpr std::uint8_t most_fetches = 16;

Call service_call(std::string_view endpoint, std::string_view query) {
  return {.address = std::string(endpoint),
          .headers = {{"Accept", "text/tab-separated-values"}},
          .body = {std::string(query), "application/sparql-query"}};
}

Call load_call(std::string_view address) {
  return {.address = std::string(address),
          .method = "GET",
          .headers = {{"Accept", "text/turtle, application/n-triples"}},
          .body = {"", ""}};
}

std::uint64_t digest_of(const Call& call) {
  return random_bits(Symbol(call.address).id, Symbol(call.body.text).id);
}

/// The replies lie end to end, each after the digest of its call.
std::optional<Reply> find_reply(std::string_view replies, const Call& call) {
  for (detail::ArchiveReader in(replies); !in.at_end();) {
    const bool wanted = in.number() == digest_of(call);
    const auto status = static_cast<int>(in.below(1000));
    const std::string_view text = in.text();
    const std::string_view content_type = in.text();
    if (wanted && in.ok()) return Reply{status, {std::string(text), std::string(content_type)}};
  }
  return std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

Diagnostics fetch_failure(const Call& call, std::string_view cause) {
  Diagnostics problems;
  problems.error({}, join("the call to ", quote(call.address), " failed: ", cause));
  return problems;
}

/// SPARQL's results as tab-separated values. Each cell is a term of Turtle, so they are read as the
/// objects of one document, in which blank nodes keep their identity.
Result<rdf::Solutions> solutions_in(const Call& call, std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.ends_with('\n')) text.remove_suffix(1);
  const std::vector<std::string_view> lines = split(text, '\n');
  rdf::Solutions solutions;
  for (const std::string_view name : split(lines.front(), '\t')) {
    if (name.starts_with('?')) {
      solutions.columns.emplace_back(name.substr(1));
    } else if (!name.empty()) {
      return fetch_failure(call, "the reply is no table of tab-separated values");
    }
  }
  std::string turtle;
  std::vector<std::pair<std::size_t, std::size_t>> cells;
  std::size_t start = std::min(text.find('\n'), text.size());
  for (std::size_t row = 0; row + 1 < lines.size(); ++row) {
    // The line as it stands: trimming would drop empty cells at its start.
    const std::size_t end = std::min(text.find('\n', start + 1), text.size());
    const auto terms = split(text.substr(start + 1, end - start - 1), '\t');
    for (std::size_t column = 0; column < std::min(terms.size(), solutions.columns.size());
         ++column) {
      if (terms[column].empty()) continue;
      turtle += join("<a:> <a:> ", terms[column], " .\n");
      cells.emplace_back(row, column);
    }
    start = end;
  }
  const Result<rdf::Document> read = rdf::read_document(turtle, {.blank_seed = digest_of(call)});
  constexpr std::size_t most_cells = 1'000'000;
  if ((lines.size() - 1) * std::max<std::size_t>(solutions.columns.size(), 1) > most_cells) {
    return fetch_failure(call, join("the reply has more than ", most_cells, " cells"));
  }
  if (!read || read->statements.size() != cells.size()) {
    return fetch_failure(call, "a cell of the reply is no term");
  }
  solutions.rows.assign(lines.size() - 1, std::vector<rdf::OwnedTerm>(solutions.columns.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    solutions.rows[cells[i].first][cells[i].second] = read->statements[i].object;
  }
  return solutions;
}

/// `missing`, unless it is null, gets the first call that has no reply yet.
rdf::Remote answering_from(std::string_view replies, std::optional<Call>* missing) {
  return remote_through([replies, missing](const Call& call) {
    // Data may name an endpoint, so the host's named services are out of reach.
    if (!is_address(call.address)) return Reply{0, {"that is no URL"}};
    const std::optional<Reply> reply = find_reply(replies, call);
    if (!reply && missing != nullptr && !*missing) *missing = call;
    return reply.value_or(
        Reply{0, {join("a request makes at most ", int{most_fetches}, " calls")}});
  });
}

class Fetching final : public detail::Behavior {
 public:
  struct State {
    std::uint8_t fetches;
    std::uint8_t waits;
    std::uint8_t leaf_runs;
  };

  Fetching(detail::Compiler& compiler, RequestSite request, const Place& target, detail::Child leaf)
      : request_(std::move(request)), target_(target), leaf_(leaf), calls_(compiler, "fetch") {}

  Status tick(detail::Frame& frame, std::byte* bytes) const override {
    detail::Worker& worker = detail::worker_of(frame);
    auto state = detail::load<State>(bytes);
    const bool ready = state.leaf_runs != 0 || fetch(worker, state);
    const Status status = ready ? leaf_.tick(frame, bytes) : Status::running;
    state.leaf_runs = ready ? 1 : 0;
    detail::store(bytes, state);
    if (status != Status::running) forget(worker, bytes);
    return status;
  }

  void halt(detail::Frame& frame, std::byte* bytes) const override {
    if (detail::load<State>(bytes).leaf_runs != 0) leaf_.halt(frame, bytes);
    calls_.abandon(detail::worker_of(frame));
    forget(detail::worker_of(frame), bytes);
  }

  bool list_running(const std::byte* /*record*/, const std::byte* bytes,
                    std::vector<std::uint32_t>& parts) const override {
    if (detail::load<State>(bytes).leaf_runs != 0) parts.push_back(0);
    return true;
  }

 private:
  [[nodiscard]] std::string_view replies(const detail::Worker& worker) const {
    return worker.read(worker.program->slots[request_.replies()]).text();
  }

  void forget(detail::Worker& worker, std::byte* bytes) const {
    write_key(worker, request_.replies(), "", request_.spot());
    detail::store(bytes, State{});
  }

  /// Gives whether all replies are at hand.
  bool fetch(detail::Worker& worker, State& state) const {
    while (state.waits == 0 || keep_reply(worker)) {
      state.waits = 0;
      if (state.fetches >= most_fetches) return true;
      std::optional<Call> missing;
      request_.rehearse(Access(worker, request_.setup()), target_,
                        answering_from(replies(worker), &missing));
      if (!missing) return true;
      calls_.start(worker, *missing);
      detail::ArchiveWriter out;
      out.raw(std::as_bytes(std::span(replies(worker))));
      out.number(digest_of(*missing));
      write_key(worker, request_.replies(), out.written(), request_.spot());
      ++state.fetches;
      state.waits = 1;
    }
    return false;
  }

  bool keep_reply(detail::Worker& worker) const {
    const std::optional<Reply> reply = calls_.finish(worker);
    if (!reply) return false;
    detail::ArchiveWriter out;
    out.raw(std::as_bytes(std::span(replies(worker))));
    out.number(static_cast<std::uint64_t>(reply->status));
    out.text(reply->body.text);
    out.text(reply->body.content_type);
    write_key(worker, request_.replies(), out.written(), request_.spot());
    return true;
  }

  RequestSite request_;
  Place target_;
  detail::Child leaf_;
  CallSite calls_;
};

}  // namespace

detail::Compiled with_fetching(detail::Compiler& compiler, const RequestSite& request,
                               const Place& target, const detail::Compiled& leaf) {
  if (request.replies() == detail::no_key) return leaf;
  detail::StateLayout layout(sizeof(Fetching::State));
  const detail::Child child = layout.append(leaf);
  return layout.finish(compiler.make<Fetching>(compiler, request, target, child));
}

rdf::Remote remote_through(const std::function<Reply(const Call&)>& reply_to) {
  const auto select = [reply_to](std::string_view endpoint,
                                 std::string_view query) -> Result<rdf::Solutions> {
    const Call call = service_call(endpoint, query);
    const Reply reply = reply_to(call);
    const std::string cause = failure_of(reply);
    if (!cause.empty()) return fetch_failure(call, cause);
    return solutions_in(call, reply.body.text);
  };
  const auto load = [reply_to](std::string_view address, rdf::Store& into) {
    const Call call = load_call(address);
    const Reply reply = reply_to(call);
    const std::string cause = failure_of(reply);
    if (!cause.empty()) return fetch_failure(call, cause);
    return read_graph(reply.body, into, {.base = address}, call.address);
  };
  return {select, load};
}

rdf::Remote fetched_replies(detail::Worker& worker, std::uint32_t key) {
  return answering_from(worker.read(worker.program->slots[key]).text(), nullptr);
}

}  // namespace wits::beliefs
