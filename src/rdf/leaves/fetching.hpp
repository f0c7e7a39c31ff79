#pragma once

// SERVICE and LOAD, which must not wait within a step. A request that has them is first rehearsed.
// What it asks for is fetched as a job, and it is rehearsed again, until every reply is at hand.

#include "rdf/leaves/request_site.hpp"

namespace wits::beliefs {

/// `leaf`, which runs `request`, behind the fetching that this needs. `target` is an update's.
detail::Compiled with_fetching(detail::Compiler& compiler, const RequestSite& request,
                               const Place& target, const detail::Compiled& leaf);

/// SERVICE and LOAD as calls over HTTP, which `reply_to` answers.
rdf::Remote remote_through(const std::function<Reply(const Call&)>& reply_to);

/// Answers from the replies in `key`.
rdf::Remote fetched_replies(detail::Worker& worker, std::uint32_t key);

}  // namespace wits::beliefs
