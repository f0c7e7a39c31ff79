#include "wire.hpp"

#include <httplib.h>

#include <array>

#include "core/text.hpp"

namespace wits::http {
namespace {

/// What cpp-httplib reads and writes. Its own streams limit neither a message's size nor its time.
class BoundedStream final : public httplib::Stream {
 public:
  explicit BoundedStream(net::Socket& socket, SSL* tls = nullptr) : socket_(socket), tls_(tls) {}

  /// Starts on a message, and takes its head. Nothing if it is too long or does not come.
  std::optional<std::string> take_head(std::size_t max_body_bytes) {
    buffer_.erase(0, std::exchange(taken_, 0));
    allowance_ = max_head_bytes;
    std::size_t end = 0;
    for (std::size_t from = 0; (end = buffer_.find("\r\n\r\n", from)) == std::string::npos;) {
      from = buffer_.size() - std::min<std::size_t>(buffer_.size(), 3);
      if (fill() <= 0) return std::nullopt;
    }
    // Chunks take more room than what they carry.
    allowance_ = 2 * max_body_bytes + max_head_bytes;
    taken_ = end + 4;
    return buffer_.substr(0, taken_);
  }

  /// Puts a head back. cpp-httplib percent-decodes the values of headers, which this undoes.
  void give_head(std::string_view head) {
    std::string escaped;
    for (const char letter : head) letter == '%' ? escaped += "%25" : escaped += letter;
    buffer_.replace(0, std::exchange(taken_, 0), escaped);
  }

  /// For a client: the next read starts a reply.
  void expect_reply(std::size_t max_body_bytes) { reply_bytes_ = max_body_bytes; }
  [[nodiscard]] bool exhausted() const { return allowance_ == 0; }
  /// Waits for the first byte of a message.
  [[nodiscard]] bool is_readable() const override {
    return taken_ < buffer_.size() || socket_.wait(net::Socket::For::reading);
  }
  [[nodiscard]] bool is_writable() const override { return true; }

  ssize_t read(char* into, std::size_t room) override {
    if (const auto limit = std::exchange(reply_bytes_, std::nullopt)) {
      const auto head = take_head(*limit);
      if (!head) return -1;
      give_head(*head);
    }
    if (taken_ == buffer_.size()) {
      buffer_.clear();
      taken_ = 0;
      if (const ssize_t count = fill(); count <= 0) return count;
    }
    const std::size_t count = buffer_.copy(into, room, taken_);
    taken_ += count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    if (tls_ == nullptr) return socket_.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
    return over_tls([&] { return SSL_write(tls_, bytes, static_cast<int>(size)); });
  }

  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  /// The library would refuse a descriptor that is too high for `select`.
  [[nodiscard]] socket_t socket() const override { return 0; }

 private:
  template <class Operation>
  ssize_t over_tls(const Operation& operation) {
    while (!socket_.overdue()) {
      const int count = operation();
      const int error = SSL_get_error(tls_, count);
      if (error == SSL_ERROR_NONE || error == SSL_ERROR_ZERO_RETURN) return std::max(count, 0);
      const bool reading = error == SSL_ERROR_WANT_READ;
      if (!reading && error != SSL_ERROR_WANT_WRITE) break;
      if (!socket_.wait(reading ? net::Socket::For::reading : net::Socket::For::writing)) break;
    }
    return -1;
  }

  ssize_t fill() {
    if (exhausted()) return -1;
    std::array<char, 16384> piece;
    const std::size_t room = std::min(piece.size(), allowance_);
    const ssize_t count = tls_ == nullptr ? socket_.read(piece.data(), room) : over_tls([&] {
      return SSL_read(tls_, piece.data(), static_cast<int>(room));
    });
    if (count <= 0) return count;
    buffer_.append(piece.data(), static_cast<std::size_t>(count));
    allowance_ -= static_cast<std::size_t>(count);
    return count;
  }

