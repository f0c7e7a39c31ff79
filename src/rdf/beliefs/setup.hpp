#pragma once

// What a brain says about beliefs as a whole.

#include "rdf/beliefs/minds.hpp"
#include "runtime/compiler.hpp"

namespace wits::beliefs {

/// The kinds of faculty that make a Setup. Node::target is what each names.
const detail::NodeKind& settings_kind();
const detail::NodeKind& prefix_kind();
const detail::NodeKind& store_kind();
const detail::NodeKind& knowledge_kind();
const detail::NodeKind& project_kind();
const detail::NodeKind& appear_kind();

/// The store that every agent has, and the name for that of the behaviour in which a node stands.
inline constexpr std::string_view own_store = "agent";
inline constexpr std::string_view behavior_store = "behavior";

/// `rdf`, `rdfs`, `xsd`, `mosim` and `wits`.
const std::vector<rdf::Prefix>& usual_prefixes();
/// Problems that were found in `text` read alone, at their places in its file. With `indented`,
/// its later lines start in the column of its first.
Diagnostics placed_in(const Text& text, const Diagnostics& problems, bool indented = true);

/// An expression whose value becomes a term. `iri(text)` makes it an IRI.
struct TermExpression {
  static TermExpression compile(detail::Compiler& compiler, const Text& text);
  [[nodiscard]] rdf::Term term_for(const Value& given, detail::Worker& worker,
                                   const Setup& setup) const;

  detail::Expr value = nullptr;
  bool names_resource = false;
};

class Setup final : public detail::Pass {
 public:
  struct Knowledge {
    Place place;
    rdf::Store graph;
  };
  struct Projection {
    std::string predicate;
    TermExpression object;
  };

  /// That of the brain being compiled, made from its faculties when it is first asked for.
  static Setup& of(detail::Compiler& compiler);
  /// Null if the brain has no beliefs.
  static const Setup* find(const detail::Program& program);

  [[nodiscard]] const Place& own() const { return places_.front().second; }
  /// A store of this name, which is declared now if it is new.
  Place declare(detail::Compiler& compiler, const std::string& name, Place::Reach reach);
  /// A store that the brain declares, `agent`, `behavior` or `scene`. Nothing, after an error.
  std::optional<Place> resolve(detail::Compiler& compiler, const Text& name);
  /// The same once the brain is compiled. A behaviour's store is `behavior:NAME`.
  [[nodiscard]] std::optional<Place> place(std::string_view name) const;

  /// The bits of all its shared stores.
  [[nodiscard]] std::uint32_t shared_bits() const;

  [[nodiscard]] std::uint32_t service() const { return service_; }
  [[nodiscard]] std::span<const rdf::Prefix> prefixes() const { return prefixes_; }
  [[nodiscard]] std::span<const Knowledge> knowledge() const { return knowledge_; }
  /// What a request that reads `agent` reads too.
  [[nodiscard]] std::span<const Place> beneath() const { return beneath_; }
  [[nodiscard]] std::span<const Projection> projections() const { return projections_; }
  [[nodiscard]] const rdf::Budget& budget() const { return budget_; }
  [[nodiscard]] bool caches() const { return caches_; }

  /// Wakes those who wait for a shared store that changed.
  void sense(detail::Worker& worker) const override;
  void prepare(detail::Worker& worker, std::span<const std::uint16_t> slots) const override;

  std::uint32_t asks = 0;  ///< How many places Mind::answers needs.
  /// They keep keys equal to answers, and have no state.
  std::vector<const detail::Behavior*> derivations;
  std::vector<const Node*> open_motions;  ///< Those whose bodies are being compiled.

 private:
  void read_faculties(detail::Compiler& compiler);
  void read_prefix(detail::Compiler& compiler, const detail::Bound& bound);
  void read_store(detail::Compiler& compiler, const detail::Bound& bound);
  void read_settings(detail::Compiler& compiler, const detail::Bound& bound);
  void read_knowledge(detail::Compiler& compiler, const detail::Bound& bound);
  void read_projection(detail::Compiler& compiler, const detail::Bound& bound);

  std::uint32_t service_ = 0;
  std::vector<std::pair<std::string, Place>> places_;
  std::vector<rdf::Prefix> prefixes_ = usual_prefixes();
  std::vector<Knowledge> knowledge_;
  std::vector<Place> beneath_;
  std::vector<Projection> projections_;
  rdf::Budget budget_{.work = 1'000'000};
  bool caches_ = true;
};

}  // namespace wits::beliefs
