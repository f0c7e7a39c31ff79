#include <nlohmann/json.hpp>

#include "scene_backdrop.hpp"
#include "server/studio/core/site.hpp"
#include "shows.hpp"

namespace wits::studio {
namespace {

constexpr std::array refusal_names{"accepted",    "unknown_command", "bad_argument",
                                   "not_allowed", "cannot_afford",   "place_taken",
                                   "at_limit",    "scene_over",      "fault"};

float within_float(const Json& number) {
  constexpr double most = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(number.get<double>(), -most, most));
}

/// What fits no parameter becomes a text, which the stage then refuses in its own words.
OwnedValue argument_from(const Json& given, const Runtime& runtime, bool wants_agent) {
  if (given.is_boolean()) return Value(given.get<bool>());
  if (given.is_number_unsigned() && wants_agent && given.get<std::uint64_t>() <= UINT32_MAX)
    return Value(agent_with(runtime, given.get<std::uint32_t>()));
  if (given.is_number()) return Value(given.get<double>());
  if (given.is_array() && given.size() == 2 && given[0].is_number() && given[1].is_number())
    return Value(Vec3{within_float(given[0]), 0, within_float(given[1])});
  return Value(given.is_string() ? given.get<std::string>() : given.dump());
}

Json take_order(stage::Stage& stage, const std::string& name, const Json& arguments, bool preview) {
  const stage::SceneCommand* const command = stage.scene().find_command(name);
  stage::Order order{name};
  for (const auto& argument : arguments.items()) {
    if (argument.value().is_null()) continue;
    const auto place = command != nullptr ? command->find_parameter(argument.key()) : std::nullopt;
    const bool wants_agent =
        place && command->parameters[*place].form == stage::CommandParameter::Form::agent;
    order.arguments.emplace_back(argument.key(),
                                 argument_from(argument.value(), stage.runtime(), wants_agent));
  }
  const stage::Receipt receipt = preview ? stage.preview(order) : stage.order(order);
  return {{"refusal",
           receipt ? Json() : Json(refusal_names[static_cast<std::size_t>(receipt.refusal)])},
          {"reason", receipt.reason},
          {"price", receipt.price},
          {"agent", receipt.agent ? Json(receipt.agent.index) : Json()}};
}

std::vector<Vec3> way_ahead(const stage::State& state, std::uint32_t index) {
  if (index >= state.bodies.size() || !state.bodies[index].agent) return {};
  const stage::Errand& errand = state.bodies[index].errand;
  if (!errand || errand.closest_tick == stage::none || errand.ends != stage::none) return {};
  std::vector<Vec3> way{state.motions[index].position};
  if (index < state.routes.size()) {
    const stage::Route& route = state.routes[index];
    for (std::uint32_t corner = route.next; corner < route.count; ++corner)
      way.push_back(route.corners[corner]);
  }
  if (way.back() != errand.goal) way.push_back(errand.goal);
  return way;
}

class LiveScene final : public SceneShow {
 public:
  LiveScene(stage::Stage& stage, SceneShowOptions options)
      : stage_(stage), options_(std::move(options)) {
    live_.now.paused = options_.paused;
    live_.host_faults = [this] {
      Faults faults;
      for (const auto& [first, count] : stage_.faults()) faults.emplace_back(first, count);
      return faults;
    };
  }
  LiveScene(const LiveScene&) = delete;
  ~LiveScene() override { live_.close(); }

  Diagnostics start() {
    if (Diagnostics problems = enter(); !problems.ok()) return problems;
    const std::string folder =
        std::filesystem::path(stage_.scene().where.file_name()).parent_path().string();
    Subject subject{.name = stage_.scene().name, .source = "scene", .folder = folder};
    subject.live = &live_;
    subject.tick_seconds = stage::tick_seconds;
    subject.editing = &editing_.emplace(
        Editing::Setup{folder, options_.paths, options_.warnings,
                       [this](const ReadFile& read) { return reload(read); }, options_.tell});
    if (const std::optional<stage::StageOptions>& afresh = options_.restart)
      subject.restart = [this, with = *afresh](const ReadFile& read) {
        return restart(read, with);
      };
    subject.order = std::bind_front(take_order, std::ref(stage_));
    subject.path = [this](std::uint32_t agent) { return way_ahead(stage_.state(), agent); };
    Result<std::unique_ptr<Site>> site = Site::open(std::move(subject), options_.port);
    if (!site) return site.diagnostics();
    site_ = *std::move(site);
    return {};
  }

  [[nodiscard]] std::string address() const override { return site_->address(); }

  void attend() override {
    note_ending();
    live_.attend();
  }

  bool await_tick(const std::function<bool()>& gives_up) override {
    constexpr std::chrono::milliseconds moment(100);
    for (attend(); !gives_up(); attend()) {
      const Clock::time_point now = Clock::now();
      if (live_.may_step() && live_.now.paused) return true;
      const auto interval = std::chrono::duration_cast<Clock::duration>(
          std::chrono::duration<double>(stage::tick_seconds / live_.now.speed));
      if (live_.may_step() && now >= last_due_ + interval) {
        // What a pause or a slow machine has cost is not made up for.
        last_due_ = now - last_due_ > interval + moment ? now : last_due_ + interval;
        return true;
      }
      live_.rest_until(live_.may_step() ? std::min(last_due_ + interval, now + moment)
                                        : now + moment);
    }
    return false;
  }

 private:
  std::shared_ptr<const Backdrop> new_backdrop() {
    return std::make_shared<SceneBackdrop>(stage_.scene(), stage_.map().obstacles(), ++edition_);
  }

  void note_ending() {
    const stage::Ending* const ending = stage_.ending();
    live_.now.ending = ending != nullptr ? std::optional(ending->name) : std::nullopt;
  }

  Diagnostics enter() {
    Diagnostics problems = live_.enter(stage_.runtime(), new_backdrop());
    note_ending();
    if (problems.ok()) live_.publish();
    return problems;
  }

  Diagnostics reload(const ReadFile& read) {
    Result<stage::Scene> scene = options_.load(read);
    Diagnostics problems = scene.diagnostics();
    if (!scene) return problems;
    live_.call([&] {
      problems.add(stage_.reload(*std::move(scene)));
      if (problems.ok()) live_.now.backdrop = new_backdrop();
      note_ending();
    });
    return problems;
  }

  Diagnostics restart(const ReadFile& read, const stage::StageOptions& with) {
    Result<stage::Scene> scene = options_.load(read);
    Diagnostics problems = scene.diagnostics();
    if (!scene) return problems;
    Result<stage::Stage> fresh = stage::Stage::open(*std::move(scene), with);
    problems.add(fresh.diagnostics());
    if (!fresh) return problems;
    live_.call([&] {
      live_.leave();
      stage_ = *std::move(fresh);
      problems.add(enter());
    });
    return problems;
  }

  stage::Stage& stage_;
  const SceneShowOptions options_;
  std::uint32_t edition_ = 0;
  Clock::time_point last_due_;
  Live live_;
  std::optional<Editing> editing_;
  std::unique_ptr<Site> site_;
};

}  // namespace

Result<std::unique_ptr<SceneShow>> SceneShow::open(stage::Stage& stage, SceneShowOptions options) {
  auto show = std::make_unique<LiveScene>(stage, std::move(options));
  if (Diagnostics problems = show->start(); !problems.ok()) return problems;
  return std::unique_ptr<SceneShow>(std::move(show));
}

}  // namespace wits::studio