  net::Socket& socket_;
  SSL* tls_;
  std::string buffer_;
  std::size_t taken_ = 0;
  std::size_t allowance_ = max_head_bytes;
  std::optional<std::size_t> reply_bytes_;
};

class Conversation final : httplib::Server {
 public:
  Conversation(net::Socket& socket, const Reception& reception)
      : socket_(socket), stream_(socket), reception_(reception) {
    set_keep_alive_timeout(static_cast<time_t>(reception.timeout));
    set_keep_alive_max_count(1'000'000);
    // Without one, the library takes itself to be shutting down and streams nothing.
    svr_sock_ = socket.descriptor();
    set_pre_routing_handler([this](const httplib::Request& /*raw*/, httplib::Response& out) {
      if (has_body_ && !refusal_) return HandlerResponse::Unhandled;
      respond(out);
      return HandlerResponse::Handled;
    });
    const HandlerWithContentReader with_body = [this](const auto& /*raw*/, httplib::Response& out,
                                                      const httplib::ContentReader& reader) {
      read_body(reader);
      respond(out);
    };
    Post("/", with_body).Put("/", with_body).Patch("/", with_body).Delete("/", with_body);
  }

  void run() {
    for (bool closed = false; !closed && in_step_;) {
      socket_.set_deadline(net::after(reception_.timeout));
      if (!stream_.is_readable()) return;
      socket_.set_deadline(net::after(reception_.timeout));
      if (!start_request()) break;
      in_step_ = false;
      if (!process_request(stream_, false, closed, [this](auto& raw) { screen(raw); })) return;
    }
    socket_.linger();
  }

 private:
  /// Keeps the target from the library, which refuses a second `?` and routes by recursion.
  bool start_request() {
    auto head = stream_.take_head(reception_.max_body_bytes);
    const std::size_t start = head ? head->find(' ') + 1 : 0;
    const std::size_t end = head ? head->rfind(' ', head->find('\r')) : 0;
    if (start == 0 || end == std::string::npos || end <= start) {
      const char* status = stream_.exhausted() ? "431 Request Header Fields Too Large"
                           : head              ? "400 Bad Request"
                                               : "408 Request Timeout";
      if (head || stream_.exhausted() || socket_.overdue()) {
        std::ignore = socket_.write(
            join("HTTP/1.1 ", status, "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"));
      }
      return false;
    }
    const std::string target = head->substr(start, end - start);
    request_ = {.path = target.substr(0, target.find('?'))};
    request_.query = parse_form(target.substr(std::min(request_.path.size() + 1, target.size())));
    stream_.give_head(head->replace(start, end - start, "/"));
    return true;
  }

  [[nodiscard]] Response too_large() const {
    return plain(413, join("the body is larger than ", reception_.max_body_bytes, " bytes"));
  }

  void screen(httplib::Request& raw) {
    request_.method = raw.method;
    request_.headers.assign(raw.headers.begin(), raw.headers.end());
    const std::string_view stated = request_.header("Content-Length");
    const bool chunked = raw.has_header("Transfer-Encoding");
    const double length = parse_number(stated).value_or(0);
    has_body_ = chunked || length > 0;
    refusal_ = reception_.screen(request_);
    if (!refusal_ && length > static_cast<double>(reception_.max_body_bytes))
      refusal_ = too_large();
    if (stated.find_first_not_of("0123456789") != std::string_view::npos ||
        raw.get_header_value_count("Content-Length") + (chunked ? 1 : 0) > 1) {
      has_body_ = true;
      refusal_ = plain(400, "the length of the body is unclear");
    } else if (!refusal_ && has_body_ && (raw.method == "GET" || raw.method == "HEAD")) {
      refusal_ = plain(400, join("a ", raw.method, " has no body"));
    }
    // The library would act on these: by ranges, by slow compression, by parsing forms.
    raw.ranges.clear();
    raw.headers.erase("Accept-Encoding");
    raw.headers.erase("Content-Type");
    if (refusal_) raw.headers.erase("Expect");
    raw_ = &raw;
  }

  void read_body(const httplib::ContentReader& reader) {
    bool fits = true;
    const bool whole = reader([&](const char* bytes, std::size_t size) {
      fits = request_.body.size() + size <= reception_.max_body_bytes;
      if (fits) request_.body.append(bytes, size);
      return fits;
    });
    if (whole) return;
    refusal_ = !fits || stream_.exhausted() ? too_large()
               : socket_.overdue()          ? plain(408, "the body took too long")
                                            : plain(400, "the body is cut short or malformed");
  }

