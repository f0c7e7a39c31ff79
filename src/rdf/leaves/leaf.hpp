#pragma once

// What the leaves' compile functions have in common.

#include "rdf/leaves/request_site.hpp"

namespace wits::beliefs {

/// A node's arguments: those for its kind's parameters, and the rest, which are for variables.
class LeafArguments {
 public:
  LeafArguments(detail::Compiler& compiler, const Node& node);

  /// Null if it was left out and has no default.
  [[nodiscard]] const Text* find(std::string_view parameter) const;
  [[nodiscard]] bool flag(std::string_view parameter) const;
  /// The store that `store` names.
  [[nodiscard]] Place store();
  /// Those that `from` names, or else `usual`.
  [[nodiscard]] std::vector<Place> from(const Place& usual);
  /// Compiles a request with its variables. Nothing if it was left out or has an error.
  std::optional<RequestSite> request(std::string_view parameter,
                                     const RequestSite::Options& options);
  /// Reports variables that no request has. Gives whether the node is free of errors.
  bool finish();

  Setup& setup;

 private:
  struct Variable {
    Text name;
    TermExpression value;
    bool used = false;
  };

  detail::Compiler& compiler_;
  Node own_;
  std::optional<detail::Bound> bound_;
  std::vector<Variable> variables_;
  std::vector<std::string> known_;  ///< The variables that its requests have.
  bool whole_ = true;
};

/// Writes the answer of a SELECT to keys.
class Outputs {
 public:
  Outputs() = default;
  /// `list` has `key` or `key = variable`, between commas. It may be null.
  Outputs(detail::Compiler& compiler, const Text* list, const RequestSite& request);
  /// The first column goes to the key.
  static Outputs first_column(detail::Compiler& compiler, const Text& key,
                              const RequestSite& request);

  /// A list gets its column, and any other key the first row, or zero. False after a fault.
  bool write(const Access& access) const;

 private:
  static constexpr std::size_t no_column = ~std::size_t{0};

  struct Output {
    std::uint32_t key;
    std::size_t column;
    std::array<std::size_t, 3> axes;  ///< For a vec3 without a column: ?v_x, ?v_y and ?v_z.
    detail::Spot spot;
  };

  void add(detail::Compiler& compiler, const Text& key, std::string_view variable,
           const RequestSite& request);
  static std::optional<Value> cell(const Access& access, const Output& output, std::size_t row,
                                   Kind kind);

  std::vector<Output> outputs_;
};

/// A leaf whose tick is `Status function(const Access&)`, and which keeps no state.
template <class Function>
detail::Compiled make_leaf(detail::Compiler& compiler, std::uint32_t reads, Function function) {
  class Leaf final : public detail::Behavior {
   public:
    Leaf(const Setup& setup, Function body) : setup_(setup), body_(std::move(body)) {}
    Status tick(detail::Frame& frame, std::byte* /*state*/) const override {
      return body_(Access(detail::worker_of(frame), setup_));
    }
    void halt(detail::Frame& /*frame*/, std::byte* /*state*/) const override {}

   private:
    const Setup& setup_;
    Function body_;
  };
  return detail::StateLayout().finish(compiler.make<Leaf>(Setup::of(compiler), std::move(function)),
                                      reads);
}

/// The leaf that runs an update on `target`, whatever kind of store that is.
detail::Compiled update_leaf(detail::Compiler& compiler, const RequestSite& request,
                             const Place& target);

/// A kind of leaf that takes `parameters` and variables.
detail::NodeKind leaf_kind(std::string_view name, std::vector<Parameter> parameters,
                           detail::Compiled (*compile)(detail::Compiler&, const detail::Bound&));
/// A parameter whose text is taken as written.
Parameter optional_word(const char* name);

constexpr Status success_if(bool succeeded) {
  return succeeded ? Status::success : Status::failure;
}

/// Access::store, and a fault if the store is full.
bool store_graph(const Access& access, const Place& place, const rdf::Store& graph, Merge way,
                 detail::Spot spot);

}  // namespace wits::beliefs
