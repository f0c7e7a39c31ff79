#pragma once

// How a node speaks HTTP.

#include "rdf/ajan/parts.hpp"

namespace wits::ajan {

class Binding {
 public:
  /// A GET.
  Binding();
  /// An action's body is a request over its input; a message's, over a knowledge base.
  Binding(Requests& requests, const detail::Bound& bound, bool over_input);

  /// Nothing after a fault. It uses the desk's `spare`.
  [[nodiscard]] std::optional<beliefs::Call> call(const Access& access,
                                                  const rdf::Store* input = nullptr) const;
  [[nodiscard]] const std::string& address() const { return call_.address; }

 private:
  bool add_headers(const Access& access, const rdf::Store* input, beliefs::Call& call) const;
  bool add_body(const Access& access, const rdf::Store* input, beliefs::Call& call) const;

  beliefs::Call call_;
  Query body_;
  Query more_headers_;
};

}  // namespace wits::ajan