  void respond(httplib::Response& out) {
    // What is left of a body would be taken for the next request.
    in_step_ = !(refusal_ && has_body_);
    if (!in_step_) {
      raw_->headers.erase("Connection");
      raw_->set_header("Connection", "close");
    }
    Response response = refusal_ ? std::move(*refusal_) : reception_.answer(request_);
    reception_.finish(request_, response);
    socket_.set_deadline(net::after(reception_.timeout));
    out.status = response.status;
    for (const auto& [name, value] : response.headers) {
      if (is_valid_header(name, value)) out.set_header(name, value);
    }
    if (response.stream) {
      out.set_chunked_content_provider(response.content_type, streaming(response.stream));
    } else {
      out.body = std::move(response.body);
      if (!response.content_type.empty()) out.set_header("Content-Type", response.content_type);
    }
  }

  httplib::ContentProviderWithoutLength streaming(const std::function<void(const Send&)>& make) {
    return [this, make](std::size_t /*offset*/, httplib::DataSink& sink) {
      make([&](std::string_view piece) {
        socket_.set_deadline(net::after(reception_.timeout));
        return !socket_.ended() && (piece.empty() || sink.write(piece.data(), piece.size()));
      });
      sink.done();
      return true;
    };
  }

  net::Socket& socket_;
  BoundedStream stream_;
  const Reception& reception_;
  Request request_;
  httplib::Request* raw_ = nullptr;
  std::optional<Response> refusal_;
  bool has_body_ = false;
  bool in_step_ = true;
};

/// The library's client, plain or with TLS, on a socket that is already connected.
template <class Library>
class Caller final : Library {
 public:
  Caller(const Exchange& request, net::Socket& socket)
      : Library(request.url.address.host, request.url.address.port),
        request_(request),
        connection_(socket) {
    const auto left = request.deadline - std::chrono::steady_clock::now();
    this->set_connection_timeout(std::max(left, net::Deadline::duration(0)));
    this->set_url_encode(false);
  }

  Result<Response> call() {
    Response reply;
    httplib::Request out;
    out.method = request_.method;
    out.path = request_.url.target;
    out.headers.insert(request_.headers.begin(), request_.headers.end());
    out.body = request_.body;
    out.content_receiver = [&](const char* bytes, std::size_t size, auto /*at*/, auto /*total*/) {
      too_large_ = reply.body.size() + size > request_.max_reply_bytes;
      if (!too_large_) reply.body.append(bytes, size);
      return !too_large_;
    };
    httplib::Response in;
    httplib::Error error = httplib::Error::Success;
    if (!this->send(out, in, error) || too_large_) return failure(error);
    reply.status = in.status;
    reply.content_type = in.get_header_value("Content-Type");
    reply.headers.assign(in.headers.begin(), in.headers.end());
    return reply;
  }

 private:
  using Socket = typename httplib::ClientImpl::Socket;

  bool create_and_connect_socket(Socket& socket, httplib::Error& /*error*/) override {
    socket.sock = fcntl(connection_.descriptor(), F_DUPFD_CLOEXEC, 0);
    return socket.is_open();
  }

  bool process_socket(const Socket& socket, std::function<bool(httplib::Stream&)> use) override {
    // The handshake leaves the socket blocking.
    fcntl(socket.sock, F_SETFL, O_NONBLOCK);
    BoundedStream stream(connection_, socket.ssl);
    stream.expect_reply(request_.max_reply_bytes);
    const bool done = use(stream);
    too_large_ = too_large_ || stream.exhausted();
    return done;
  }

  [[nodiscard]] Diagnostics failure(httplib::Error error) const {
    const std::string cause =
        too_large_              ? join("sent more than ", request_.max_reply_bytes, " bytes")
        : connection_.overdue() ? "did not answer in time"
                                : join("gave no answer (", httplib::to_string(error), ")");
    Diagnostics problems;
    problems.error({}, join(request_.url.address.text(), " ", cause));
    return problems;
  }

  const Exchange& request_;
  net::Socket& connection_;
  bool too_large_ = false;
};

}  // namespace

void converse(net::Socket& socket, const Reception& reception) {
  Conversation(socket, reception).run();
}

Result<Response> exchange(const Exchange& request, const net::Stop& stop) {
  auto socket = net::Socket::connect(request.url.address, request.deadline, stop);
  if (!socket) return socket.diagnostics();
  if (!request.url.secure) return Caller<httplib::ClientImpl>(request, *socket).call();
  // OpenSSL writes without MSG_NOSIGNAL.
  signal(SIGPIPE, SIG_IGN);
  return Caller<httplib::SSLClient>(request, *socket).call();
}

}  // namespace wits::http
