#include <atomic>

#include "site.hpp"

namespace wits::test {
namespace {

/// Counts its visitors, tells them what they sent, and redirects them where they ask.
struct Peer {
  std::atomic<int> visits = 0;
  Site site{{{"GET", "/{rest...}", [this](const http::Request& r) { return answer(r); }},
             {"POST", "/{rest...}", [this](const http::Request& r) { return answer(r); }}}};

  http::Response answer(const http::Request& request) {
    ++visits;
    if (request.path == "/loop") return {.status = 302, .headers = {{"Location", "loop"}}};
    if (const std::string to(request.parameter("to")); !to.empty()) {
      return {.status = request.path == "/keep" ? 307 : 303, .headers = {{"Location", to}}};
    }
    return {.body = join(request.method, " ", request.path, " ", request.body,
                         request.header("Authorization"))};
  }
};

std::string outcome(const std::vector<std::string>& allowed, const http::Call& call) {
  const auto reply = http::Client(*http::HostList::parse(allowed), 1000).send(call);
  return reply ? reply->body : to_string(reply.diagnostics());
}

/// What comes of calling a peer that does this with its socket.
std::string outcome_against(const net::Listener::Serve& serve, double timeout = 60) {
  const auto listener = *net::Listener::open({"127.0.0.1", 0});
  listener->start(serve);
  const std::string host = listener->address().text();
  return outcome({host}, {.url = "http://" + host, .timeout = timeout});
}

TEST(HttpClientThreads, CallsOnlyListedHosts) {
  Peer listed;
  Peer other;
  const std::string host = listed.site.host();
  const std::string elsewhere = other.site.url("/");
  EXPECT_THAT(outcome({}, {.url = elsewhere}), testing::HasSubstr("--allow-host"));
  for (const std::string& url :
       {elsewhere, join("http://", host, "@", other.site.host()), join("ftp://", host),
        join("http://", other.site.host(), "#@", host),
        join("http://", other.site.host(), "\\@", host), listed.site.url("/?to=" + elsewhere),
        listed.site.url("/?to=//" + other.site.host())}) {
    EXPECT_THAT(outcome({host}, {.url = url}), testing::Not(testing::StartsWith("GET"))) << url;
  }
  EXPECT_EQ(other.visits, 0);
  EXPECT_EQ(listed.visits, 2);
  EXPECT_EQ(outcome({"LocalHost"}, {.url = join("HTTP://LOCALhost:", other.site.server.port())}),
            "GET / ");
  EXPECT_FALSE(http::HostList::parse({"http://a.test/"}));
}

TEST(HttpClientThreads, FollowsRedirectsAmongThem) {
  Peer first;
  Peer second;
  const std::vector hosts{first.site.host(), second.site.host()};
  const http::Fields secret{{"Authorization", "+secret"}};
  EXPECT_EQ(outcome(hosts, {"POST", first.site.url("/keep?to=/a%252Fb"), secret, "x"}),
            "POST /a%2Fb x+secret");
  EXPECT_EQ(outcome(hosts, {"POST", first.site.url("/?to=" + second.site.url("/b")), secret, "x"}),
            "GET /b ");
  EXPECT_THAT(outcome(hosts, {.url = first.site.url("/loop")}), testing::HasSubstr("redirects"));
}

TEST(HttpClientThreads, KeepsTextInItsPlace) {
  Peer peer;
  const std::vector hosts{peer.site.host()};
  EXPECT_EQ(outcome(hosts, {.url = peer.site.url("/a b\r\nX: é")}), "GET /a%20b%0D%0AX:%20%C3%A9 ");
  EXPECT_EQ(outcome(hosts, {"POST", peer.site.url("/"), {{"content-length", "1"}}, "abc"}),
            "POST / abc");
  EXPECT_THAT(outcome(hosts, {"GET", peer.site.url("/"), {{"A", "b\r\nC: d"}}}),
              testing::HasSubstr("forbids"));
  EXPECT_THAT(outcome(hosts, {"GET /x", peer.site.url("/")}), testing::HasSubstr("not a method"));
  EXPECT_EQ(peer.visits, 2);
}

TEST(HttpClientThreads, BoundsReplies) {
  for (const char* start : {"HTTP/1.1 200 OK\r\n\r\n", "HTTP/1.1 200 OK\r\nA: ",
                            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"}) {
    const auto flood = [start](net::Socket& socket) {
      for (std::string piece = start; socket.write(piece);) piece.assign(4096, '1');
    };
    EXPECT_THAT(outcome_against(flood), testing::HasSubstr("more than 1000 bytes")) << start;
  }
}

TEST(HttpClientThreads, GivesUpOnSlowAndDeadPeers) {
  const auto drip = [](net::Socket& socket) {
    while (socket.write("H")) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  EXPECT_THAT(outcome_against(drip, 0.2), testing::HasSubstr("in time"));
  EXPECT_THAT(outcome_against([](net::Socket&) {}), testing::HasSubstr("no answer"));
}

}  // namespace
}  // namespace wits::test
