#pragma once

// Thrift, unframed, over sockets on which every wait has an end.

#include <thrift/TProcessor.h>

#include "opaque.hpp"
#include "server/http/socket.hpp"

namespace wits::mosim {

inline constexpr int max_message_bytes = 32 << 20;
inline constexpr int max_container_items = 1'000'000;

enum class Encoding : std::uint8_t { binary, compact };

std::shared_ptr<Protocol> protocol_over(
    const std::shared_ptr<apache::thrift::transport::TTransport>& transport, Encoding encoding);
/// For calls to a peer, until the socket's deadline.
std::shared_ptr<Protocol> protocol_over(net::Socket& socket);

/// Listens, and serves each client until it leaves or sends what is malformed.
Result<std::unique_ptr<net::Listener>> listen(
    const net::Address& at, Encoding encoding,
    const std::shared_ptr<apache::thrift::TProcessor>& processor);

}  // namespace wits::mosim
