#include "socket.hpp"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "core/text.hpp"

namespace wits::net {
namespace {

constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

using Resolved = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

Resolved resolve(const Address& address) {
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int error =
      getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &wanted, &found);
  return {error == 0 ? found : nullptr, freeaddrinfo};
}

void turn_on(int descriptor, int level, int option) {
  const int yes = 1;
  setsockopt(descriptor, level, option, &yes, sizeof yes);
}

Diagnostics socket_failure(std::string_view doing, const Address& address, int error) {
  Diagnostics problems;
  problems.error({}, join("cannot ", doing, " ", address.text(), ": ",
                          error == 0 ? "no such host" : std::generic_category().message(error)));
  return problems;
}

bool would_block() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Deadline after(double seconds) {
  const std::chrono::duration<double> span(std::min(seconds, 1e8));
  return std::chrono::steady_clock::now() + std::chrono::duration_cast<Deadline::duration>(span);
}

std::string Address::text() const {
  return host.find(':') == std::string::npos ? join(host, ":", port) : join("[", host, "]:", port);
}

Stop::Stop() : descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}
Stop::~Stop() { close(descriptor_); }
void Stop::raise() const { eventfd_write(descriptor_, 1); }

bool Stop::raised() const {
  pollfd watched{descriptor_, POLLIN, 0};
  return poll(&watched, 1, 0) > 0;
}

Socket::Socket(Socket&& other) noexcept
    : descriptor_(other.release()), stop_(other.stop_), deadline_(other.deadline_) {}

Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<Socket> Socket::connect(const Address& to, Deadline deadline, const Stop& stop) {
  const Resolved resolved = resolve(to);
  int error = 0;
  for (const addrinfo* each = resolved.get(); each != nullptr; each = each->ai_next) {
    Socket socket(::socket(each->ai_family, SOCK_STREAM | socket_flags, 0), stop);
    socket.set_deadline(deadline);
    turn_on(socket.descriptor_, IPPROTO_TCP, TCP_NODELAY);
    error = ::connect(socket.descriptor_, each->ai_addr, each->ai_addrlen) == 0 ? 0 : errno;
    if (error == EINPROGRESS) {
      socklen_t size = sizeof error;
      error = ETIMEDOUT;
      if (socket.wait(For::writing)) {
        getsockopt(socket.descriptor_, SOL_SOCKET, SO_ERROR, &error, &size);
      }
    }
    if (error == 0) return socket;
  }
  return socket_failure("reach", to, error);
}

bool Socket::wait(For what) const {
  const short events = what == For::reading ? POLLIN : POLLOUT;
  while (!overdue()) {
    std::array watched{pollfd{descriptor_, events, 0}, pollfd{stop_->descriptor(), POLLIN, 0}};
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
    const auto milliseconds = static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, 60'000));
    if (poll(watched.data(), watched.size(), milliseconds) > 0) return watched[1].revents == 0;
  }
  return false;
}

std::ptrdiff_t Socket::read(char* into, std::size_t room) const {
  while (wait(For::reading)) {
    const std::ptrdiff_t count = recv(descriptor_, into, room, 0);
    if (count >= 0 || !would_block()) return count;
  }
  return -1;
}

bool Socket::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const std::ptrdiff_t count = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!would_block() || !wait(For::writing)) {
      return false;
    }
  }
  return true;
}

bool Socket::ended() const {
  std::array watched{pollfd{descriptor_, POLLRDHUP, 0}, pollfd{stop_->descriptor(), POLLIN, 0}};
  return poll(watched.data(), watched.size(), 0) > 0;
}

void Socket::linger() {
  shutdown(descriptor_, SHUT_WR);
  set_deadline(after(2));
  std::array<char, 16384> discarded{};
  while (read(discarded.data(), discarded.size()) > 0) {
  }
}

Address Socket::local_address() const {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  getsockname(descriptor_, address, &size);
  getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
              NI_NUMERICHOST | NI_NUMERICSERV);
  return {host.data(), static_cast<int>(parse_number(port.data()).value_or(0))};
}

bool is_numeric(const std::string& host) {
  in6_addr room{};
  return inet_pton(AF_INET, host.c_str(), &room) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &room) == 1;
}

bool is_loopback(std::string_view host) {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && is_numeric(std::string(host)));
}

Result<std::unique_ptr<Listener>> Listener::open(const Address& at) {
  auto listener = std::make_unique<Listener>();
  // Clients that resolve `localhost` to ::1 fall back on this one, but not the other way round.
  const Resolved resolved = resolve({at.host == "localhost" ? "127.0.0.1" : at.host, at.port});
  if (!resolved) return socket_failure("listen on", at, 0);
  const int descriptor = socket(resolved->ai_family, SOCK_STREAM | socket_flags, 0);
  listener->socket_.emplace(descriptor, listener->stop_);
  turn_on(descriptor, SOL_SOCKET, SO_REUSEADDR);
  if (bind(descriptor, resolved->ai_addr, resolved->ai_addrlen) != 0 ||
      listen(descriptor, SOMAXCONN) != 0) {
    return socket_failure("listen on", at, errno);
  }
  return listener;
}

Listener::~Listener() {
  stop_.raise();
  if (acceptor_.joinable()) acceptor_.join();
  for (Client& client : clients_) client.thread.join();
}

void Listener::start(Serve serve) {
  serve_ = std::move(serve);
  acceptor_ = std::thread([this] { accept_all(); });
}

void Listener::wait_for_room() {
  std::unique_lock lock(mutex_);
  departure_.wait(lock, [this] {
    clients_.remove_if([](Client& client) {
      if (client.left) client.thread.join();
      return client.left;
    });
    return clients_.size() < max_connections;
  });
}

void Listener::accept_all() {
  while (socket_->wait(Socket::For::reading)) {
    wait_for_room();
    const int descriptor = accept4(socket_->descriptor(), nullptr, nullptr, socket_flags);
    if (descriptor < 0) {
      // Out of descriptors, most likely; asking again at once would spin.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      continue;
    }
    turn_on(descriptor, IPPROTO_TCP, TCP_NODELAY);
    const std::lock_guard lock(mutex_);
    Client& client = clients_.emplace_back();
    client.thread = std::thread([this, descriptor, &client] {
      {
        Socket socket(descriptor, stop_);
        serve_(socket);
      }
      const std::lock_guard leaving(mutex_);
      client.left = true;
      departure_.notify_one();
    });
  }
}

}  // namespace wits::net
