// The leaf `perceive`: what changed in the scene becomes the agent's belief.

#include "core/text.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/leaves/call_site.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/leaf.hpp"
#include "runtime/why/account.hpp"

namespace wits::beliefs {
namespace {

/// Copies the graphs of the objects that `noticed` lists in order, and drops those of others.
class Look {
 public:
  Look(rdf::Store& beliefs, const rdf::Store& scene) : beliefs_(beliefs), scene_(scene) {}

  void run(std::span<const rdf::TermId> noticed, Arena& arena) {
    beliefs_.erase_all({rdf::no_term, rdf::no_term, rdf::no_term, rdf::id_of(vocabulary::changes)});
    const rdf::QuadIds held = held_ids(rdf::no_term);
    const rdf::Store::Scan first = beliefs_.scan(held);
    const std::span<rdf::TermId> gone = arena.take<rdf::TermId>(first.left);
    std::size_t count = 0;
    for (rdf::Store::Scan at = first; at.left != 0; beliefs_.advance(at)) {
      const rdf::QuadIds ids = beliefs_.ids_at(at);
      if (rdf::Store::matches(ids, held) && !std::ranges::binary_search(noticed, ids[2])) {
        gone[count++] = ids[2];
      }
    }
    for (const rdf::TermId object : gone.first(count)) drop(object);
    for (const rdf::TermId object : noticed) take(object);
  }

  std::size_t changes = 0;

 private:
  [[nodiscard]] rdf::QuadIds held_ids(rdf::TermId object) const {
    return {scene_id_, holds_id_, object, scene_id_};
  }

  void mark(const rdf::Term& how, const rdf::Term& object) {
    beliefs_.insert({vocabulary::changes, how, object, vocabulary::changes});
    ++changes;
  }

  void drop(rdf::TermId object) {
    rdf::TermRoom room;
    mark(vocabulary::removed, beliefs_.term(object, room));
    beliefs_.erase_all({rdf::no_term, rdf::no_term, rdf::no_term, object});
    beliefs_.erase(held_ids(object));
  }

  void take(rdf::TermId object) {
    const bool is_new = !beliefs_.contains(held_ids(object));
    if (!copy_graph(beliefs_, scene_, object) && !is_new) return;
    rdf::TermRoom room;
    const rdf::Term name = scene_.term(object, room);
    if (is_new) beliefs_.insert({vocabulary::scene, vocabulary::holds, name, vocabulary::scene});
    mark(is_new ? vocabulary::added : vocabulary::changed, name);
  }

  rdf::Store& beliefs_;
  const rdf::Store& scene_;
  rdf::TermId scene_id_ = rdf::id_of(vocabulary::scene);
  rdf::TermId holds_id_ = rdf::id_of(vocabulary::holds);
};

class Perceive final : public detail::Behavior {
 public:
  struct Parts {
    std::optional<RequestSite> notice;
    std::optional<RequestSite> update;
    detail::Expr timeout;
    Place scene;
    Place target;
    detail::Spot spot;
  };

  /// Its state is 0, this while it waits for the host's reply, or the Alarm of the step that sees
  /// it.
  static constexpr detail::Alarm fetching = -1;

  Perceive(detail::Compiler& compiler, Parts parts)
      : parts_(std::move(parts)), setup_(Setup::of(compiler)) {
    if (offers_service(compiler.program.source->actions, scene_store)) calls_.emplace(compiler);
  }

  Status tick(detail::Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Access access(detail::worker_of(frame), setup_);
    auto phase = detail::load<detail::Alarm>(state);
    const Status fetched = calls_ ? fetch(access, *calls_, phase) : Status::success;
    detail::store(state, fetched == Status::running ? phase : 0);
    return fetched == Status::success ? success_if(look(access)) : fetched;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    if (calls_) calls_->abandon(detail::worker_of(frame));
    detail::store(state, detail::Alarm{0});
  }

