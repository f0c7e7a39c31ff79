#pragma once

#include "wits/node.hpp"

namespace wits {

/// For BrainBuilder::add: a key that holds the `aggregate` of the last `window` samples of `value`.
/// That is `newest`, `oldest`, `min`, `max`, `average`, `conjunction`, `disjunction`, `always`,
/// `count` or `at_least`. Through Node::with it takes `every`, `equals` and `times`.
Node samples(Text key, Text value, Text aggregate, Text window = 200);

}  // namespace wits
