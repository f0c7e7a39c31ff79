#include "runtime/samples/window.hpp"

#include <cmath>

#include "core/text.hpp"

namespace wits::detail {
namespace {

using Aggregate = Window::Aggregate;

constexpr std::uint32_t usual_window = 200;
constexpr std::uint32_t longest_window = 1'000'000;
constexpr std::size_t ring_word = 8;

const std::vector<std::string_view>& aggregate_names() {
  static const std::vector<std::string_view> names{
      "newest",      "oldest",      "min",    "max",   "average",
      "conjunction", "disjunction", "always", "count", "at_least"};
  return names;
}

std::optional<Aggregate> aggregate_of(const Bound& bound) {
  const Text* const given = bound.find("aggregate");
  if (given == nullptr) return Aggregate::newest;
  const auto found = std::ranges::find(aggregate_names(), given->text);
  if (found == aggregate_names().end()) return std::nullopt;
  return static_cast<Aggregate>(found - aggregate_names().begin());
}

bool tests_samples(Aggregate aggregate) { return aggregate >= Aggregate::always; }
bool needs_numbers(Aggregate aggregate) {
  return aggregate >= Aggregate::min && aggregate <= Aggregate::average;
}

std::uint32_t whole_setting(Compiler& compiler, const Text* given, std::uint32_t usual,
                            std::uint32_t least, std::uint32_t most) {
  if (given == nullptr) return usual;
  const OwnedValue value = compiler.expressions.constant(*given, Kind::int32);
  const double number = value.view().number();
  if (number >= least && number <= most) return static_cast<std::uint32_t>(number);
  if (value.view().is_set()) {
    compiler.error(given->where, join("expected a whole number from ", least, " to ", most));
  }
  return usual;
}

/// A header, then a word for each place in the window.
class Ring {
 public:
  static std::size_t size_for(std::uint32_t length) { return sizeof(Header) + length * ring_word; }

  Ring(std::byte* bytes, std::uint32_t length) : bytes_(bytes), length_(length) {}

  /// Adds a number and gives `combine` over the window. The words from the head on hold the result
  /// from there to the end of the last lap, and the header holds that of this lap. So nothing is
  /// ever subtracted, and a sum does not drift.
  template <class Combine>
  double fold(double number, Combine combine) const {
    const auto both = [&](double a, double b) { return tidy(combine(a, b)); };
    Header header = load<Header>(bytes_);
    header.lap = header.head == 0 ? tidy(number) : both(header.lap, number);
    put(header, tidy(number));
    if (header.head != 0) {
      return header.count < length_ ? header.lap : both(load<double>(at(header.head)), header.lap);
    }
    for (std::uint32_t i = length_ - 1; i-- > 0;) {
      store(at(i), both(load<double>(at(i)), load<double>(at(i + 1))));
    }
    return header.lap;
  }

  /// Adds a word and gives the oldest.
  template <class Word>
  Word shift(Word word) const {
    Header header = load<Header>(bytes_);
    put(header, word);
    return load<Word>(at(header.count < length_ ? 0 : header.head));
  }

  [[nodiscard]] std::uint32_t count() const {
    return std::min(load<Header>(bytes_).count, length_);
  }
  [[nodiscard]] std::byte* at(std::uint32_t place) const { return bytes_ + size_for(place); }

  /// Processors disagree on the bits of a NaN, which a state hash would show.
  static double tidy(double number) {
    return std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number;
  }

 private:
  struct Header {
    double lap;
    std::uint32_t head;
    std::uint32_t count;
  };

  template <class Word>
  void put(Header& header, Word word) const {
    static_assert(sizeof(Word) == ring_word);
    store(at(header.head % length_), word);
    header.head = (header.head + 1) % length_;
    header.count = std::min(header.count + 1, length_);
    store(bytes_, header);
  }

