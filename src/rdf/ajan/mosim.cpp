// bt:Action with an MMU instruction, and the bt-mosim leaves.

#include "rdf/ajan/parts.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/leaves/motion_site.hpp"
#include "runtime/why/account.hpp"

namespace wits::ajan {
namespace {

constexpr std::string_view mosim_service = "mosim";

/// Writes about one blank node.
class Remark {
 public:
  Remark(rdf::Store& into, std::uint64_t bits)
      : into_(into), subject_(rdf::fresh_blank(bits, room_)) {}

  void is_a(const rdf::Term& type) {
    into_.insert({subject_, beliefs::vocabulary::type, type, {}});
  }
  void has(std::string_view property, std::string_view text, std::string_view datatype = {}) {
    if (text.empty()) return;
    into_.insert({subject_, mosim_term(property), rdf::literal(text, datatype), {}});
  }

 private:
  rdf::Store& into_;
  rdf::TermRoom room_{};
  rdf::Term subject_;
};

std::string time_stamp(const detail::Frame& frame) { return join(frame.now / 1'000'000); }

/// Its own state is the bits of the instruction's blank node in the beliefs, which are never 0.
class MmuInstruction final : public detail::Behavior {
 public:
  MmuInstruction(Requests& requests, const detail::Bound& bound, detail::StateLayout& layout)
      : roster_(requests.roster),
        setup_(requests.setup),
        iri_(text_of(bound, "iri")),
        is_awaited_(is_set(requests.compiler, bound, "awaited")),
        target_(requests.target(bound).value_or(setup_.own())),
        motion_(requests.compiler, {}, layout) {
    requests.each_part(bound.node, {"ajan_input"}, [&](const detail::Bound& part) {
      if (Query input = requests.over(part, "request", "from", {Form::construct})) {
        inputs_.push_back(*input);
      }
    });
  }

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), setup_);
    auto remark = detail::load<std::uint64_t>(state);
    if (remark == 0) {
      remark = access.worker.random_bits() | 1;
      if (!begin(access, remark)) return Status::failure;
    }
    const Status status = motion_.tick(access, state);
    detail::store(state, status == Status::running ? remark : 0);
    if (status == Status::running && !is_awaited_) roster_.note_blocking(access.worker);
    if (status == Status::running) return status;
    motion_.forget(access.worker);
    return conclude(access, remark, status);
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    motion_.halt(detail::worker_of(frame), state);
    detail::store(state, std::uint64_t{0});
  }

 private:
  [[nodiscard]] bool begin(const Access& access, std::uint64_t bits) const {
    rdf::Store& input = access.desk.graph;
    if (!gather(access, inputs_)) return false;
    if (!is_awaited_) input.insert(not_awaited);
    const beliefs::MotionView motion = beliefs::motion_in(access, input);
    if (motion.type.empty()) {
      if (const detail::Account account{access.worker, "action"}) {
        account.say("the input names no mosim:mmu");
      }
      return false;
    }
    if (!motion_.start(access, motion)) return false;
    rdf::TermRoom room;
    const rdf::Term name =
        beliefs::object_in(input, rdf::no_term, rdf::id_of(mosim_term("actionName")), room);
    access.change(is_awaited_ ? setup_.own() : target_, [&](rdf::Store& beliefs) {
      Remark remark(beliefs, bits);
      remark.is_a(mosim_term("Instruction"));
      remark.has("mmu", motion.type);
      remark.has("actionName", name.text);
      remark.has("instructionID", motion_.id(access.worker));
      remark.has("actionID", beliefs::uuid_text(bits, access.worker.scratch));
      remark.has("actionURL", iri_);
      remark.has("timestamp", time_stamp(access.worker));
      return true;
    });
    access.settle();
    return true;
  }

  /// A fault that the co-simulator reports is only recorded, as in AJAN.
  [[nodiscard]] Status conclude(const Access& access, std::uint64_t bits, Status status) const {
    rdf::Store& result = access.desk.graph;
    const rdf::OwnedTerm fault = actn_term("FAULT");
    const bool reported = result.erase_all({rdf::no_term, rdf::id_of(beliefs::vocabulary::type),
                                            rdf::id_of(fault), rdf::no_term}) != 0;
    const bool faulted = reported || status == Status::failure;
    if (is_awaited_) Remark(result, bits).is_a(faulted ? fault : actn_term("SUCCESS"));
    const bool stored = access.store(target_, result, beliefs::Merge::replace);
    access.settle();
    return success_if(stored && (reported || !faulted));
  }

  const Roster& roster_;
  const beliefs::Setup& setup_;
  std::vector<RequestSite> inputs_;
  std::string iri_;
  bool is_awaited_;
  Place target_;
  beliefs::MotionSite motion_;
};

