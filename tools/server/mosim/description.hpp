#pragma once

// MOSIM's structs as RDF, in AJAN's words, and the other way round.

#include <mosim_types.h>

#include "rdf/store/store.hpp"
#include "server/http/socket.hpp"
#include "wits/beliefs.hpp"

namespace wits::mosim {

/// A graph that is being written.
class Description {
 public:
  rdf::OwnedTerm new_blank(std::string_view type);
  void add(const rdf::Term& subject, std::string_view property, const rdf::Term& object);
  void add_transform(const rdf::Term& subject, const Opaque& transform);
  /// It is named after the peer that has it. Throws if its property `RDF` is no Turtle.
  void add_object(const net::Address& scene, const Opaque& object);
  void add_mmu(const Opaque& mmu, int order);

  [[nodiscard]] beliefs::Graph graph() const;

 private:
  rdf::OwnedTerm add_part(const rdf::Term& subject, std::string_view property,
                          std::string_view type, std::string_view id, const Opaque& part);
  void add_constraint(const rdf::Term& subject, const Opaque& constraint);
  void add_property(const net::Address& scene, const rdf::Term& subject, const std::string& name,
                    std::string_view text);
  void add_turtle(const rdf::Term& subject, std::string_view text);

  rdf::Store store_;
  std::size_t blanks_ = 0;
};

/// What a motion's graph says beside its ID, type and properties.
class MotionDetails {
 public:
  explicit MotionDetails(const beliefs::Motion& motion);

  /// The value of `mosim:NAME`, or else `fallback`.
  [[nodiscard]] std::string text(std::string_view name, std::string_view fallback = {}) const;
  [[nodiscard]] std::vector<Opaque> constraints() const;

 private:
  rdf::Store store_;
};

}  // namespace wits::mosim
