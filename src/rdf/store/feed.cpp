#include "rdf/store/feed.hpp"

#include "rdf/store/reader.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {

bool Feed::is_too_deep() const { return depth_ > max_nesting; }

bool Feed::give(char& byte) {
  while (followed_ < given_) follow();
  if (given_ == text_.size() || is_too_deep()) return false;
  byte = text_[given_];
  // serd confuses the labels `_:b1` and `_:B1` with each other and with its own, so those that
  // start with b, B or u get a u in front.
  if ((byte == 'b' || byte == 'B' || byte == 'u') && state_ == State::word && given_ == term_ + 2 &&
      marked_ != given_ && text_.substr(term_).starts_with("_:")) {
    marked_ = given_;
    byte = 'u';
  } else {
    ++given_;
  }
  return true;
}

bool Feed::recover() {
  while (followed_ < text_.size() && !is_too_deep()) {
    const bool ends_line = text_[followed_] == '\n';
    follow();
    if (ends_line &&
        (is_line_based_ || (state_ == State::between && depth_ == 0 && last_ == '.'))) {
      given_ = followed_;
      state_ = State::between;
      skip_ = depth_ = 0;
      return true;
    }
  }
  return false;
}

void Feed::follow() {
  const char letter = text_[followed_];
  if (skip_ != 0) {
    --skip_;
  } else if (state_ == State::iri) {
    if (letter == '>' || letter == '\n') state_ = State::between;
  } else if (state_ == State::string) {
    follow_string(letter);
  } else if (state_ != State::comment || letter == '\n' || letter == '\r') {
    follow_between(letter);
  }
  ++followed_;
}

void Feed::follow_string(char letter) {
  if (letter == '\\') {
    skip_ = 1;
  } else if (letter == quotes_[0] && text_.substr(followed_).starts_with(quotes_)) {
    skip_ = quotes_.size() - 1;
    state_ = State::between;
  } else if (letter == '\n' && quotes_.size() == 1) {
    state_ = State::between;
  }
}

void Feed::start_term() {
  if (last_ == '^') return;
  term_ = followed_;
  if (++terms_on_line_ == 3) third_term_ = term_;
}

void Feed::follow_between(char letter) {
  const State before = state_;
  state_ = State::between;
  switch (letter) {
    case '\n':
    case '\r': terms_on_line_ = 0; return;
    case ' ':
    case '\t': return;
    case '#': state_ = State::comment; return;
    case '<':
      start_term();
      state_ = State::iri;
      break;
    case '"':
    case '\'':
      start_term();
      quotes_ = text_.substr(followed_, 3);
      if (quotes_ != R"(""")" && quotes_ != "'''") quotes_ = quotes_.substr(0, 1);
      skip_ = quotes_.size() - 1;
      state_ = State::string;
      break;
    case '[':
    case '(':
    case '{':
      start_term();
      ++depth_;
      break;
    case ']':
    case ')':
    case '}': depth_ -= depth_ != 0 ? 1 : 0; break;
    case ',':
    case ';':
    case '^': break;
    case '.':
      if (before == State::word) state_ = State::word;
      break;
    default:
      if (before != State::word && (letter != '@' || (last_ != '"' && last_ != '\''))) start_term();
      skip_ = letter == '\\' ? 1 : 0;
      state_ = State::word;
  }
  last_ = letter;
}

}  // namespace wits::rdf