detail::Compiled compile_mmu(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  detail::StateLayout layout(sizeof(std::uint64_t));
  const auto* const leaf = compiler.make<MmuInstruction>(requests, bound, layout);
  return requests.finish(layout.finish(leaf, detail::impure));
}

/// How a variable of an input becomes an argument of the call.
struct Passing {
  enum class Rows : std::uint8_t { first, first_if_any, all };

  std::string_view input;
  std::string_view variable;
  std::string_view argument;
  Rows rows = Rows::first;
};

constexpr std::array passings{
    Passing{"host", "host", "host"},
    Passing{"host", "port", "port"},
    Passing{"host", "avatarId", "avatarId", Passing::Rows::first_if_any},
    Passing{"callback", "port", "callback"},
    Passing{"eventType", "eventType", "eventType"},
    Passing{"id", "id", "id", Passing::Rows::all},
    Passing{"avatar", "uri", "uri"},
    Passing{"avatar", "avatarID", "avatarId"},
    Passing{"object", "object", "object", Passing::Rows::all},
    Passing{"target", "object", "target"},
};

struct MosimCall {
  struct Input {
    std::string role;
    RequestSite request;
  };

  [[nodiscard]] std::optional<beliefs::Call> begin(const Access& access, std::string& note) const {
    beliefs::Call call{.address = std::string(mosim_service), .method = name};
    if (!event_type.empty()) call.headers.emplace_back("eventType", event_type);
    for (const Input& input : inputs) {
      if (!input.request.query(access)) return std::nullopt;
      const bool selects = input.request.request().form() == Form::select;
      if (selects ? pass_rows(access, input, call) : pass_place(access, input, call)) continue;
      if (const detail::Account account{access.worker, "call"}) {
        account.say(join("the query for the ", input.role, " found nothing"));
      }
      return std::nullopt;
    }
    access.desk.graph.clear();
    remark_on(access, call, access.desk.graph);
    note = packed(access.desk.graph);
    return call;
  }

  static bool pass_rows(const Access& access, const Input& input, beliefs::Call& call) {
    for (const Passing& passing : passings) {
      if (passing.input != input.role) continue;
      std::vector<std::string> texts = column(access, input.request, passing.variable);
      if (texts.empty() && passing.rows == Passing::Rows::first) return false;
      if (passing.rows != Passing::Rows::all && !texts.empty()) texts.resize(1);
      for (const std::string& text : texts) call.headers.emplace_back(passing.argument, text);
    }
    return true;
  }

  /// An end of a path, which a CONSTRUCT describes.
  static bool pass_place(const Access& access, const Input& input, beliefs::Call& call) {
    rdf::Store& graph = access.desk.graph;
    RequestSite::take_triples(access, graph);
    rdf::TermRoom room;
    const rdf::Term object =
        beliefs::object_in(graph, rdf::no_term, rdf::id_of(mosim_term("object")), room);
    if (!object) return false;
    call.headers.emplace_back(input.role, object.text);
    graph.for_each({rdf::no_term, rdf::no_term, rdf::id_of(mosim_term("MWalkPoint")), rdf::no_term},
                   [&call](const rdf::Quad& quad) {
                     const bool blank = quad.subject.kind == rdf::TermKind::blank;
                     call.headers.emplace_back("uri", join(blank ? "_:" : "", quad.subject.text));
                   });
    return true;
  }

