#include <fmt/core.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "formats/ajan/files.hpp"
#include "server/agents/service.hpp"
#include "wits/load.hpp"

namespace wits::cli {
namespace {

constexpr std::uint64_t default_serve_port = 8080;

struct ServeArguments {
  agents::Options options;
  std::vector<std::string> templates;
  std::vector<std::string> allowed_hosts;
  std::string token_file;
  std::string url;
  std::string cosimulator;
  std::string scene;
  std::string timeout;
  std::string motion_timeout;
  std::optional<std::uint64_t> port;
  std::optional<std::uint64_t> thrift_port;
  std::optional<std::uint64_t> max_agents;
  std::optional<std::uint64_t> max_body;
  std::optional<std::uint64_t> max_work;
  std::optional<std::uint64_t> seed;
};

/// A file, or the brains and RDF of a folder.
std::set<std::string> template_paths(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return {path};
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    for (const char* const ending : {".brain.yaml", ".ttl", ".trig", ".ttl.gz", ".trig.gz"}) {
      if (has_suffix(entry.path().string(), ending)) paths.insert(entry.path().string());
    }
  }
  return paths;
}

/// The named files, and those that their brains read.
Result<std::vector<execution::File>> gather_templates(const std::vector<std::string>& named) {
  std::map<std::string, std::string> texts;
  const ReadFile keep = [&texts](const std::string& path) {
    Result<std::string> text = read_file(path);
    const std::string name = std::filesystem::path(path).lexically_normal().string();
    if (text && !path.ends_with('*')) texts[name] = *text;
    return text;
  };
  Diagnostics problems;
  for (const std::string& name : named) {
    const std::set<std::string> paths = template_paths(name);
    if (paths.empty())
      problems.error(in_file(name), "the folder has no .brain.yaml, .ttl or .trig");
    for (const std::string& path : paths) {
      problems.add(keep(path).diagnostics());
      // What is wrong with it is reported when it is added.
      BrainBuilder unused;
      if (!ajan::syntax_of(path)) read_brain(path, unused, keep);
    }
  }
  if (!problems.ok()) return problems;
  std::vector<execution::File> files;
  files.reserve(texts.size());
  for (const auto& [name, text] : texts) files.push_back({name, text});
  return files;
}

/// Prints each fault once, since an agent may repeat one many times a second.
class FaultPrinter {
 public:
  void print(std::string_view agent, const Diagnostic& fault) {
    constexpr std::size_t remembered = 1000;
    const std::lock_guard lock(mutex_);
    if (printed_.size() == remembered) printed_.clear();
    if (!printed_.insert(to_string(fault)).second) return;
    fmt::print(stderr, "{} (agent {})\n", to_string(fault), quote(agent));
  }

 private:
  std::mutex mutex_;
  std::set<std::string> printed_;
};

void read_peer(std::string_view option, const std::string& text, std::optional<net::Address>& into,
               Diagnostics& problems) {
  if (text.empty()) return;
  into = http::parse_authority(text);
  if (!into || into->port == 0)
    problems.error({}, join(option, ": ", quote(text), " is not HOST:PORT"));
}

void read_seconds(std::string_view option, const std::string& text, double& into,
                  Diagnostics& problems) {
  if (text.empty()) return;
  into = parse_number(text).value_or(0);
  if (into <= 0) problems.error({}, join(option, ": ", quote(text), " is not a number of seconds"));
}

void read_access(const ServeArguments& given, agents::Options& options, Diagnostics& problems) {
  const auto allowed = http::HostList::parse(given.allowed_hosts);
  problems.add(allowed.diagnostics());
  if (allowed) options.allowed = *allowed;
  if (!given.url.empty()) {
    const auto url = http::Url::parse(given.url);
    problems.add(url.diagnostics());
    if (url) options.server.host_names.push_back(url->address.host);
    if (url)
      options.public_origin =
          url->origin() + url->target.substr(0, url->target.find_last_not_of('/') + 1);
  }
  if (given.token_file.empty()) return;
  const Result<std::string> text = read_file(given.token_file);
  if (!text) return problems.add(text.diagnostics());
  options.server.token =
      trim(std::string_view(*text).substr(text->starts_with("\xEF\xBB\xBF") ? 3 : 0));
  if (options.server.token.empty() || !http::is_valid_header("Token", options.server.token)) {
    problems.error(in_file(given.token_file), "a token is one line of text");
  }
}

Result<agents::Options> service_options(const ServeArguments& given) {
  agents::Options options = given.options;
  Diagnostics problems;
  read_access(given, options, problems);
  read_peer("--cosim", given.cosimulator, options.mosim.cosimulator, problems);
  read_peer("--scene", given.scene, options.mosim.scene, problems);
  read_seconds("--timeout", given.timeout, options.mosim.timeout, problems);
  read_seconds("--motion-timeout", given.motion_timeout, options.mosim.motion_timeout, problems);
  options.server.port = static_cast<int>(given.port.value_or(default_serve_port));
  if (given.thrift_port) options.thrift_port = static_cast<int>(*given.thrift_port);
  if (given.max_body) options.server.max_body_bytes = *given.max_body << 10;
  options.max_agents = given.max_agents.value_or(options.max_agents);
  options.budget.work = given.max_work.value_or(options.budget.work);
  // The IDs of instructions and actions come from it, and strangers should not guess them.
  std::random_device entropy;
  options.seed = given.seed.value_or(std::uint64_t{entropy()} << 32 | entropy());
  options.on_fault = std::bind_front(&FaultPrinter::print, std::make_shared<FaultPrinter>());
  if (!problems.ok()) return problems;
  return options;
}

void announce(const agents::Service& service, bool shows_token, bool json) {
  const std::string url = service.server().origin() + "/";
  const std::string token = shows_token ? service.server().token() : "";
  const std::optional<int> thrift_port = service.thrift_port();
  std::vector<std::string> names;
  for (const execution::TemplateInfo& one : service.templates()) names.push_back(one.name);
  if (json) {
    print_json({{"url", url},
                {"token", token.empty() ? Json() : Json(token)},
                {"thrift_port", thrift_port ? Json(*thrift_port) : Json()},
                {"templates", names}});
  } else {
    fmt::print("Serving {} at {}\n", counted(names.size(), "template"), url);
    if (!token.empty()) fmt::print("Token: {}\n", token);
    if (thrift_port) fmt::print("MAJANService at 127.0.0.1:{}\n", *thrift_port);
  }
  std::fflush(stdout);
}

Exit serve_agents(const ServeArguments& given, bool json) {
  // Threads inherit the mask, so that only `sigwait` sees these.
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);