 private:
  Status fetch(const Access& access, const CallSite& calls, detail::Alarm& phase) const {
    detail::Worker& worker = access.worker;
    if (phase == 0) {
      calls.start(worker, {.address = std::string(scene_store),
                           .method = "GET",
                           .timeout = parts_.timeout->number(worker)});
      phase = fetching;
    }
    if (phase == fetching) {
      const std::optional<Reply> reply = calls.finish(worker);
      if (!reply) return Status::running;
      if (!keep(access, *reply)) return Status::failure;
      phase = worker.after_ticks(1);
    }
    if (worker.is_due(phase)) return Status::success;
    worker.wake_at(phase);
    return Status::running;
  }

  [[nodiscard]] bool keep(const Access& access, const Reply& reply) const {
    rdf::Store& changes = access.desk.graph;
    changes.clear();
    std::string cause = failure_of(reply);
    const Diagnostics problems =
        cause.empty() ? read_graph(reply.body, changes, {}, "reply") : Diagnostics();
    if (!problems.ok()) cause = to_string(problems[0]);
    if (cause.empty()) return access.store(parts_.scene, changes, Merge::scene);
    access.worker.fault(parts_.spot, "the scene could not be fetched: " + cause);
    return false;
  }

  /// Leaves the objects on the desk, in order.
  [[nodiscard]] bool list_noticed(const Access& access, const rdf::Store& scene) const {
    Vector<rdf::TermId>& objects = access.desk.ids;
    objects.clear();
    if (!parts_.notice) {
      scene.list_graphs(objects);
    } else if (!parts_.notice->query(access)) {
      return false;
    }
    for (std::size_t row = 0; parts_.notice && row < access.desk.engine.size(); ++row) {
      objects.push_back(access.desk.engine.id(row, 0));
    }
    std::erase_if(objects, [&scene](rdf::TermId object) {
      return object <= rdf::default_graph ||
             !scene.contains(rdf::QuadIds{rdf::no_term, rdf::no_term, rdf::no_term, object});
    });
    std::ranges::sort(objects);
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    return true;
  }

  [[nodiscard]] bool look(const Access& access) const {
    const rdf::Store* const shared = access.read(parts_.scene);
    if (shared == nullptr) access.desk.spare.clear();
    const rdf::Store& scene = shared != nullptr ? *shared : access.desk.spare;
    if (!list_noticed(access, scene)) return false;
    const bool done = access.change(parts_.target, [&](rdf::Store& beliefs) {
      Look once(beliefs, scene);
      once.run(access.desk.ids, access.worker.scratch);
      if (const detail::Account account{access.worker, "scene"}) {
        account.say(
            join("it noticed ", access.desk.ids.size(), " objects and ", once.changes, " changes"));
      }
      return !parts_.update || parts_.update->update(access, beliefs, {});
    });
    access.settle();
    return done;
  }

  Parts parts_;
  const Setup& setup_;
  std::optional<CallSite> calls_;  ///< If the host fetches the scene on demand.
};

detail::Compiled compile_perceive(detail::Compiler& compiler, const detail::Bound& open) {
  LeafArguments given(compiler, open.node);
  const Place scene = given.setup.declare(compiler, std::string(scene_store), Place::Reach::shared);
  const Place target = given.store();
  const auto update = given.request("update", {.forms = {rdf::Form::update}, .from = {target}});
  const auto notice =
      given.request("notice", {.forms = {rdf::Form::select}, .from = given.from(scene)});
  if (!given.finish()) return {};
  if (target.reach == Place::Reach::shared) {
    return compiler.error(given.find("store")->where, "an agent perceives into a store of its own");
  }
  if (notice && notice->request().columns().size() != 1) {
    return compiler.error(given.find("notice")->where, "'notice' selects one variable: the object");
  }
  Perceive::Parts parts{notice, update, compiler.expressions.number(*given.find("timeout")),
                        scene,  target, compiler.spot_of(open.node)};
  return detail::StateLayout(sizeof(detail::Alarm))
      .finish(compiler.make<Perceive>(compiler, std::move(parts)), detail::impure);
}

}  // namespace

const detail::NodeKind& perceive_kind() {
  static const detail::NodeKind kind = leaf_kind("perceive",
                                                 {optional_word("update"),
                                                  optional_word("notice"),
                                                  optional_word("from"),
                                                  optional_word("store"),
                                                  {"timeout", Kind::float64, "10s"}},
                                                 compile_perceive);
  return kind;
}

}  // namespace wits::beliefs
