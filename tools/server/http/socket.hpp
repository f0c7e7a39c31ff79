#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "wits/diagnostics.hpp"

/// TCP on which every wait has an end.
namespace wits::net {

using Deadline = std::chrono::steady_clock::time_point;
Deadline after(double seconds);

struct Address {
  std::string host;  ///< In lower case; an IPv6 address has no brackets.
  int port = 0;

  /// `host:port`, as in a URL.
  [[nodiscard]] std::string text() const;
  friend bool operator==(const Address&, const Address&) = default;
};

/// Raised once, from any thread, to end every wait that was given it.
class Stop {
 public:
  Stop();
  Stop(const Stop&) = delete;
  Stop& operator=(const Stop&) = delete;
  ~Stop();

  void raise() const;
  [[nodiscard]] bool raised() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

class Socket {
 public:
  /// Owns the descriptor, which must not block.
  Socket(int descriptor, const Stop& stop) : descriptor_(descriptor), stop_(&stop) {}
  Socket(Socket&& other) noexcept;
  Socket& operator=(Socket&&) = delete;
  ~Socket();

  static Result<Socket> connect(const Address& to, Deadline deadline, const Stop& stop);

  /// For all the reading and writing from now on.
  void set_deadline(Deadline deadline) { deadline_ = deadline; }
  [[nodiscard]] bool overdue() const { return std::chrono::steady_clock::now() >= deadline_; }
  enum class For : std::uint8_t { reading, writing };
  /// False at the deadline or the stop.
  [[nodiscard]] bool wait(For what) const;
  /// How many bytes came: 0 at the end, negative on a failure.
  [[nodiscard]] std::ptrdiff_t read(char* into, std::size_t room) const;
  [[nodiscard]] bool write(std::string_view bytes) const;
  /// Whether the peer has closed its side, or the stop was raised. It does not wait.
  [[nodiscard]] bool ended() const;
  /// Discards what still comes, briefly: closing on unread bytes would destroy our last reply.
  void linger();

  [[nodiscard]] Address local_address() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Gives up the descriptor.
  int release() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_;
  const Stop* stop_;
  Deadline deadline_ = Deadline::max();
};

/// `localhost`, or a loopback address in numbers.
bool is_loopback(std::string_view host);
bool is_numeric(const std::string& host);

/// Listens, and gives each connection a thread.
class Listener {
 public:
  /// Further clients wait until one leaves.
  static constexpr std::size_t max_connections = 256;
  using Serve = std::function<void(Socket&)>;

  /// Port 0 takes any that is free. Nobody is served before `start`.
  static Result<std::unique_ptr<Listener>> open(const Address& at);
  /// Ends all waiting, and returns when every `Serve` has.
  ~Listener();

  void start(Serve serve);
  /// Where it listens, in numbers.
  [[nodiscard]] Address address() const { return socket_->local_address(); }

 private:
  struct Client {
    std::thread thread;
    bool left = false;
  };

  void accept_all();
  void wait_for_room();

  Stop stop_;
  std::optional<Socket> socket_;
  Serve serve_;
  std::thread acceptor_;
  std::mutex mutex_;
  std::condition_variable departure_;
  std::list<Client> clients_;
};

}  // namespace wits::net
