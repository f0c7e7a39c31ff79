#include "runtime/why/account.hpp"

#include <charconv>
#include <cmath>

#include "core/text.hpp"
#include "runtime/why/witness.hpp"

namespace wits::detail {
namespace {

std::string spell_symbol(const Worker& worker, Symbol symbol) {
  if (symbol == Symbol()) return "''";
  for (const Population& population : worker.world->populations) {
    const std::string_view name = population.brain.symbol_name(symbol);
    if (!name.empty()) return quote(name);
  }
  return to_string(Value(symbol));
}

/// A brain without a name, such as that of a mere object, goes by its first tag.
std::string_view called(const Program& program) {
  const std::vector<std::string>& tags = program.source->tags;
  return program.name().empty() && !tags.empty() ? tags.front() : program.name();
}

std::string spell_items(const Worker& worker, const Value& list) {
  constexpr std::size_t most = 8;
  std::string text = "[";
  for (std::size_t i = 0; i < std::min<std::size_t>(list.size(), most); ++i) {
    text += join(i == 0 ? "" : ", ", spell_value(worker, list[i]));
  }
  return text + (list.size() > most ? join(" and ", list.size() - most, " more]") : "]");
}

}  // namespace

std::string spell_number(double number) {
  if (!std::isfinite(number) || number == std::floor(number)) return number_text(number);
  std::array<char, max_number_text> room{};
  const int digits = std::abs(number) < 1000 ? 4 : 7;
  return {room.data(), std::to_chars(room.data(), room.data() + room.size(), number,
                                     std::chars_format::general, digits)
                           .ptr};
}

std::string spell_value(const Worker& worker, const Value& value) {
  if (value.type().is_collection()) return spell_items(worker, value);
  switch (value.type().kind) {
    case Kind::float32:
    case Kind::float64: return spell_number(value.number());
    case Kind::vec3: {
      const Vec3 at = value.vec3();
      return join("(", spell_number(at.x), ", ", spell_number(at.y), ", ", spell_number(at.z), ")");
    }
    case Kind::symbol: return spell_symbol(worker, value.symbol());
    case Kind::string: return quote(value.text());
    case Kind::entity: {
      if (!value.entity()) return "none";
      const Block* const block = worker.world->block_of(value.entity());
      return join("agent ", value.entity().index, " (",
                  block != nullptr ? called(*block->program) : "gone", ")");
    }
    default: return to_string(value);
  }
}

std::string spell_wait(const Frame& frame, Alarm alarm) {
  if (alarm >= 0) return join(alarm - frame.tick, alarm - frame.tick == 1 ? " tick" : " ticks");
  return join(spell_number(std::round(static_cast<double>(~alarm - frame.now) / 1e7) / 100), " s");
}

TermValue key_term(const Worker& worker, std::uint32_t key) {
  TermValue term{worker.program->keys[key].name,
                 spell_value(worker, worker.read(worker.program->slots[key])), key};
  if (const KeyChange* const change = worker.witness->last_change(key)) term.change = *change;
  return term;
}

Reason* Account::open(Worker& worker, std::string_view topic) {
  return open(worker, topic, worker.witness->node);
}

Reason* Account::open(Worker& worker, std::string_view topic, std::uint32_t node) {
  if (node == NodeInfo::no_parent) return nullptr;
  return &worker.witness->open(worker, node, topic, nullptr);
}

void Account::object(std::string text) const {
  say(std::move(text));
  reason_->holds = false;
}

void Account::cite(std::uint32_t node) const {
  if (const Reason* const test = worker_.witness->last_test(node)) reason_->terms = test->terms;
}

void Account::say(std::string text) const { reason_->text = std::move(text); }

void Account::value(std::string name, const Value& value) const {
  reason_->terms.push_back({std::move(name), spell(value)});
}

void Account::key(std::uint32_t key) const { reason_->terms.push_back(key_term(worker_, key)); }

void Account::list(std::string title, std::vector<std::string> items) const {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(items.size());
  for (std::string& item : items) rows.emplace_back().push_back(std::move(item));
  table(std::move(title), {}, std::move(rows));
}

void Account::table(std::string title, std::vector<std::string> columns,
                    std::vector<std::vector<std::string>> rows) const {
  const std::size_t left_out = rows.size() - std::min(rows.size(), most_rows);
  rows.resize(rows.size() - left_out);
  reason_->tables.push_back({std::move(title), std::move(columns), std::move(rows), left_out});
}

std::string Account::spell(const Value& value) const { return spell_value(worker_, value); }

}  // namespace wits::detail