  /// What AJAN believes once the call has succeeded.
  void remark_on(const Access& access, const beliefs::Call& call, rdf::Store& into) const {
    constexpr std::string_view xsd_int = "http://www.w3.org/2001/XMLSchema#int";
    std::map<std::string_view, std::string> given;
    for (const auto& [argument, text] : call.headers) {
      given[argument] += join(given[argument].empty() ? "" : ",", text);
    }
    if (name.ends_with("egisterListener")) {
      const Symbol listener(
          join(given["host"], " ", given["port"], " ", given["eventType"], " ", given["callback"]));
      Remark remark(into, listener.id);
      remark.is_a(mosim_term("CoSimulator"));
      remark.has("host", given["host"]);
      remark.has("port", given["port"], xsd_int);
      remark.has("eventType", given["eventType"]);
      remark.has("callback", given["callback"], xsd_int);
    } else if (name == "AbortInstruction") {
      Remark remark(into, access.worker.random_bits());
      remark.is_a(mosim_term("Instruction"));
      remark.is_a(mosim_term("AbortInstruction"));
      remark.has("instructionIDs", given["id"]);
      remark.has("timestamp", time_stamp(access.worker));
    } else if (name == "PathAvailable" && given["uri"].starts_with("_:")) {
      into.insert({rdf::blank(std::string_view(given["uri"]).substr(2)),
                   beliefs::vocabulary::type,
                   mosim_term("MWalkPoint"),
                   {}});
    }
  }

  [[nodiscard]] bool conclude(const Access& access, const beliefs::Reply& reply,
                              std::string_view note) const {
    if (!read_reply(access, reply, join(mosim_service, " ", name), true, spot)) return false;
    rdf::Store& remarks = access.desk.spare;
    unpack(note, remarks);
    if (name == "UnregisterListener" && target) {
      return access.change(*target, [&remarks](rdf::Store& beliefs) {
        remarks.for_each({}, [&beliefs](const rdf::Quad& quad) { beliefs.erase(quad); });
        return true;
      });
    }
    if (name == "PathAvailable") move_length(access.desk.graph, remarks);
    access.desk.graph.insert_all(remarks);
    return store_graph(access, target, spot);
  }

  /// No reply can name a blank walk point, so its length is put where it belongs.
  static void move_length(rdf::Store& reply, const rdf::Store& points) {
    const rdf::OwnedTerm property = mosim_term("pathLength");
    rdf::TermRoom room;
    const rdf::OwnedTerm length =
        beliefs::object_in(reply, rdf::no_term, rdf::id_of(property), room);
    points.for_each({}, [&](const rdf::Quad& point) {
      reply.clear();
      reply.insert({point.subject, property, length, {}});
    });
  }

  std::string name;
  std::string event_type;
  std::vector<Input> inputs;
  std::optional<Place> target;
  detail::Spot spot;
};

detail::Compiled compile_mosim_call(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const auto call = std::make_shared<MosimCall>(MosimCall{text_of(bound, "operation"),
                                                          text_of(bound, "event_type"),
                                                          {},
                                                          requests.target(bound),
                                                          compiler.spot_of(bound.node)});
  requests.each_part(bound.node, {"ajan_input"}, [&](const detail::Bound& part) {
    const std::string role = text_of(part, "as");
    const Form form = role == "from" || role == "to" ? Form::construct : Form::select;
    if (Query input = requests.over(part, "request", "from", {form})) {
      call->inputs.push_back({role, *input});
    }
  });
  return compile_errand(requests, {std::bind_front(&MosimCall::begin, call),
                                   std::bind_front(&MosimCall::conclude, call)});
}

}  // namespace

Kinds mosim_kinds() {
  static const detail::NodeKind kinds[] = {
      {"ajan_motion",
       0,
       detail::many_children,
       {optional_word("iri"), base("to"), {"awaited", Kind::boolean, "true"}},
       compile_mmu},
      {"ajan_mosim",
       0,
       detail::many_children,
       {word("operation"), base("to"), optional_word("event_type")},
       compile_mosim_call},
  };
  return kinds;
}

}  // namespace wits::ajan
