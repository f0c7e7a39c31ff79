#include "utility/settings.hpp"

#include "core/text.hpp"

namespace wits::utility {

std::vector<Text> words_of(const Text* list) {
  std::vector<Text> words;
  const std::string_view all = list == nullptr ? "" : std::string_view(list->text);
  std::set<std::string_view> seen;
  for (std::size_t begin = 0; begin < all.size();) {
    const std::size_t end = std::min(all.find(',', begin), all.size());
    const std::string_view word = trim(all.substr(begin, end - begin));
    if (!word.empty() && seen.insert(word).second) {
      const auto offset = static_cast<std::uint32_t>(word.data() - all.data());
      words.emplace_back(std::string(word), locate(all, list->where, offset));
    }
    begin = end + 1;
  }
  return words;
}

std::size_t choice_of(detail::Compiler& compiler, const Text& word,
                      const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, word.text);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  std::string listed;
  for (const std::string_view choice : choices) listed += join(listed.empty() ? "" : ", ", choice);
  compiler.error(word.where, join(quote(word.text), " is none of ", listed),
                 did_you_mean(word.text, choices));
  return 0;
}

double constant_of(detail::Compiler& compiler, const detail::Bound& bound, std::string_view name,
                   double least, double most, Kind kind) {
  const Value value = compiler.expressions.constant(bound[name], kind);
  if (value.is_set() && value.number() >= least && value.number() <= most) return value.number();
  if (value.is_set()) {
    compiler.error(bound[name].where, join(quote(name), " is from ", least, " to ", most));
  }
  return least;
}

bool flag_of(detail::Compiler& compiler, const Text& text) {
  return compiler.expressions.constant(text, Kind::boolean).view().number() != 0;
}

detail::Expr duration_of(detail::Compiler& compiler, const Text* text) {
  if (text == nullptr) return nullptr;
  const detail::Expr duration = compiler.expressions.number(*text);
  if (duration->is_constant && !(compiler.expressions.factory.value_of(duration).number() >= 0)) {
    compiler.error(text->where, "a duration cannot be negative", "write one like 250ms or 8s");
  }
  return duration;
}

bool is_declared_twice(detail::Compiler& compiler, const Node& faculty) {
  for (const Node& other : compiler.program.source->faculties) {
    if (&other == &faculty) break;
    if (other.kind != faculty.kind || other.target.text != faculty.target.text) continue;
    const std::string name = faculty.target.text.empty() ? "" : " " + quote(faculty.target.text);
    compiler.error(faculty.where, join(faculty.kind->name, name, " is declared twice"),
                   "remove one of them");
    return true;
  }
  return false;
}

}  // namespace wits::utility
