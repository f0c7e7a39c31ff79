#include "graphviz.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/text.hpp"

namespace wits::cli {
namespace {

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string contents_of(const TemporaryFile& file) {
  std::string text;
  std::rewind(file.get());
  std::array<char, 4096> chunk{};
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), size);
  }
  return text;
}

}  // namespace

Result<std::string> svg_from_dot(const std::string& graph, const Location& where) {
  Diagnostics problems;
  const auto temporary = [] { return TemporaryFile(std::tmpfile(), std::fclose); };
  const std::array streams{temporary(), temporary(), temporary()};
  const auto& [input, output, errors] = streams;
  if (!input || !output || !errors ||
      std::fwrite(graph.data(), 1, graph.size(), input.get()) != graph.size()) {
    problems.error(where, "cannot write a temporary file for Graphviz");
    return problems;
  }
  std::rewind(input.get());

  posix_spawn_file_actions_t setup;
  posix_spawn_file_actions_init(&setup);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&setup, fileno(streams.at(stream).get()), stream);
  }
  std::string program = "dot";
  std::string format = "-Tsvg";
  const std::array<char*, 3> words{program.data(), format.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &setup, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&setup);

  int status = 0;
  if (error != 0) {
    problems.error(where, "cannot run Graphviz's 'dot': " + std::generic_category().message(error),
                   "install Graphviz, or write a .dot file instead");
  } else if (waitpid(child, &status, 0) != child || status != 0) {
    problems.error(where, join("Graphviz's 'dot' failed: ", trim(contents_of(errors))),
                   "write a .dot file instead");
  }
  if (!problems.ok()) return problems;
  return contents_of(output);
}

}  // namespace wits::cli
