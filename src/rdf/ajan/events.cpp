// bt:HandleEvent, bt:HandleQueueEvent, bt:EventProducer and bt:GoalProducer.

#include "rdf/ajan/parts.hpp"
#include "rdf/beliefs/host.hpp"
#include "runtime/why/account.hpp"

namespace wits::ajan {
namespace {

/// Gives the status, after telling whoever asks why.
Status because(const Access& access, Status status, std::string_view cause,
               std::string_view event) {
  if (const detail::Account account{access.worker, "event"}) {
    account.say(event.empty() ? std::string(cause) : join(cause, " <", event, ">"));
  }
  return status;
}

struct Handler {
  Status operator()(const Access& access) const {
    detail::Worker& worker = access.worker;
    const Pocket& pocket = queued ? duty->queue : duty->pending;
    worker.reads |= pocket.bit;
    std::string_view waiting = pocket.text(worker);
    if (waiting.empty()) return because(access, Status::failure, "no event is pending", {});
    const Letter letter = take_letter(waiting);
    if (!event.empty() && event != letter.name) {
      return because(access, Status::failure, "the pending event is another,", letter.name);
    }
    worker.mark_impure();
    const bool valid = validate(access, letter);
    if (valid || queued) pocket.keep(worker, std::string(waiting));
    if (queued) duty->change(worker.record, [](Standing& now) { now.took_from_queue = 1; });
    if (!valid) return because(access, Status::failure, "nothing is valid in", letter.name);
    return because(access, success_if(store_graph(access, target, pocket.spot)), "it took",
                   letter.name);
  }

  /// Leaves what is to be stored on the desk.
  [[nodiscard]] bool validate(const Access& access, const Letter& letter) const {
    unpack(letter.graph, filter ? access.desk.spare : access.desk.graph);
    if (filter && !(filter->query(access, {&access.desk.spare}) &&
                    RequestSite::take_triples(access, access.desk.graph))) {
      return false;
    }
    return !access.desk.graph.empty();
  }

  const Duty* duty;
  std::string event;  ///< Empty for any.
  bool queued;
  Query filter;
  std::optional<Place> target;
};

detail::Compiled compile_handler(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const Duty& duty = requests.duty;
  return beliefs::make_leaf(
      compiler, duty.pending.bit | duty.queue.bit | detail::impure,
      Handler{&duty, text_of(bound, "event"), is_set(compiler, bound, "queue"),
              requests.over_graph(bound, "request", Form::construct), requests.target(bound)});
}

detail::Compiled compile_producer(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const Query content = requests.over(bound, "request", "from", {Form::construct, Form::describe});
  return requests.finish(beliefs::make_leaf(
      compiler, detail::impure,
      [content, roster = &requests.roster, event = text_of(bound, "event")](const Access& access) {
        access.desk.graph.clear();
        const bool fired = (!content || gather(access, {&*content, 1})) &&
                           roster->deliver(access.worker, {event, packed(access.desk.graph)});
        access.worker.mark_impure();
        return because(access, success_if(fired), fired ? "it fired" : "it could not fire", event);
      }));
}

class GoalProducer final : public detail::Behavior {
 public:
  struct Wait {
    std::uint32_t duty;  ///< 1 + the position of the behaviour that pursues the goal.
    std::uint32_t ends;  ///< How often that had ended.
  };

