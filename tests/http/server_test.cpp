#include <rapidcheck.h>

#include <future>

#include "site.hpp"

namespace wits::test {
namespace {

using http::plain;
using http::Request;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::vector<http::Route> echo_routes() {
  return {{"GET", "/", [](const Request&) { return plain(200, "home"); }},
          {"GET", "/names/{name}",
           [](const Request& request) {
             return http::Response{.body = join(request.part("name"), "|", request.parameter("q")),
                                   .headers = {{"X-Name", request.part("name")}}};
           }},
          {"GET", "/files/{path...}", [](const Request& r) { return plain(200, r.part("path")); }},
          {"POST", "/echo", [](const Request& r) { return http::Response{.body = r.body}; }}};
}

std::string head(std::string_view line, std::string_view headers = "Host: localhost\r\n") {
  return join(line, " HTTP/1.1\r\nConnection: close\r\n", headers, "\r\n");
}

TEST(HttpServerThreads, Routes) {
  const Site site(echo_routes());
  EXPECT_EQ(site.call("GET", "/").body, "home\n");
  EXPECT_EQ(site.call("GET", "/names/a%2Fb+c/?q=x+?y%26").body, "a/b+c|x ?y&");
  EXPECT_EQ(site.call("GET", "/files/a/b.js").body, "a/b.js\n");
  EXPECT_EQ(site.call("GET", "/names/").status, 404);
  EXPECT_EQ(site.call("GET", "/names/a/b").status, 404);
  EXPECT_EQ(http::find_header(site.call("GET", "/echo").headers, "allow"), "POST");
  EXPECT_EQ(site.call("POST", "/echo", {{"Content-Type", "multipart/form-data"}}, "a").body, "a");
  EXPECT_EQ(site.call("GET", "/", {{"Range", "bytes=0-1"}}).body, "home\n");
  EXPECT_THAT(site.raw(head("POST /echo")), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(site.raw("nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
}

TEST(HttpServerThreads, AnyNameStaysText) {
  const Site site(echo_routes());
  EXPECT_TRUE(rc::check([&site] {
    const auto name = *rc::gen::nonEmpty<std::string>();
    const std::string escaped = http::percent_encode(name);
    RC_ASSERT(site.call("GET", join("/names/", escaped, "?q=", escaped)).body == name + "|" + name);
  }));
  const auto reply = site.call("GET", "/names/a%0D%0AX-Evil:%201");
  EXPECT_EQ(http::find_header(reply.headers, "X-Evil"), "");
  EXPECT_EQ(http::find_header(site.call("GET", "/names/%2541").headers, "X-Name"), "%41");
}

TEST(HttpServerThreads, ServesRequestsThatComeTogether) {
  const Site site(echo_routes());
  const std::string first =
      "POST /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3\r\n\r\none";
  EXPECT_THAT(site.raw(first + head("GET /")), testing::ContainsRegex("one.*home"));
}

TEST(HttpServerThreads, ChecksHostAndOrigin) {
  const Site site(echo_routes(), {.host_names = {"Wits.test"}, .origins = {"http://editor.test"}});
  for (const char* host : {"localhost:1", "LOCALHOST", "[::1]:80", "wits.TEST:9"}) {
    EXPECT_THAT(site.raw(head("GET /", join("Host: ", host, "\r\n"))), HasSubstr("home")) << host;
  }
  for (const char* host : {"evil.test", "127.0.0.1.evil.test", "localhost@evil.test", ""}) {
    EXPECT_THAT(site.raw(head("GET /", join("Host: ", host, "\r\n"))), StartsWith("HTTP/1.1 403"));
  }
  for (const char* origin : {"http://evil.test", "null", "http://127.0.0.1:1"}) {
    EXPECT_EQ(site.call("POST", "/echo", {{"Origin", origin}}, "x").status, 403) << origin;
  }
  EXPECT_EQ(site.call("GET", "/", {{"Sec-Fetch-Site", "cross-site"}}).status, 403);
  EXPECT_EQ(site.call("GET", "/", {{"Origin", site.server.origin()}}).status, 200);
  const auto asked = site.call("OPTIONS", "/echo", {{"Origin", "http://editor.test"}});
  EXPECT_EQ(asked.status, 204);
  EXPECT_EQ(http::find_header(asked.headers, "Access-Control-Allow-Origin"), "http://editor.test");
}

TEST(HttpServerThreads, TakesTheTokenInThreeWays) {
  EXPECT_EQ(Site(echo_routes()).server.token(), "");
  const Site site(echo_routes(), {.always_require_token = true});
  const std::string token = site.server.token();
  ASSERT_EQ(token.size(), 32U);
  for (const std::string& wrong : {std::string(), token.substr(1), token + token}) {
    EXPECT_EQ(site.call("GET", "/?token=" + wrong).status, 401);
    EXPECT_EQ(site.call("GET", "/", {{"Authorization", "Bearer " + wrong}}).status, 401);
  }
  EXPECT_EQ(site.call("GET", "/", {{"Authorization", "bearer " + token}}).status, 200);
  const auto first = site.call("GET", "/?token=" + token);
  const std::string_view cookie =
      http::split(http::find_header(first.headers, "Set-Cookie"), ';')[0];
  EXPECT_EQ(site.call("GET", "/", {{"Cookie", join("a=b; ", cookie)}}).status, 200);
  EXPECT_EQ(site.call("GET", "/", {{"Cookie", join(cookie, "0")}}).status, 401);
}

TEST(HttpServerThreads, NeedsATokenBeyondLoopback) {
  // It is never started, so it serves nobody.
  EXPECT_EQ(http::Server::open({.host = "0.0.0.0"})->token().size(), 32U);
}

TEST(HttpServerThreads, RefusesAPortInUse) {
  const Site site(echo_routes());
  EXPECT_THAT(to_string(http::Server::open({.port = site.server.port()}).diagnostics()),
              HasSubstr("already in use"));
}

TEST(HttpServerThreads, LimitsSizes) {
  const Site site(echo_routes(), {.max_body_bytes = 40});
  EXPECT_EQ(site.call("POST", "/echo", {}, std::string(40, 'x')).status, 200);
  EXPECT_EQ(site.call("POST", "/echo", {}, std::string(1 << 20, 'x')).status, 413);
  const std::string chunked =
      head("POST /echo", "Host: localhost\r\nTransfer-Encoding: chunked\r\n");
  EXPECT_THAT(site.raw(chunked + "2\r\nab\r\n0\r\n\r\n"), testing::EndsWith("ab"));
  EXPECT_THAT(site.raw(chunked + "29\r\n" + std::string(41, 'x') + "\r\n0\r\n\r\n"),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(site.raw("GET /" + std::string(100'000, 'x')), StartsWith("HTTP/1.1 431"));
  // The body of a refused request is not taken for another request.
  const std::string refused =
      "POST /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n";
  EXPECT_THAT(site.raw(refused + head("GET /")), Not(HasSubstr("home")));
}

TEST(HttpServerThreads, DropsSlowClients) {
  const Site site(echo_routes(), {.timeout = 0.2});
  EXPECT_THAT(site.raw("GET / HT"), StartsWith("HTTP/1.1 408"));
  EXPECT_THAT(site.raw(head("POST /echo", "Host: localhost\r\nContent-Length: 5\r\n") + "ab"),
              StartsWith("HTTP/1.1 408"));
  EXPECT_EQ(site.raw(""), "");
}

TEST(HttpServerThreads, StreamsUntilItStops) {
  std::promise<void> streaming;
  const auto endless = [&streaming](const http::Send& send) {
    send("one");
    streaming.set_value();
    while (send("")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  };
  std::optional<Site> site(std::in_place,
                           std::vector<http::Route>{{"GET", "/", [&](const Request&) {
                                                       return http::Response{.stream = endless};
                                                     }}});
  const http::Client client(*http::HostList::parse({site->host()}));
  auto reply = std::async([&client, url = site->url("/")] { return client.send({.url = url}); });
  streaming.get_future().wait();
  site.reset();
  EXPECT_EQ(reply.get()->body, "one");
}

TEST(HttpMessage, Negotiates) {
  constexpr std::array<std::string_view, 3> offers{"a/json", "a/xml", "text/csv"};
  const auto choice = [&offers](const char* accept) {
    return Request{.headers = {{"accept", accept}}}.prefers(offers);
  };
  EXPECT_EQ(choice(""), "a/json");
  EXPECT_EQ(choice("text/html, */*;q=0.1"), "a/json");
  EXPECT_EQ(choice("a/json;q=0.5, TEXT/*"), "text/csv");
  EXPECT_EQ(choice("*/*, a/json; q=0"), "a/xml");
  EXPECT_EQ(choice("image/png"), "");
}

}  // namespace
}  // namespace wits::test