  const auto options = service_options(given);
  const auto templates = gather_templates(given.templates);
  Diagnostics problems = options.diagnostics();
  problems.add(templates.diagnostics());
  if (!problems.ok()) return conclude(problems, json);
  const auto service = agents::Service::start(*options, *templates);
  if (!service) return conclude(service.diagnostics(), json);
  report(service.diagnostics());
  announce(*service, given.token_file.empty(), json);
  int received = 0;
  sigwait(&endings, &received);
  return Exit::done;
}

}  // namespace

Command serve_command() {
  const auto given = std::make_shared<ServeArguments>();
  agents::Options& options = given->options;
  return {"serve",
          "Run agents for clients over HTTP and Thrift, until Ctrl-C",
          "wits serve --port 8080 --template examples/workshop/worker.brain.yaml",
          {{"--port", "P", join("The port; 0 takes any that is free (", default_serve_port, ")"),
            Count{&given->port, 0, 65535}},
           {"--template", "PATH", "A brain, an AJAN file or a folder of them; may be repeated",
            &given->templates},
           {"--host", "ADDRESS", "Where to listen (127.0.0.1); beyond loopback a token is required",
            &options.server.host},
           {"--url", "URL", "How clients reach the service, if by a name or a proxy", &given->url},
           {"--require-token", "", "Make up a token and require it, on loopback too",
            &options.server.always_require_token},
           {"--token-file", "F", "Require the token in this file", &given->token_file},
           {"--allow-origin", "ORIGIN", "Let this site's pages call the service; may be repeated",
            &options.server.origins},
           allow_host_option(given->allowed_hosts),
           {"--thrift-port", "P", "Also serve MAJANService, on loopback (AJAN uses 8081)",
            Count{&given->thrift_port, 0, 65535}},
           {"--cosim", "HOST:PORT", "The MOSIM co-simulator for motions that name none",
            &given->cosimulator},
           {"--scene", "HOST:PORT", "The MOSIM scene access that 'perceive' reads", &given->scene},
           {"--callback-host", "ADDRESS", "Where to listen for a co-simulator's events (127.0.0.1)",
            &options.mosim.callback_host},
           {"--mosim-2021", "", "Use the field ids of MOSIM's version of 2021",
            &options.mosim.version_2021},
           {"--timeout", "S",
            join("Seconds for a co-simulator or a SERVICE to answer (", options.mosim.timeout, ")"),
            &given->timeout},
           {"--motion-timeout", "S",
            join("Seconds for an instruction to end (", options.mosim.motion_timeout, ")"),
            &given->motion_timeout},
           {"--max-agents", "N", join("The most agents (", options.max_agents, ")"),
            Count{&given->max_agents, 1, 1'000'000}},
           {"--max-body", "KIB",
            join("The largest body of a request (", options.server.max_body_bytes >> 10, ")"),
            Count{&given->max_body, 1, 1 << 20}},
           {"--max-work", "N",
            join("Units of work for each request to an endpoint (", options.budget.work, ")"),
            Count{&given->max_work, 1}},
           {"--seed", "S", "Make IDs and chance repeat", Count{&given->seed}}},
          [given](bool json) { return serve_agents(*given, json); }};
}

}  // namespace wits::cli