  GoalProducer(Requests& requests, const detail::Bound& bound, RequestSite content)
      : roster_(requests.roster),
        own_duty_(requests.duty),
        goal_(text_of(bound, "goal")),
        variables_(items_of(bound, "variables")),
        content_(std::move(content)),
        consumes_(requests.over_graph(bound, "consumes", Form::ask)),
        produces_(requests.over(bound, "produces", "within", {Form::ask})),
        bindings_(Pocket::of_node(requests.compiler, "bindings")) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), content_.setup());
    auto wait = detail::load<Wait>(state);
    if (wait.duty == 0) {
      const Status posed = pose(access, wait);
      if (posed == Status::failure) return posed;
    }
    if (const Duty* const pursuer = pursuer_of(wait);
        pursuer != nullptr && pursuer->standing(frame.record).ends == wait.ends) {
      detail::store(state, wait);
      return Status::running;
    }
    const bool reached = is_reached(access, wait);
    bindings_.keep(access.worker, "");
    detail::store(state, Wait{});
    return because(access, success_if(reached), reached ? "it reached" : "it did not reach", goal_);
  }

  /// As in AJAN, the behaviour goes on; but another may give it a goal.
  void halt(detail::Frame& frame, std::byte* state) const override {
    const auto wait = detail::load<Wait>(state);
    if (const Duty* const pursuer = pursuer_of(wait)) {
      pursuer->change(frame.record, [&wait](Standing& now) {
        if (now.ends == wait.ends) now.serves_goal = 0;
      });
    }
    bindings_.keep(detail::worker_of(frame), "");
    detail::store(state, Wait{});
  }

 private:
  [[nodiscard]] const Duty* pursuer_of(const Wait& wait) const {
    return wait.duty - 1 < roster_.duties.size() ? &roster_.duties[wait.duty - 1] : nullptr;
  }

  /// Leaves `wait` empty if the behaviour is busy with another goal.
  Status pose(const Access& access, Wait& wait) const {
    detail::Worker& worker = access.worker;
    const auto pursuer = std::ranges::find_if(
        roster_.duties, [this](const Duty& duty) { return duty.hears(goal_); });
    if (pursuer == roster_.duties.end()) {
      worker.fault(bindings_.spot, "no behaviour of this agent is triggered by the goal",
                   "make it the ajan:trigger of one");
      return Status::failure;
    }
    if (!gather(access, {&content_, 1}) || access.desk.graph.empty()) {
      return because(access, Status::failure, "there is no content for", goal_);
    }
    if (consumes_ &&
        !(consumes_->query(access, {&access.desk.graph}) && access.desk.engine.truth())) {
      return because(access, Status::failure, "the content does not satisfy", goal_);
    }
    keep_bindings(access);
    const Standing standing = pursuer->standing(worker.record);
    if (standing.serves_goal != 0 || &*pursuer == &own_duty_) return Status::success;
    if (!roster_.deliver(worker, {goal_, packed(access.desk.graph)})) return Status::failure;
    pursuer->change(worker.record, [](Standing& now) { now.serves_goal = 1; });
    wait = {static_cast<std::uint32_t>(pursuer - roster_.duties.begin()) + 1, standing.ends};
    return because(access, Status::success, "it waits for", goal_);
  }

  /// Each is kept as a triple whose predicate is the variable's name.
  void keep_bindings(const Access& access) const {
    access.desk.spare.clear();
    if (consumes_) {
      for (const auto& [name, term] : witnesses(access, *consumes_, variables_)) {
        access.desk.spare.insert({beliefs::vocabulary::self, rdf::iri(name), term, {}});
      }
    }
    bindings_.keep(access.worker, packed(access.desk.spare));
  }

  [[nodiscard]] bool is_reached(const Access& access, const Wait& wait) const {
    if (!produces_) {
      const Duty* const pursuer = pursuer_of(wait);
      return pursuer != nullptr &&
             pursuer->standing(access.worker.record).state == State::succeeded;
    }
    unpack(bindings_.text(access.worker), access.desk.spare);
    beliefs::Terms terms;
    access.desk.spare.for_each({}, [&terms](const rdf::Quad& quad) {
      terms.emplace_back(quad.predicate.text, quad.object);
    });
    const std::vector<rdf::Binding> bound = beliefs::bindings_for(produces_->request(), terms);
    return produces_->query(access, {.bindings = bound}) && access.desk.engine.truth();
  }

  const Roster& roster_;
  const Duty& own_duty_;
  std::string goal_;
  std::vector<std::string> variables_;
  RequestSite content_;
  Query consumes_;
  Query produces_;
  Pocket bindings_;
};

detail::Compiled compile_goal(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const Query content = requests.over(bound, "request", "from", {Form::construct, Form::describe});
  if (!content) return {};
  const auto* const leaf = compiler.make<GoalProducer>(requests, bound, *content);
  return requests.finish(
      detail::StateLayout(sizeof(GoalProducer::Wait)).finish(leaf, detail::impure));
}

}  // namespace

Kinds event_kinds() {
  static const detail::NodeKind kinds[] = {
      {"ajan_handle",
       0,
       0,
       {optional_word("event"),
        optional_word("request"),
        base("to"),
        {"queue", Kind::boolean, "false"}},
       compile_handler},
      {"ajan_fire",
       0,
       0,
       {word("event"), optional_word("request"), base("from")},
       compile_producer},
      {"ajan_goal",
       0,
       0,
       {word("goal"), word("request"), base("from"), optional_word("variables"),
        optional_word("consumes"), optional_word("produces"), base("within")},
       compile_goal},
  };
  return kinds;
}

}  // namespace wits::ajan
