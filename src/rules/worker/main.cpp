// wits-asp-worker: runs clingo for a host, which starts it, talks to it and ends it.

#include <cstdio>
#include <cstdlib>
#include <new>

#include "rules/solver/engine/engine.hpp"

namespace wits::asp {
namespace {

void serve(const clingo::Api& api, std::uint64_t growth_bytes) {
  Engine engine(api);
  // Lessons are meant to stay, so up to this much of them does not count as growth.
  std::uint64_t room_for_lessons = 8 * growth_bytes;
  std::uint64_t most = worker::resident_bytes() + growth_bytes;
  for (std::string message; worker::receive(message); engine.tidy()) {
    const bool learns = WireReader(message).number<Ask>() == Ask::learn;
    const std::uint64_t before = learns ? worker::resident_bytes() : 0;
    std::string reply = engine.reply(message);
    if (learns) {
      worker::trim_memory();
      const std::uint64_t grown = std::max(worker::resident_bytes(), before) - before;
      most += std::min(grown, room_for_lessons);
      room_for_lessons -= std::min(grown, room_for_lessons);
    }
    const bool retires = growth_bytes != 0 && static_cast<Reply>(reply[0]) == Reply::answer &&
                         worker::resident_bytes() > most;
    if (retires) reply[0] = static_cast<char>(Reply::last_answer);
    if (!worker::send(reply) || retires) break;
  }
  // Freeing a large grounding would take longer than making it did.
  std::_Exit(0);
}

}  // namespace
}  // namespace wits::asp

int main(int count, char** arguments) {
  using namespace wits::asp;
  if (count != 5 || arguments[1] != protocol_version) {
    std::fputs("wits-asp-worker is started by a program that uses the same version of Wits.\n",
               stderr);
    return 2;
  }
  std::set_new_handler([] { std::_Exit(out_of_memory_status); });
  worker::settle(std::strtoull(arguments[2], nullptr, 10));
  const auto api = clingo::Api::load(arguments[4]);
  if (worker::send(reply_of(Reply::answer, pack({.diagnostics = api.diagnostics()}))) && api) {
    serve(*api, std::strtoull(arguments[3], nullptr, 10));
  }
  return 0;
}
