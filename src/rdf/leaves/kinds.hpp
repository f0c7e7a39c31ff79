#pragma once

#include "runtime/node_kind.hpp"

namespace wits::beliefs {

// An argument that is none of a leaf's parameters gives a variable of its request a value.

const detail::NodeKind& ask_kind();
const detail::NodeKind& await_kind();
const detail::NodeKind& query_kind();
const detail::NodeKind& update_kind();
const detail::NodeKind& infer_kind();
const detail::NodeKind& tell_kind();
const detail::NodeKind& instruct_kind();
const detail::NodeKind& call_kind();
const detail::NodeKind& perceive_kind();
/// A faculty, whose Node::target is its key.
const detail::NodeKind& derive_kind();

std::vector<const detail::NodeKind*> leaf_kinds();
std::vector<const detail::NodeKind*> faculty_kinds();

}  // namespace wits::beliefs
