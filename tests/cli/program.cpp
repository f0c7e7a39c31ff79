#include "cli/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/folder.hpp"

namespace wits::test {

Outcome run_wits(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), WITS_PROGRAM);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  const Folder folder;
  posix_spawn_file_actions_t setup;
  posix_spawn_file_actions_init(&setup);
  posix_spawn_file_actions_addchdir_np(&setup, WITS_SOURCE_DIR);
  posix_spawn_file_actions_addopen(&setup, 1, folder.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&setup, 2, folder.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  int status = 0;
  const bool ran = posix_spawn(&child, words[0], &setup, nullptr, words.data(), environ) == 0 &&
                   waitpid(child, &status, 0) == child && WIFEXITED(status);
  posix_spawn_file_actions_destroy(&setup);
  return {ran ? WEXITSTATUS(status) : -1, folder.read("out"), folder.read("err")};
}

}  // namespace wits::test
