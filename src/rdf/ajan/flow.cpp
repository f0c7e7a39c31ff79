// bt:Executor, bt:LoadBehavior, bt:Repeater, and the bt:Parallel that restarts its children.

#include <charconv>

#include "rdf/ajan/parts.hpp"

namespace wits::ajan {
namespace {

using Numbers = std::vector<std::int32_t>;

/// A bt:IntValue.
class IntValue {
 public:
  IntValue(Requests& requests, const detail::Bound& bound)
      : select_(requests.over(bound, "request", "from", {Form::select})),
        fallback_(items_of(bound, "values")),
        spot_(requests.compiler.spot_of(bound.node)) {
    if (fallback_.empty()) fallback_.emplace_back("0");
  }

  /// Empty after a fault.
  Numbers operator()(const Access& access) const {
    if (select_ && !select_->query(access)) return {};
    const std::vector<std::string> found =
        select_ ? column(access, *select_, "intValue") : std::vector<std::string>();
    Numbers numbers;
    for (const std::string& written : found.empty() ? fallback_ : found) {
      std::string_view text = trim(written);
      if (text.starts_with('+')) text.remove_prefix(1);
      const char* const end = text.data() + text.size();
      const auto [stop, error] = std::from_chars(text.data(), end, numbers.emplace_back());
      if (error == std::errc() && stop == end) continue;
      access.worker.fault(spot_, quote(written) + " is no whole number");
      return {};
    }
    return numbers;
  }

 private:
  Query select_;
  std::vector<std::string> fallback_;
  detail::Spot spot_;
};

/// Runs the children that it picks at its start, in turn, for as long as they give `again`.
class Picker final : public detail::Behavior {
 public:
  using Pick = std::function<Numbers(const Access&)>;
  struct Turn {
    std::uint32_t child;  ///< 1 + the one that runs.
    std::uint32_t position;
  };

  Picker(Requests& requests, std::vector<detail::Child> children, Pick pick, Status again)
      : setup_(requests.setup),
        children_(std::move(children)),
        pick_(std::move(pick)),
        again_(again),
        picks_(Pocket::of_node(requests.compiler, "picks")) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    detail::Worker& worker = detail::worker_of(frame);
    frame.mark_impure();
    auto turn = detail::load<Turn>(state);
    if (turn.child == 0) {
      const Numbers picks = pick_(Access(worker, setup_));
      picks_.keep(worker, {reinterpret_cast<const char*>(picks.data()), 4 * picks.size()});
    }
    Status status = Status::failure;
    for (; turn.position < picks_.text(worker).size() / 4; ++turn.position) {
      const std::byte* const picks = std::as_bytes(std::span(picks_.text(worker))).data();
      const auto child = detail::load<std::uint32_t>(picks + std::size_t{4} * turn.position);
      if (child >= children_.size()) {
        worker.fault(picks_.spot, join("there is no child ", static_cast<std::int32_t>(child)),
                     "children count from 0");
        status = Status::failure;
        break;
      }
      turn.child = child + 1;
      const Arena::Loan for_this_turn(worker.scratch);
      status = children_[child].tick(frame, state);
      if (status != again_) break;
    }
    if (status != Status::running) picks_.keep(worker, "");
    detail::store(state, status == Status::running ? turn : Turn{});
    return status;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    const std::uint32_t child = detail::load<Turn>(state).child - 1;
    if (child < children_.size()) children_[child].halt(frame, state);
    picks_.keep(detail::worker_of(frame), "");
    detail::store(state, Turn{});
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    const std::uint32_t child = detail::load<Turn>(state).child;
    if (child != 0) parts.push_back(child - 1);
    return child <= children_.size();
  }