  std::byte* bytes_;
  std::uint32_t length_;
};

double aggregate_number(Aggregate aggregate, const Ring& ring, double number) {
  switch (aggregate) {
    case Aggregate::oldest: return ring.shift(Ring::tidy(number));
    case Aggregate::min:
    case Aggregate::conjunction:
      return ring.fold(number, [](double a, double b) { return std::min(a, b); });
    case Aggregate::max:
    case Aggregate::disjunction:
      return ring.fold(number, [](double a, double b) { return std::max(a, b); });
    default: {
      const double sum = ring.fold(number, std::plus());
      return sum / ring.count();
    }
  }
}

Cell own_cell(Worker& worker, std::uint32_t key) {
  const KeySlot& slot = worker.program->slots[key];
  return {slot.type, worker.record + slot.offset, &worker.block->heap};
}

}  // namespace

std::vector<Parameter> Window::with_parameters(std::vector<Parameter> own) {
  own.insert(own.end(),
             {Parameter("aggregate", word_type).or_none(),
              Parameter("window", Kind::int32).or_none(), Parameter("every", Kind::int32).or_none(),
              Parameter("equals", Kind::any).or_none(), Parameter("times", Kind::int32).or_none()});
  return own;
}

bool Window::is_asked_for(const Bound& bound) {
  return std::ranges::any_of(with_parameters({}), [&](const Parameter& parameter) {
    return bound.find(parameter.name) != nullptr;
  });
}

Kind Window::result_of(const Bound& bound, Kind item) {
  return aggregate_of(bound).value_or(Aggregate::newest) >= Aggregate::conjunction ? Kind::boolean
                                                                                   : item;
}

Window::Window(Compiler& compiler, const Bound& bound, Kind item, std::string_view name)
    : spot_(compiler.spot_of(bound.node)),
      aggregate_(aggregate_of(bound).value_or(Aggregate::newest)),
      item_(item),
      length_(whole_setting(compiler, bound.find("window"), usual_window, 1, longest_window)),
      every_(whole_setting(compiler, bound.find("every"), 1, 1, longest_window)) {
  const Text* const given = bound.find("aggregate");
  const bool is_truth =
      aggregate_ == Aggregate::conjunction || aggregate_ == Aggregate::disjunction;
  if (!aggregate_of(bound)) {
    const std::string hint = did_you_mean(given->text, aggregate_names());
    compiler.error(given->where, "there is no aggregate " + quote(given->text),
                   !hint.empty() ? hint
                                 : "use newest, oldest, min, max, average, conjunction, "
                                   "disjunction, always, count or at_least");
  } else if (is_truth ? item != Kind::boolean
                      : needs_numbers(aggregate_) && (item < Kind::int32 || item > Kind::vec3)) {
    compiler.error(given->where,
                   join(quote(given->text), " is for ", is_truth ? "bools" : "numbers",
                        ", but the samples are of type ", to_string(Type(item))));
  } else {
    read_test(compiler, bound);
  }
  if (aggregate_ == Aggregate::newest) return;
  // The name holds all that the layout depends on, so a reloaded brain never misreads it.
  const std::string key = join(name, "#window", static_cast<int>(aggregate_), "/", length_, "/",
                               to_string(Type(item)), "/", to_string(equals_.view()));
  rings_ = compiler.keys.declare(key, {Kind::int32, Shape::list}, bound.node.where, true);
  if (aggregate_ == Aggregate::oldest && item == Kind::string) {
    texts_ = compiler.keys.declare(key + "texts", {item, Shape::list}, bound.node.where, true);
  }
}

void Window::read_test(Compiler& compiler, const Bound& bound) {
  const auto argument = [&](const char* name, bool needed) {
    const Text* const given = bound.find(name);
    const std::string_view aggregate = aggregate_names()[static_cast<std::size_t>(aggregate_)];
    if (needed && given == nullptr) {
      compiler.error(bound.node.where, join(quote(aggregate), " needs the argument ", quote(name)));
    } else if (!needed && given != nullptr) {
      compiler.error(given->where, join(quote(aggregate), " has no use for ", quote(name)));
    }
    return needed ? given : nullptr;
  };
  if (const Text* const equals = argument("equals", tests_samples(aggregate_))) {
    equals_ = compiler.expressions.constant(*equals, item_);
  }
  times_ =
      whole_setting(compiler, argument("times", aggregate_ > Aggregate::always), 0, 0, length_);
}

std::size_t Window::channel_bytes() const {
  const bool has_parts = item_ == Kind::vec3 && !tests_samples(aggregate_);
  return ring_word + (has_parts ? 3 : 1) * Ring::size_for(length_);
}

std::byte* Window::align(Worker& worker, std::span<const Sample> samples) const {
  const std::size_t size = channel_bytes();
  const Cell cell = own_cell(worker, rings_);
  const std::span<const std::byte> before = cell.read().bytes();
  const auto channel_at = [size](const std::byte* all, std::size_t i) {
    return load<std::uint64_t>(all + i * size);
  };
  const std::size_t known = before.size() / size;
  std::size_t same = 0;
  while (same < std::min(known, samples.size()) &&
         channel_at(before.data(), same) == samples[same].channel) {
    ++same;
  }
  // Only what lies past the first difference moves.
  const std::span<std::byte> rest = worker.scratch.take((known - same) * size);
  std::ranges::copy(before.subspan(same * size, rest.size()), rest.begin());
  const std::span<std::uint32_t> order = worker.scratch.take<std::uint32_t>(known - same);
  for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = i;
  const auto channel_of = [&](std::uint32_t i) { return channel_at(rest.data(), i); };
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(channel_of(i), i); });

  if (samples.size() * size > max_value_bytes) return nullptr;
  std::byte* const all =
      cell.resize_items(static_cast<std::uint32_t>(samples.size() * size / sizeof(int)))
          .value_or(nullptr);
  for (std::size_t i = same; all != nullptr && i < samples.size(); ++i) {
    const auto found = std::ranges::lower_bound(order, samples[i].channel, {}, channel_of);
    if (found != order.end() && channel_of(*found) == samples[i].channel) {
      std::memcpy(all + i * size, &rest[*found * size], size);
    } else {
      std::memset(all + i * size, 0, size);
      store(all + i * size, samples[i].channel);
    }
  }
  return all;
}

