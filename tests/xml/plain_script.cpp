#include "xml/plain_script.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace plain {
namespace {

/// Evaluates as it parses. While `live` is false, it only parses.
class Evaluator {
 public:
  Evaluator(const std::string& script, Blackboard& blackboard) : blackboard_(blackboard) {
    for (std::size_t at = 0; (at = script.find_first_not_of(" \n", at)) != std::string::npos;) {
      tokens_.push_back(script.substr(at, token_length(script, at)));
      at += tokens_.back().size();
    }
    tokens_.resize(tokens_.size() + 2);
  }

  Value statements() {
    Value last = assignment();
    while (take({";"}) && !tokens_[at_].empty()) last = assignment();
    return last;
  }

 private:
  static std::size_t token_length(const std::string& script, std::size_t at) {
    if (script[at] == '\'') return script.find('\'', at + 1) + 1 - at;
    std::size_t end = at;
    const auto in_word = [&](std::size_t i) {
      const bool point = script[i] == '.' && i > at && std::isdigit(script[i + 1]) != 0;
      return std::isalnum(script[i]) != 0 || script[i] == '_' || script[i] == '@' || point;
    };
    while (in_word(end)) ++end;
    if (end > at) return end - at;
    const std::string two = script.substr(at, 2);
    return two == "&&" || two == "||" || two == ".." || script[at + 1] == '=' ? 2 : 1;
  }

  static double number(const Value& value) { return as_number(value).value_or(0); }
  static std::int64_t bits(const Value& value) { return static_cast<std::int64_t>(number(value)); }
  static double truth(bool holds) { return holds ? 1 : 0; }
  static std::string text(const Value& value) {
    return value.index() == 1 ? std::get<std::string>(value) : std::to_string(bits(value));
  }

  static Value operate(const std::string& sign, const Value& a, const Value& b) {
    if (sign == ".." || (sign == "+" && a.index() == 1)) return text(a) + text(b);
    if (sign == "||") return truth(number(a) != 0 || number(b) != 0);
    if (sign == "&&") return truth(number(a) != 0 && number(b) != 0);
    switch (sign[0]) {
      case '|': return static_cast<double>(bits(a) | bits(b));
      case '^': return static_cast<double>(bits(a) ^ bits(b));
      case '&': return static_cast<double>(bits(a) & bits(b));
      case '+': return number(a) + number(b);
      case '-': return number(a) - number(b);
      case '*': return number(a) * number(b);
      default: return number(a) / number(b);
    }
  }

  static bool compare(const std::string& sign, const Value& a, const Value& b) {
    const bool texts = a.index() == 1 && b.index() == 1;
    const double difference = texts ? text(a).compare(text(b)) : number(a) - number(b);
    if (sign == "==" || sign == "!=") return (std::abs(difference) <= 0x1p-23) == (sign == "==");
    if (difference == 0) return sign.size() == 2;
    return (difference < 0) == (sign[0] == '<');
  }

  bool take(const std::vector<std::string>& signs) {
    const bool found = std::find(signs.begin(), signs.end(), tokens_[at_]) != signs.end();
    at_ += found ? 1 : 0;
    return found;
  }

  Value assignment() {
    const std::string name = tokens_[at_++];
    if (!take({":=", "=", "+=", "-=", "*=", "/="})) {
      --at_;
      return choice();
    }
    const std::string sign = tokens_[at_ - 1];
    Value value = assignment();
    if (!live_) return value;
    if (sign != ":=") {
      const Value old = blackboard_.find(name).value.value();
      if (sign != "=") value = operate(sign.substr(0, 1), old, value);
    }
    blackboard_.write(name, value);
    return value;
  }

  Value choice() {
    Value test = binary(0);
    if (!take({"?"})) return test;
    const bool was_live = live_;
    live_ = was_live && number(test) != 0;
    const Value yes = assignment();
    take({":"});
    live_ = was_live && number(test) == 0;
    const Value no = choice();
    live_ = was_live;
    return number(test) != 0 ? yes : no;
  }

  Value binary(std::size_t level) {
    static const std::vector<std::vector<std::string>> levels{
        {"||"},           {"&&"},    {"==", "!=", "<", "<=", ">", ">="}, {"|", "^"}, {"&"},
        {"+", "-", ".."}, {"*", "/"}};
    if (level == levels.size()) return prefix();
    Value left = binary(level + 1);
    std::optional<bool> chain;
    while (take(levels[level])) {
      const std::string sign = tokens_[at_ - 1];
      const Value right = binary(level + 1);
      if (level == 2) chain = chain.value_or(true) && compare(sign, left, right);
      left = level == 2 ? right : operate(sign, left, right);
    }
    return chain ? truth(*chain) : left;
  }

  Value prefix() {
    const std::string token = tokens_[at_++];
    if (token == "-") return -number(prefix());
    if (token == "!") return truth(number(prefix()) == 0);
    if (token == "~") return static_cast<double>(~bits(prefix()));
    if (token == "(") {
      Value inner = assignment();
      take({")"});
      return inner;
    }
    if (token[0] == '\'') return token.substr(1, token.size() - 2);
    if (token == "true" || token == "false") return truth(token == "true");
    if (std::isdigit(token[0]) != 0) return number(token);
    return live_ ? blackboard_.find(token).value.value() : Value(0.0);
  }

  Blackboard& blackboard_;
  std::vector<std::string> tokens_;
  std::size_t at_ = 0;
  bool live_ = true;
};

}  // namespace

std::optional<double> as_number(const Value& value) {
  if (value.index() == 0) return std::get<double>(value);
  const auto& text = std::get<std::string>(value);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' ? std::optional(number) : std::nullopt;
}

Entry& Blackboard::find(const std::string& name) {
  if (name[0] == '@') return caller != nullptr ? caller->find(name) : own[name.substr(1)];
  if (links.contains(name)) return caller->find(links[name]);
  return autoremap && name[0] != '_' && !own.contains(name) ? caller->find(name) : own[name];
}

void Blackboard::write(const std::string& name, Value value) {
  Entry& entry = find(name);
  entry.value = std::move(value);
  ++entry.writes;
}

Value run_script(const std::string& script, Blackboard& blackboard) {
  return Evaluator(script, blackboard).statements();
}

}  // namespace plain
