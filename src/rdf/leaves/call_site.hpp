#pragma once

// Calls that leave the runtime, to a service of the host's or to an address.

#include "rdf/beliefs/setup.hpp"
#include "runtime/jobs/job.hpp"

namespace wits::beliefs {

/// A reply past this size counts as none.
inline constexpr std::size_t max_reply_bytes = std::size_t{8} << 20;

/// A place in a brain that has at most one call under way for each agent. It is a job, so it never
/// holds up a step, and a recording replays without it. Its node needs no state for it.
class CallSite final : public detail::JobSite {
 public:
  /// A node that has several gives each another `purpose`.
  explicit CallSite(detail::Compiler& compiler, std::string_view purpose = "call");

  /// It is sent at the end of the step. Then call `finish` in this tick and each later one.
  void start(detail::Worker& worker, const Call& call) const;
  /// Nothing while the call is under way, in which case it has arranged to wake the agent. A
  /// time-out, counted in simulated seconds, and a refusal are replies with the status 0.
  [[nodiscard]] std::optional<Reply> finish(detail::Worker& worker) const;
  /// Forgets the call, if there is one.
  void abandon(detail::Worker& worker) const;

  // For its job.
  [[nodiscard]] Call call_of(const detail::Worker& worker) const;
  void deliver(detail::Worker& worker, std::span<const std::byte> reply) const;
  [[nodiscard]] const Setup& setup() const { return setup_; }

 private:
  const Setup& setup_;
  detail::Spot spot_;
  std::uint32_t message_;   ///< The key that holds the call, and then the reply.
  std::uint32_t deadline_;  ///< Where in the record its Alarm lies.
};

/// Whether it is a URL rather than the name of a service.
inline bool is_address(std::string_view name) { return name.find("://") != std::string_view::npos; }

/// Whether the host gave the brain a service of this name.
bool offers_service(const Actions& actions, std::string_view name);

/// Why a reply is no success; empty if it is one.
std::string failure_of(const Reply& reply);

/// Whether `address` is a URL whose host, or host and port, is listed. What could be read in two
/// ways, such as one with a user's name, is not.
bool is_allowed(std::string_view address, std::span<const std::string> hosts);

}  // namespace wits::beliefs
