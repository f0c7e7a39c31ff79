#include "rules/brain/sensor.hpp"

#include "core/text.hpp"
#include "runtime/plans/steps.hpp"

namespace wits::rules {
namespace {

using detail::Worker;

/// Kept in place of a window's facts when its latest sample was a fault. No term begins so.
constexpr std::string_view faulty_sample = "?";

/// What fills the gaps of one fact.
struct Reading {
  Agent entity;
  std::array<Value, max_positions> positions;
  Value value;
};

/// Calls `visit(reading)` for each of a sensor's facts, until that gives false or there is a fault.
template <class Visit>
class Walk {
 public:
  Walk(const Sensor& sensor, Worker& worker, Visit visit)
      : sensor_(sensor), worker_(worker), visit_(visit), faults_(worker.faults) {
    reading_.entity = worker.agent();
  }

  bool from(std::size_t level, std::uint32_t position) {
    if (level == sensor_.loops.size()) return read();
    const Loop& loop = sensor_.loops[level];
    Value item;
    detail::store<const Value*>(worker_.record + loop.cursor, &item);
    const auto go_on = [&](std::uint32_t next) {
      const bool is_wanted = loop.where == nullptr || loop.where->number(worker_) != 0;
      return worker_.faults == faults_ && (!is_wanted || from(level + 1, next));
    };
    const bool whole = loop.items == nullptr ? over_entities(loop, item, position, go_on)
                                             : over_items(loop, item, position, go_on);
    detail::store<const Value*>(worker_.record + loop.cursor, nullptr);
    return whole && worker_.faults == faults_;
  }

 private:
  bool over_entities(const Loop& loop, Value& item, std::uint32_t position, const auto& go_on) {
    bool goes = true;
    for (const detail::Block& block : worker_.world->blocks) {
      if (std::ranges::count(block.program->tags, loop.tag) == 0) continue;
      detail::each_bit(block.alive, [&](std::uint32_t slot) {
        item = reading_.entity = block.agent(slot);
        goes = goes && go_on(position);
      });
    }
    return goes;
  }

  bool over_items(const Loop& loop, Value& item, std::uint32_t position, const auto& go_on) {
    const Value items = loop.items->value(worker_);
    const Value keys = loop.keys != nullptr ? loop.keys->value(worker_) : Value();
    if (loop.keys != nullptr && keys.size() != items.size()) {
      worker_.fault(loop.keys->spot,
                    join("the map has ", keys.size(), " keys for ", items.size(), " values"));
      return false;
    }
    const std::uint32_t columns = items.columns();
    for (std::uint32_t i = 0; i < items.size(); ++i) {
      item = items[i];
      reading_.positions[position] =
          loop.keys != nullptr ? keys[i] : Value(static_cast<int>(columns == 0 ? i : i / columns));
      if (columns != 0) reading_.positions[position + 1] = static_cast<int>(i % columns);
      if (!go_on(position + (columns == 0 ? 1 : 2))) return false;
    }
    return true;
  }

  bool read() {
    reading_.value = sensor_.value->value(worker_);
    if (sensor_.axis) {
      Vec3 point = reading_.value.vec3();
      reading_.value = part_of(point, *sensor_.axis);
    }
    return worker_.faults == faults_ && visit_(reading_);
  }

  const Sensor& sensor_;
  Worker& worker_;
  Visit visit_;
  std::uint32_t faults_;
  Reading reading_;
};

bool is_nothing(const Value& value) {
  return !value.is_set() || (value.type() == Kind::entity && !value.entity());
}

bool write_fact(const Sensor& sensor, const Spelling& spelling, const Reading& reading,
                asp::Terms& facts) {
  if (is_nothing(reading.value)) return true;
  return sensor.shape.write(facts, [&](std::uint32_t gap, asp::Terms& to) {
    if (gap == FactShape::id_gap) return spelling.write(reading.entity, 0, to, sensor.spot);
    const Value& value = gap == FactShape::value_gap ? reading.value : reading.positions[gap];
    return spelling.write(value, sensor.scale, to, sensor.spot);
  });
}

std::uint64_t channel_of(const Reading& reading) {
  Hasher hasher;
  const auto add = [&hasher](Agent agent) {
    hasher.add(std::uint64_t{agent.generation} << 32 | agent.index);
  };
  add(reading.entity);
  for (const Value& position : reading.positions) {
    if (!position.is_set()) break;
    add(position.entity());
    hasher.add(position.symbol().id ^ Symbol(position.text()).id);
    hasher.add(static_cast<std::uint64_t>(static_cast<std::int64_t>(position.number())));
  }
  return hasher.value();
}

}  // namespace

bool Sensor::write(const Spelling& spelling, asp::Terms& facts) const {
  Worker& worker = spelling.worker();
  if (window) {
    const std::string_view kept = worker.read(worker.program->slots[kept_facts]).text();
    if (kept == faulty_sample) return false;
    facts.append(kept);
    return true;
  }
  const auto add = [&](const Reading& reading) {
    return write_fact(*this, spelling, reading, facts);
  };
  return Walk(*this, worker, add).from(0, 0);
}

std::size_t Sensor::sample(const Spelling& spelling) const {
  Worker& worker = spelling.worker();
  detail::ByteWriter taken(worker.scratch);
  const auto take = [&](Reading reading) {
    for (Value& position : reading.positions) position = worker.scratch.keep(position);
    taken.append_plain(reading);
    return true;
  };
  if (!window) return 1;
  if (!Walk(*this, worker, take).from(0, 0)) {
    worker.edit(kept_facts, {.value = faulty_sample}, spot);
    return 1;
  }
  const auto reading = [&](std::size_t i) {
    return detail::load<Reading>(&taken.bytes()[i * sizeof(Reading)]);
  };
  const auto samples = worker.scratch.take<detail::Sample>(taken.bytes().size() / sizeof(Reading));
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = {channel_of(reading(i)), reading(i).value};
  bool sound = window->add(worker, samples);
  asp::Terms facts;
  for (std::size_t i = 0; sound && i < samples.size(); ++i) {
    Reading aggregated = reading(i);
    aggregated.value = samples[i].value;
    sound = write_fact(*this, spelling, aggregated, facts);
  }
  worker.edit(kept_facts, {.value = sound ? facts.bytes() : faulty_sample}, spot);
  return samples.size();
}

bool Sensor::names_entities() const {
  return value->type == Kind::entity || value->type == Kind::any ||
         std::ranges::any_of(loops, [](const Loop& loop) {
           return loop.items == nullptr ||
                  (loop.keys != nullptr && loop.keys->type.kind == Kind::entity);
         });
}

std::string_view Sensor::why_unbounded() const {
  if (names_entities()) return "can name other entities";
  for (const Loop& loop : loops) {
    if (loop.keys != nullptr) return "is a map";
    if (loop.size.empty()) return "has no 'size'";
  }
  return range.empty() && shape.has_gap(FactShape::value_gap) ? "has no 'range'" : "";
}

void Sensor::write_possible(asp::Terms& possible) const {
  std::vector<std::int32_t> sizes;
  for (const Loop& loop : loops) sizes.insert(sizes.end(), loop.size.begin(), loop.size.end());
  shape.write(possible, [&](std::uint32_t gap, asp::Terms& to) {
    gap == FactShape::id_gap      ? to.number(1)
    : gap == FactShape::value_gap ? to.append(range.bytes())
                                  : to.interval(0, sizes[gap] - 1);
    return true;
  });
}

}  // namespace wits::rules
