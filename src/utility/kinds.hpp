#pragma once

#include "runtime/node_kind.hpp"

namespace wits::utility {

/// Its children are options.
const detail::NodeKind& utility_kind();
/// Its children are considerations, then its behaviour. Node::name is its name.
const detail::NodeKind& option_kind();
/// Its child, if it has one, is a curve.
const detail::NodeKind& consideration_kind();
/// linear, power, logistic, logit, bell and points.
std::span<const detail::NodeKind> curve_kinds();

/// Faculties, whose Node::target is their name. A motive's child, if it has one, is a curve.
const detail::NodeKind& trait_kind();
const detail::NodeKind& motive_kind();
const detail::NodeKind& influence_kind();
/// A faculty whose children are gains. A gain's Node::target is a motive's name.
const detail::NodeKind& advertises_kind();
const detail::NodeKind& gain_kind();

/// An option's own name, or else that of what it runs; empty if it has neither.
std::string option_name(const Node& option);

}  // namespace wits::utility
