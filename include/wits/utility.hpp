#pragma once

#include "wits/brain.hpp"
#include "wits/node.hpp"

/// Utility: options are scored, and one of the best runs. Settings have the names that they have in
/// brain files (docs/utility.md), and are given through Node::with.
namespace wits::utility {

// Curves, from a share of a range to a number from 0 to 1.
Node linear(Text slope = 1, Text offset = 0);
Node power(Text exponent = 2);
Node logistic(Text steepness = 10, Text midpoint = 0.5);
Node logit(Text steepness = 10, Text midpoint = 0.5);
Node bell(Text center = 0.5, Text width = 0.15);
/// Straight pieces through points such as `[[0, 0], [0.5, 0.8], [1, 1]]`.
Node points(Text list);

/// The behaviour.
Node choose(std::vector<Node> options);
Node option(Text name, Node behavior, std::vector<Node> considerations = {});
/// With the settings `low` and `high`, the curve's 0 and 1 become those.
Node consideration(Text input, Text from = 0, Text to = 1, Node curve = linear());

// Faculties, for BrainBuilder::add.
/// A float key whose first value is worked out for each agent, such as `random()`.
Node trait(Text name, Text initial);
/// A float key that falls by `decay` a second, and is the more urgent the lower it is.
Node motive(Text name, Text decay, Node curve = linear());
/// Makes the brain's agents objects that offer a gain for each of the named motives.
Node advertises(std::vector<Argument> gains);
/// Adds the function `NAME(place)`: the summed influence there of the agents tagged `of`.
Node influence(Text name, Text of, Text radius);

/// For brains that share a runtime: an error for each gain that is for none of their motives,
/// unless none of them has motives.
Diagnostics check_gains(std::span<const Brain> brains);

}  // namespace wits::utility
