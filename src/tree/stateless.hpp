#pragma once

#include "runtime/compiler.hpp"

namespace wits::tree {

/// A leaf without state, whose tick is `Status function(Worker&)`. `reads` is as in Compiled.
template <class Function>
detail::Compiled make_stateless(detail::Compiler& compiler, std::uint32_t reads,
                                Function function) {
  class Leaf final : public detail::Behavior {
   public:
    explicit Leaf(Function body) : body_(std::move(body)) {}
    Status tick(detail::Frame& frame, std::byte* /*state*/) const override {
      return body_(worker_of(frame));
    }
    void halt(detail::Frame& /*frame*/, std::byte* /*state*/) const override {}

   private:
    Function body_;
  };
  return detail::StateLayout().finish(compiler.make<Leaf>(std::move(function)), reads);
}

/// A leaf that succeeds while the condition in `text` holds.
detail::Compiled make_check(detail::Compiler& compiler, const Text& text);

constexpr Status status_of(bool succeeded) { return succeeded ? Status::success : Status::failure; }

}  // namespace wits::tree
