#include "channel.hpp"

#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>
#include <thrift/transport/TVirtualTransport.h>

namespace wits::mosim {
namespace {

using apache::thrift::transport::TTransportException;

/// For a message to arrive once it has begun, and for its answer to be taken.
constexpr double message_seconds = 30;

class Channel final : public apache::thrift::transport::TVirtualTransport<Channel> {
 public:
  explicit Channel(net::Socket& socket) : socket_(socket) {}

  /// Waits for the next message, however long. False if none will come.
  bool await_message() {
    socket_.set_deadline(net::Deadline::max());
    const bool comes = taken_ < received_.size() || fill();
    socket_.set_deadline(net::after(message_seconds));
    return comes;
  }

  std::uint32_t read(std::uint8_t* into, std::uint32_t room) {
    if (taken_ == received_.size() && !fill()) fail();
    const std::size_t count = received_.copy(reinterpret_cast<char*>(into), room, taken_);
    taken_ += count;
    message_bytes_ += count;
    if (message_bytes_ > max_message_bytes) throw TTransportException("the message is too large");
    return static_cast<std::uint32_t>(count);
  }

  std::uint32_t readEnd() override {
    return static_cast<std::uint32_t>(std::exchange(message_bytes_, 0));
  }

  void write(const std::uint8_t* bytes, std::uint32_t size) { unsent_.append(bytes, bytes + size); }

  void flush() override {
    if (!socket_.write(std::exchange(unsent_, {}))) fail();
  }

 private:
  bool fill() {
    received_.resize(16384);
    const std::ptrdiff_t count = socket_.read(received_.data(), received_.size());
    received_.resize(static_cast<std::size_t>(std::max<std::ptrdiff_t>(count, 0)));
    taken_ = 0;
    return count > 0;
  }

  [[noreturn]] void fail() const {
    throw TTransportException(socket_.overdue() ? "no answer in time" : "the connection ended");
  }

  net::Socket& socket_;
  std::string received_;
  std::string unsent_;
  std::size_t taken_ = 0;
  std::size_t message_bytes_ = 0;
};

}  // namespace

std::shared_ptr<Protocol> protocol_over(
    const std::shared_ptr<apache::thrift::transport::TTransport>& transport, Encoding encoding) {
  using apache::thrift::protocol::TBinaryProtocol;
  using apache::thrift::protocol::TCompactProtocol;
  if (encoding == Encoding::compact) {
    return std::make_shared<TCompactProtocol>(transport, max_message_bytes, max_container_items);
  }
  return std::make_shared<TBinaryProtocol>(transport, max_message_bytes, max_container_items,
                                           /*strict_read=*/false, /*strict_write=*/true);
}

std::shared_ptr<Protocol> protocol_over(net::Socket& socket) {
  return protocol_over(std::make_shared<Channel>(socket), Encoding::compact);
}

Result<std::unique_ptr<net::Listener>> listen(
    const net::Address& at, Encoding encoding,
    const std::shared_ptr<apache::thrift::TProcessor>& processor) {
  auto listener = net::Listener::open(at);
  if (!listener) return listener;
  (*listener)->start([encoding, processor](net::Socket& socket) {
    const auto channel = std::make_shared<Channel>(socket);
    const auto protocol = protocol_over(channel, encoding);
    try {
      while (channel->await_message() && processor->process(protocol, protocol, nullptr)) {
      }
    } catch (const std::exception&) {
      // Unframed, there is no telling where the next message starts.
      return;
    }
  });
  return listener;
}

}  // namespace wits::mosim