 private:
  const beliefs::Setup& setup_;
  std::vector<detail::Child> children_;
  Pick pick_;
  Status again_;
  Pocket picks_;
};

detail::Compiled compile_picker(Requests& requests, const Node& node, Picker::Pick pick,
                                Status again) {
  detail::StateLayout layout(sizeof(Picker::Turn));
  std::vector<detail::Child> children = layout.overlay(requests.compiler.compile_children(node));
  return requests.finish(layout.finish(
      requests.compiler.make<Picker>(requests, std::move(children), std::move(pick), again),
      detail::impure));
}

detail::Compiled compile_executor(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  return compile_picker(requests, bound.node, IntValue(requests, bound),
                        is_set(compiler, bound, "sequence") ? Status::success : Status::failure);
}

/// Its children are the trees that it may load, whose IRIs `trees` lists.
detail::Compiled compile_loader(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const Query select = requests.over(bound, "request", "from", {Form::select});
  if (!select) return {};
  const auto pick =
      [site = *select, trees = items_of(bound, "trees"), resets = is_set(compiler, bound, "reset"),
       loaded = Pocket::of_node(compiler, "loaded")](const Access& access) -> Numbers {
    std::string iri(loaded.text(access.worker));
    if (iri.empty()) {
      if (!site.query(access)) return {};
      const std::vector<std::string> found = column(access, site, "behaviorURI");
      if (found.empty()) return {};
      iri = found.front();
    }
    const auto tree = std::ranges::find(trees, iri);
    if (tree == trees.end()) {
      access.worker.fault(site.spot(), join("there is no tree ", quote(iri), " to load"),
                          "it must be in the template's files, and load none itself");
      return {};
    }
    if (!resets) loaded.keep(access.worker, iri);
    return {static_cast<std::int32_t>(tree - trees.begin())};
  };
  return compile_picker(requests, bound.node, pick, Status::success);
}

/// Its state is how many runs are left, the present one included; below 0, there is no end.
class Repeater final : public detail::Behavior {
 public:
  Repeater(const beliefs::Setup& setup, detail::Child child, IntValue times, detail::Spot spot)
      : setup_(setup), child_(child), times_(std::move(times)), spot_(spot) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    detail::Worker& worker = detail::worker_of(frame);
    frame.mark_impure();
    auto left = detail::load<std::int32_t>(state);
    detail::store(state, std::int32_t{0});
    if (left == 0) {
      const Numbers times = times_(Access(worker, setup_));
      if (times.empty()) return Status::failure;
      left = times.front();
    }
    for (; left != 0; left -= left > 0 ? 1 : 0) {
      const Arena::Loan for_this_turn(worker.scratch);
      if (child_.tick(frame, state) == Status::running) {
        detail::store(state, left);
        return Status::running;
      }
      if (!worker.take_turn(spot_)) return Status::failure;
    }
    return Status::success;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    child_.halt(frame, state);
    detail::store(state, std::int32_t{0});
  }

 private:
  const beliefs::Setup& setup_;
  detail::Child child_;
  IntValue times_;
  detail::Spot spot_;
};

detail::Compiled compile_repeater(detail::Compiler& compiler, const detail::Bound& bound) {
  Requests requests(compiler);
  const IntValue times(requests, bound);
  detail::StateLayout layout(sizeof(std::int32_t));
  const detail::Child child = layout.overlay(compiler.compile(bound.node.children.front()));
  return requests.finish(layout.finish(
      compiler.make<Repeater>(requests.setup, child, times, compiler.spot_of(bound.node)),
      detail::impure));
}

