#ifndef _WIN32

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/text.hpp"
#include "rules/solver/platform.hpp"

extern char** environ;

/// The programs of the installation that this library is from. An installation may move, so
/// `find_package(wits)` gives a program a definition of its own, which is linked first.
extern "C" [[gnu::weak]] const char* wits_programs_folder() { return WITS_PROGRAMS; }

namespace wits::asp {
namespace {

constexpr const char* worker_name = "wits-asp-worker";
constexpr std::uint64_t max_message_bytes = std::uint64_t{1} << 30;

/// Messages, each after its size, over a socket. One side speaks at a time.
class Channel {
 public:
  /// Without `give_up`, calls wait for as long as it takes.
  Channel(int socket, const GiveUp* give_up) : socket_(socket), give_up_(give_up) {}

  [[nodiscard]] bool send(std::string_view message) const {
    const std::uint64_t size = message.size();
    std::string framed(sizeof size, '\0');
    std::memcpy(framed.data(), &size, sizeof size);
    framed += message;
    for (std::string_view rest = framed; !rest.empty();) {
      const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && !((errno == EAGAIN || errno == EINTR) && await(POLLOUT))) return false;
      if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
  }

  bool receive(std::string& message) const {
    std::array<char, 16384> start;  // Most messages come whole, in one call.
    std::uint64_t size = 0;
    const std::size_t got = read(start, sizeof size);
    if (got < sizeof size) return false;
    std::memcpy(&size, start.data(), sizeof size);
    if (size > max_message_bytes || got - sizeof size > size) return false;
    message.assign(start.data() + sizeof size, got - sizeof size);
    message.resize(size);
    const auto rest = std::span(message).subspan(got - sizeof size);
    return read(rest, rest.size()) == rest.size();
  }

 private:
  [[nodiscard]] bool await(short event) const {
    constexpr int slice_ms = 5;
    pollfd watched{socket_, event, 0};
    while (poll(&watched, 1, give_up_ != nullptr ? slice_ms : -1) <= 0) {
      if (give_up_ != nullptr && (*give_up_)()) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t read(std::span<char> room, std::size_t least) const {
    std::size_t got = 0;
    while (got < least && await(POLLIN)) {
      const ssize_t count = recv(socket_, room.data() + got, room.size() - got, MSG_DONTWAIT);
      if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) break;
      if (count > 0) got += static_cast<std::size_t>(count);
    }
    return got;
  }

  int socket_;
  const GiveUp* give_up_;
};

class PosixProcess final : public Process {
 public:
  PosixProcess(pid_t id, int socket) : id_(id), socket_(socket) {}
  PosixProcess(const PosixProcess&) = delete;
  PosixProcess& operator=(const PosixProcess&) = delete;
  ~PosixProcess() override {
    end();
    close(socket_);
  }

  bool send(std::string_view message, const GiveUp& give_up) override {
    return Channel(socket_, &give_up).send(message);
  }
  bool receive(std::string& message, const GiveUp& give_up) override {
    return Channel(socket_, &give_up).receive(message);
  }

  int end() final {
    // A host that collects every child may have taken this one, and its id is then another's.
    if (id_ != 0 && waitpid(id_, &status_, WNOHANG) == 0) {
      kill(id_, SIGKILL);
      while (waitpid(id_, &status_, 0) < 0 && errno == EINTR) continue;
    }
    id_ = 0;
    return WIFSIGNALED(status_) ? -WTERMSIG(status_) : WEXITSTATUS(status_);
  }

 private:
  pid_t id_;
  int socket_;
  int status_ = 0;
};

std::string find_worker() {
  if (const char* named = std::getenv("WITS_ASP_WORKER"); named != nullptr && *named != 0)
    return named;
  std::error_code error;
  std::vector<std::filesystem::path> folders{
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path()};
  // A name without a slash is that of a program from the PATH, and says nothing of its place.
  if (Dl_info module{}; dladdr(worker_name, &module) != 0 && module.dli_fname != nullptr &&
                        std::strchr(module.dli_fname, '/') != nullptr) {
    const auto beside = std::filesystem::canonical(module.dli_fname, error).parent_path();
    folders.insert(folders.end(), {beside, beside / WITS_PROGRAMS_FROM_LIBRARIES});
  }
  folders.emplace_back(wits_programs_folder());
  for (const auto& folder : folders) {
    const std::filesystem::path program = folder / worker_name;
    if (folder.is_absolute() && access(program.c_str(), X_OK) == 0) return program;
  }
  return worker_name;
}

/// Gives an error number. The socket is the child's standard input.
int spawn(std::vector<std::string>& arguments, int socket, pid_t& id) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  const int error = posix_spawnp(&id, words[0], &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

void set_batch_scheduling([[maybe_unused]] bool batch) {
#ifdef SCHED_BATCH
  const sched_param none{};
  sched_setscheduler(0, batch ? SCHED_BATCH : SCHED_OTHER, &none);
#endif
}

/// A field of the kernel's count of this process's memory, in bytes; 0 if it keeps none.
std::uint64_t memory_field(int index) {
  static const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  std::array<char, 256> line{};
  if (pread(file, line.data(), line.size() - 1, 0) <= 0) return 0;
  char* at = line.data();
  std::uint64_t pages = 0;
  for (; index >= 0; --index) pages = std::strtoull(at, &at, 10);
  return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

void* open_library(const std::string& name, std::string& error) {
  void* const library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) error = dlerror();
  return library;
}

void* find_function(void* library, const char* name) { return dlsym(library, name); }

std::vector<std::string> clingo_library_names() {
#ifdef __APPLE__
  return {"libclingo.4.dylib", "libclingo.dylib"};
#else
  return {"libclingo.so.4", "libclingo.so.3", "libclingo.so"};
#endif
}

void yield_to_wakers() { set_batch_scheduling(true); }

Result<std::unique_ptr<Process>> Process::start(const std::string& program,
                                                std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program.empty() ? find_worker() : program);
  std::array<int, 2> sockets{};
  pid_t id = 0;
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0 ? 0 : errno;
  if (error == 0) {
    error = spawn(arguments, sockets[1], id);
    close(sockets[1]);
    if (error == 0) return {std::make_unique<PosixProcess>(id, sockets[0])};
    close(sockets[0]);
  }
  Diagnostics diagnostics;
  diagnostics.error({},
                    join("cannot start the solver's worker '", arguments[0],
                         "': ", std::generic_category().message(error)),
                    "put wits-asp-worker beside your program, or name it in WITS_ASP_WORKER");
  return diagnostics;
}

void worker::settle(std::uint64_t memory_bytes) {
#ifdef __GLIBC__
  closefrom(STDERR_FILENO + 1);
  // Memory that each decision needs again is not worth a page fault each time.
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
  set_batch_scheduling(false);
  // Ctrl-C is for the host to act on.
  std::signal(SIGINT, SIG_IGN);
  std::thread([] {
    pollfd host{STDIN_FILENO, 0, 0};
    while (poll(&host, 1, -1) <= 0) continue;
    _exit(0);
  }).detach();
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  if (memory_bytes == 0) return;
  // On top of what is mapped already, which under a sanitizer is terabytes.
  const rlim_t most = memory_field(5) + memory_bytes;
  const rlimit cap{most, most};
  setrlimit(RLIMIT_DATA, &cap);
}

bool worker::receive(std::string& message) {
  return Channel(STDIN_FILENO, nullptr).receive(message);
}
bool worker::send(std::string_view message) { return Channel(STDIN_FILENO, nullptr).send(message); }
std::uint64_t worker::resident_bytes() { return memory_field(1); }

void worker::trim_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace wits::asp

#endif
