#pragma once

#include "message.hpp"

namespace wits::http {

inline constexpr std::size_t default_reply_bytes = std::size_t{16} << 20;
inline constexpr int max_redirects = 5;

struct Call {
  std::string method = "GET";
  std::string url;
  Fields headers;
  std::string body;
  double timeout = 10;  ///< In seconds, for all of it, redirects included.
};

/// Calls the listed hosts and no others. Any number of threads may share it.
class Client {
 public:
  explicit Client(HostList allowed, std::size_t max_reply_bytes = default_reply_bytes)
      : allowed_(std::move(allowed)), max_reply_bytes_(max_reply_bytes) {}

  /// Waits for the reply, whatever its status. An error means that there was none.
  [[nodiscard]] Result<Response> send(const Call& call) const;
  /// Fails the calls that are under way, and all later ones.
  void cancel() const { stop_.raise(); }
  [[nodiscard]] const HostList& allowed() const { return allowed_; }

 private:
  HostList allowed_;
  std::size_t max_reply_bytes_;
  net::Stop stop_;
};

}  // namespace wits::http
