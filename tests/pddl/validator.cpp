#include "pddl/validator.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <sstream>

namespace wits::test {
namespace {

struct Tree {
  std::string word;
  std::vector<Tree> parts;

  [[nodiscard]] bool starts(const std::string& head) const {
    return !parts.empty() && parts[0].word == head;
  }
};

using Names = std::map<std::string, std::string>;

Tree read_tree(std::istream& words) {
  Tree tree;
  for (std::string word; words >> word && word != ")";) {
    tree.parts.push_back(word == "(" ? read_tree(words) : Tree{word});
  }
  return tree;
}

Tree tree_of(const std::string& text) {
  std::stringstream words;
  bool comment = false;
  for (const char letter : text) {
    comment = letter == ';' || (comment && letter != '\n');
    if (comment) continue;
    const char* const gap = letter == '(' || letter == ')' ? " " : "";
    words << gap << static_cast<char>(std::tolower(letter)) << gap;
  }
  return read_tree(words).parts.at(0);
}

/// Each name of a typed list, with its type.
std::vector<std::pair<std::string, std::string>> typed(const Tree& list, std::size_t first) {
  std::vector<std::pair<std::string, std::string>> names;
  std::size_t done = 0;
  for (std::size_t at = first; at < list.parts.size(); ++at) {
    if (list.parts[at].word != "-") {
      names.emplace_back(list.parts[at].word, "object");
      continue;
    }
    for (++at; done < names.size(); ++done) names[done].second = list.parts[at].word;
  }
  return names;
}

class Replay {
 public:
  void read(const Tree& file) {
    for (const Tree& section : file.parts) {
      if (section.starts(":action")) actions_[section.parts[1].word] = section;
      if (section.starts(":goal")) goal_ = section.parts[1];
      if (section.starts(":metric")) has_metric_ = true;
      if (section.starts(":types")) {
        for (const auto& [name, type] : typed(section, 1)) supertypes_[name] = type;
      }
      if (section.starts(":objects") || section.starts(":constants")) {
        for (const auto& [name, type] : typed(section, 1)) types_[name] = type;
      }
      if (section.starts(":init")) read_init(section);
    }
  }

  bool take(const Tree& step) {
    const Tree& action = actions_.at(step.parts[0].word);
    std::map<std::string, Tree> fields;
    for (std::size_t at = 2; at < action.parts.size(); at += 2) {
      fields[action.parts[at].word] = action.parts[at + 1];
    }
    binding_.clear();
    for (const auto& [name, type] : typed(fields[":parameters"], 0)) {
      const std::string& object = step.parts.at(binding_.size() + 1).word;
      if (!is_a(types_.at(object), type)) return false;
      binding_[name] = object;
    }
    if (binding_.size() + 1 != step.parts.size() || !holds(fields[":precondition"])) return false;
    apply(fields[":effect"], false);
    apply(fields[":effect"], true);
    ++steps_;
    return true;
  }

  [[nodiscard]] std::optional<double> result() const {
    return holds(goal_) ? std::optional(has_metric_ ? cost_ : steps_) : std::nullopt;
  }

 private:
  void read_init(const Tree& section) {
    for (const Tree& fact : section.parts) {
      if (fact.starts("=")) {
        numbers_[text(fact.parts[1])] = std::stod(fact.parts[2].word);
      } else {
        atoms_.insert(text(fact));
      }
    }
  }

  bool is_a(const std::string& type, const std::string& wanted) const {
    if (type == wanted || wanted == "object") return true;
    return type != "object" && supertypes_.contains(type) && is_a(supertypes_.at(type), wanted);
  }

  [[nodiscard]] std::string text(const Tree& tree) const {
    std::string all = binding_.contains(tree.word) ? binding_.at(tree.word) : tree.word;
    for (const Tree& part : tree.parts) all += text(part) + " ";
    return all;
  }

  [[nodiscard]] bool holds(const Tree& condition) const {
    if (condition.starts("not")) return !holds(condition.parts[1]);
    if (condition.starts("=")) return text(condition.parts[1]) == text(condition.parts[2]);
    if (!condition.starts("and"))
      return condition.parts.empty() || atoms_.contains(text(condition));
    return std::all_of(condition.parts.begin(), condition.parts.end(),
                       [this](const Tree& part) { return holds(part); });
  }

  void apply(const Tree& effect, bool adds) {
    if (effect.starts("and")) {
      for (const Tree& part : effect.parts) apply(part, adds);
    } else if (effect.starts("not")) {
      if (!adds) atoms_.erase(text(effect.parts[1]));
    } else if (adds && effect.starts("increase")) {
      const Tree& amount = effect.parts[2];
      cost_ += amount.parts.empty() ? std::stod(amount.word) : numbers_.at(text(amount));
    } else if (adds && !effect.parts.empty()) {
      atoms_.insert(text(effect));
    }
  }

  std::map<std::string, Tree> actions_;
  Names supertypes_;
  Names types_;
  Names binding_;
  Tree goal_;
  bool has_metric_ = false;
  std::set<std::string> atoms_;
  std::map<std::string, double> numbers_;
  double cost_ = 0;
  double steps_ = 0;
};

}  // namespace

std::optional<double> validated_cost(const std::string& domain, const std::string& problem,
                                     const std::vector<std::string>& plan) {
  Replay replay;
  replay.read(tree_of(domain));
  replay.read(tree_of(problem));
  for (const std::string& step : plan) {
    if (!replay.take(tree_of(step))) return std::nullopt;
  }
  return replay.result();
}

}  // namespace wits::test
