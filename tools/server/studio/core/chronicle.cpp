#include "chronicle.hpp"

#include <chrono>
#include <nlohmann/json.hpp>

#include "agents.hpp"
#include "sights.hpp"

namespace wits::studio {

void Chronicle::forget_agent() {
  spans_.clear();
  for (auto& [tick, sample] : samples_) {
    sample.own.clear();
    sample.position.reset();
  }
}

void Chronicle::forget_outside(std::uint64_t first, std::uint64_t last) {
  samples_.erase(samples_.begin(), samples_.lower_bound(first));
  samples_.erase(samples_.upper_bound(last), samples_.end());
  while (!spans_.empty() && spans_.front().to < first) spans_.pop_front();
  while (!spans_.empty() && spans_.back().from > last) spans_.pop_back();
  if (!spans_.empty()) spans_.back().to = std::min(spans_.back().to, last);
}

void Chronicle::take_sample(const Footage& footage, const Runtime& runtime, Sample& sample) const {
  if (sample.shared.empty()) {
    for (const auto& [name, value] : footage.backdrop->metrics(runtime))
      sample.shared["metric:" + name] = value;
    each_global(runtime, [&](const std::string& name, const Value& value, const Brain& /*of*/) {
      if (value.type().is_number()) sample.shared["key:" + name] = value.number();
    });
  }
  const std::optional<Brain> brain = runtime.brain(owner_);
  if (!brain) return;
  sample.position = position_of(runtime, owner_);
  for (const KeyInfo& key : brain->keys()) {
    if (key.internal || key.scope == Scope::global) continue;
    const Value value = runtime.get(owner_, brain->key(key.name)).value_or(Value());
    if (value.type().is_number()) sample.own["key:" + key.name] = value.number();
  }
}

void Chronicle::note_action(const Footage& footage, const Runtime& runtime) {
  const Agent agent = index_ ? agent_with(runtime, *index_) : Agent();
  if (!agent) return;
  if (std::exchange(owner_, agent) != agent) forget_agent();
  Doings doings(*footage.backdrop, runtime);
  const std::uint16_t doing = doings.of(agent);
  if (doing == Doings::nothing) return;
  const std::string& action = doings.looks[doing].name;
  const std::uint64_t tick = runtime.tick();
  if (spans_.empty() || spans_.back().action != action || spans_.back().to + 1 < tick)
    spans_.push_back({action, tick, tick});
  spans_.back().to = tick;
}

void Chronicle::note(const Footage& footage, const Runtime& runtime) {
  const std::uint64_t tick = runtime.tick();
  if (reached_ && tick <= *reached_) {  // A rollback.
    forget_outside(0, tick);
    samples_.erase(tick);
  }
  reached_ = tick;
  note_action(footage, runtime);
  if (tick % stride_ == 0) take_sample(footage, runtime, samples_[tick]);
}

bool Chronicle::catch_up(const Footage& footage) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  const std::uint64_t first = footage.first_tick();
  const std::uint64_t last = footage.recording.last_tick();
  while ((last - first) / stride_ + 2 > max_samples) stride_ *= 2;
  std::erase_if(samples_, [this](const auto& entry) { return entry.first % stride_ != 0; });
  forget_outside(first, last);

  const Runtime* const resumed = reached_ ? cursor_.resume(footage) : nullptr;
  const Runtime& runtime = resumed != nullptr ? *resumed : cursor_.go(footage, first);
  if (runtime.tick() != reached_) note(footage, runtime);
  bool is_complete = false;
  while (!is_complete && std::chrono::steady_clock::now() < deadline) {
    is_complete = !cursor_.step();
    if (!is_complete) note(footage, runtime);
  }
  // An order may have changed it since, with no step.
  take_sample(footage, runtime, samples_[runtime.tick()] = {});
  return is_complete;
}

Json Chronicle::history(const Footage& footage, std::optional<std::uint32_t> agent,
                        const std::vector<std::string>& series) {
  if (footage.run != run_) {
    samples_.clear();
    stride_ = 1;
  }
  if (footage.run != run_ || agent != index_) {
    run_ = footage.run;
    index_ = agent;
    owner_ = {};
    reached_.reset();
    forget_agent();
  }
  const bool is_complete = catch_up(footage);

  Json spans = Json::array();
  for (const auto& [action, from, to] : spans_)
    spans.push_back({{"action", action}, {"from", from}, {"to", to}});
  Json ticks = Json::array();
  Json trail = Json::array();
  for (const auto& [tick, sample] : samples_) {
    ticks.push_back(tick);
    trail.push_back(sample.position ? point_json(*sample.position) : Json());
  }
  Json lines = Json::object();
  for (const std::string& name : series) {
    Json& line = lines[name] = Json::array();
    for (const auto& [tick, sample] : samples_) {
      const auto& numbers = sample.own.contains(name) ? sample.own : sample.shared;
      const auto found = numbers.find(name);
      line.push_back(found == numbers.end() ? Json() : Json(found->second));
    }
  }
  return {{"spans", std::move(spans)},
          {"ticks", std::move(ticks)},
          {"series", std::move(lines)},
          {"trail", std::move(trail)},
          {"complete", is_complete}};
}

std::vector<Vec3> Chronicle::way_from(std::uint32_t agent, std::uint64_t tick) const {
  std::vector<Vec3> way;
  const auto span = std::ranges::lower_bound(spans_, tick, {}, &Span::to);
  if (agent != index_ || span == spans_.end() || span->from > tick) return way;
  for (auto at = samples_.lower_bound(tick); at != samples_.upper_bound(span->to); ++at) {
    const std::optional<Vec3>& position = at->second.position;
    if (position && (way.empty() || way.back() != *position)) way.push_back(*position);
  }
  if (way.size() == 1) way.clear();
  return way;
}

}  // namespace wits::studio