bool Window::add(Worker& worker, std::span<Sample> samples) const {
  if (aggregate_ == Aggregate::newest) return true;
  if (texts_ != no_key) {
    // First, since the heap may move.
    for (Sample& sample : samples) sample.value = worker.scratch.keep(sample.value);
    forget_old_texts(worker, samples.size());
    for (const Sample& sample : samples) {
      const Value known = own_cell(worker, texts_).read();
      std::uint32_t at = 0;
      while (at < known.size() && known[at] != sample.value) ++at;
      if (at < known.size()) continue;
      apply({Edit::Operation::push, sample.value}, own_cell(worker, texts_), worker.scratch);
    }
  }
  std::byte* const all = align(worker, samples);
  if (all == nullptr && !samples.empty()) {
    worker.fault(spot_,
                 join("these samples need more than the limit of ", max_value_bytes >> 20, " MiB"),
                 "make the window shorter");
    return false;
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i].value = aggregate(worker, all + i * channel_bytes() + ring_word, samples[i].value);
  }
  return true;
}

Value Window::aggregate(Worker& worker, std::byte* rings, const Value& sample) const {
  const Ring ring(rings, length_);
  if (tests_samples(aggregate_)) {
    const double hits = ring.fold(sample == equals_.view() ? 1 : 0, std::plus());
    if (aggregate_ == Aggregate::at_least) return hits >= times_;
    return hits == (aggregate_ == Aggregate::always ? ring.count() : times_);
  }
  if (item_ == Kind::vec3) {
    const auto part = [&](std::size_t axis, float number) {
      const Ring own(rings + axis * Ring::size_for(length_), length_);
      return static_cast<float>(aggregate_number(aggregate_, own, number));
    };
    const Vec3 point = sample.vec3();
    return Vec3{part(0, point.x), part(1, point.y), part(2, point.z)};
  }
  if (!Type(item_).is_number()) return oldest(worker, rings, sample);
  const double number = aggregate_number(aggregate_, ring, sample.number());
  return number_as(item_, item_ == Kind::int32 ? std::trunc(number) : number).value_or(Value(0));
}

Value Window::oldest(Worker& worker, std::byte* ring, const Value& sample) const {
  if (item_ == Kind::entity) return Ring(ring, length_).shift(sample.entity());
  if (item_ == Kind::symbol) return Ring(ring, length_).shift(sample.symbol());
  const Symbol first = Ring(ring, length_).shift(Symbol(sample.text()));
  const Value known = own_cell(worker, texts_).read();
  for (std::uint32_t i = 0; i < known.size(); ++i) {
    if (Symbol(known[i].text()) == first) return worker.scratch.keep(known[i]);
  }
  return sample;
}

void Window::forget_old_texts(Worker& worker, std::size_t channels) const {
  const Value known = own_cell(worker, texts_).read();
  if (known.size() <= 2 * channels * length_) return;
  const std::span<const std::byte> all = own_cell(worker, rings_).read().bytes();
  const std::span<std::uint64_t> live = worker.scratch.take<std::uint64_t>(all.size() / ring_word);
  // Headers count as well, which at worst keeps a text for longer.
  for (std::size_t i = 0; i < live.size(); ++i) live[i] = load<std::uint64_t>(&all[i * ring_word]);
  std::ranges::sort(live);
  const std::span<Value> kept = worker.scratch.take<Value>(known.size());
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < known.size(); ++i) {
    if (std::ranges::binary_search(live, Symbol(known[i].text()).id)) kept[count++] = known[i];
  }
  if (const auto list = pack_list(Kind::string, kept.first(count), worker.scratch)) {
    own_cell(worker, texts_).write(*list, worker.scratch);
  }
}

}  // namespace wits::detail