/// AJAN restarts finished children at each step of the tree. Here a child that only tested is kept
/// true, and one that acted starts again when an event comes or a running sibling moves on.
/// Its state is a Mark for each child, then the behaviour's count of events.
class Restarting final : public detail::Behavior {
 public:
  Restarting(const Duty& duty, std::vector<detail::Child> children,
             std::vector<std::uint32_t> sizes, Status decisive)
      : duty_(duty),
        children_(std::move(children)),
        sizes_(std::move(sizes)),
        decisive_(decisive) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    const Status status = tick_children(frame, state);
    if (status != Status::running) halt(frame, state);
    return status;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    for (std::size_t i = 0; i < children_.size(); ++i) {
      if (std::exchange(state[i], idle) == runs) children_[i].halt(frame, state);
    }
    detail::store(state + children_.size(), std::uint32_t{0});
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    for (std::uint32_t i = 0; i < children_.size(); ++i) {
      if (state[i] == runs) parts.push_back(i);
    }
    return true;
  }

 private:
  static constexpr std::byte idle{0};
  static constexpr std::byte runs{1};
  static constexpr std::byte acted{2};
  static constexpr std::byte just_acted{3};

  [[nodiscard]] std::uint64_t digest(std::size_t i, const std::byte* state) const {
    const auto* const bytes = reinterpret_cast<const char*>(state + children_[i].offset);
    return Symbol(std::string_view(bytes, sizes_[i])).id;
  }

  /// Gives whether the child decides the whole.
  bool tick_child(detail::Frame& frame, std::byte* state, std::size_t i) const {
    const std::uint32_t outer = std::exchange(frame.reads, 0);
    const Status status = children_[i].tick(frame, state);
    const bool only_tested = state[i] != runs && (frame.reads & detail::impure) == 0;
    if (status != Status::running && only_tested) frame.watch |= frame.reads;
    state[i] = status == Status::running ? runs : only_tested ? idle : just_acted;
    frame.reads |= outer;
    return status == decisive_;
  }

  Status tick_children(detail::Frame& frame, std::byte* state) const {
    std::byte* const end = state + children_.size();
    const bool has_event = detail::exchange(end, duty_.standing(frame.record).events);
    bool moved_on = false;
    for (std::size_t i = 0; i < children_.size(); ++i) {
      if (state[i] == acted && !has_event) continue;
      const bool ran = state[i] == runs;
      const std::uint64_t before = digest(i, state);
      if (tick_child(frame, state, i)) return decisive_;
      moved_on = moved_on || (ran && digest(i, state) != before);
    }
    if (std::find(state, end, runs) == end) return success_if(decisive_ == Status::failure);
    for (std::size_t i = 0; moved_on && i < children_.size(); ++i) {
      if (state[i] == acted && tick_child(frame, state, i)) return decisive_;
    }
    std::replace(state, end, just_acted, acted);
    return Status::running;
  }

  const Duty& duty_;
  std::vector<detail::Child> children_;
  std::vector<std::uint32_t> sizes_;
  Status decisive_;
};

detail::Compiled compile_restarting(detail::Compiler& compiler, const detail::Bound& bound) {
  const Requests requests(compiler);
  const std::vector<detail::Compiled> compiled = compiler.compile_children(bound.node);
  std::vector<std::uint32_t> sizes(compiled.size());
  std::ranges::transform(compiled, sizes.begin(), &detail::Compiled::size);
  detail::StateLayout layout(static_cast<std::uint32_t>(compiled.size() + sizeof(std::uint32_t)));
  std::vector<detail::Child> children = layout.append(compiled);
  const Status decisive = success_if(is_set(compiler, bound, "priority"));
  return layout.finish(
      compiler.make<Restarting>(requests.duty, std::move(children), std::move(sizes), decisive));
}

}  // namespace

Kinds flow_kinds() {
  static const detail::NodeKind kinds[] = {
      {"ajan_executor",
       1,
       detail::many_children,
       {optional_word("request"),
        base("from"),
        optional_word("values"),
        {"sequence", Kind::boolean, "false"}},
       compile_executor},
      {"ajan_load",
       0,
       detail::many_children,
       {word("request"), base("from"), optional_word("trees"), {"reset", Kind::boolean, "false"}},
       compile_loader},
      {"ajan_repeater",
       1,
       1,
       {optional_word("request"), base("from"), optional_word("values")},
       compile_repeater},
      {"ajan_parallel",
       1,
       detail::many_children,
       {{"priority", Kind::boolean, "false"}},
       compile_restarting},
  };
  return kinds;
}

}  // namespace wits::ajan
