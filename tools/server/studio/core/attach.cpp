#include "site.hpp"
#include "wits/studio.hpp"

namespace wits {
namespace studio {
namespace {

/// The files in the folder that the runtime's brains were read from, as far as their nodes tell.
std::vector<std::string> brain_files(const Runtime& runtime, const Folder& folder) {
  std::set<std::string> named;
  for (const detail::Population& population : detail::insides(runtime).world.populations) {
    const detail::Program& program = population.program();
    for (const NodeInfo& node : program.nodes) named.emplace(node.where.file_name());
    for (const KeyInfo& key : program.keys) named.emplace(key.where.file_name());
    for (const Text& text : program.texts) named.emplace(text.where.file_name());
  }
  std::erase_if(named, [&](const std::string& path) {
    // Nodes that were written in C++ name its files.
    const std::string suffix = std::filesystem::path(path).extension().string();
    return path.empty() || suffix.starts_with(".c") || suffix.starts_with(".h") ||
           !folder.holds(path);
  });
  return {named.begin(), named.end()};
}

}  // namespace

class Attachment {
 public:
  Attachment() = default;
  Attachment(const Attachment&) = delete;
  ~Attachment() { live_.close(); }

  Diagnostics open(Runtime& runtime, const StudioOptions& options) {
    Diagnostics problems = live_.enter(runtime, std::make_shared<Backdrop>(), [this] { hold(); });
    if (!problems.ok()) return problems;
    Subject subject{.name = options.name, .source = "game", .folder = options.folder};
    subject.live = &live_;
    if (!options.folder.empty()) {
      subject.editing = &editing_.emplace(
          Editing::Setup{.folder = options.folder,
                         .paths = brain_files(runtime, Folder(options.folder)),
                         .reload = options.reload ? between_steps(options.reload) : nullptr});
    }
    Result<std::unique_ptr<Site>> site = Site::open(std::move(subject), options.port);
    if (!site) return site.diagnostics();
    site_ = *std::move(site);
    return {};
  }

  [[nodiscard]] std::string address() const { return site_->address(); }

 private:
  void hold() {
    for (live_.attend(); !live_.may_step(); live_.attend())
      live_.rest_until(Clock::now() + std::chrono::hours(1));
  }

  Load between_steps(const Load& load) {
    return [this, load](const ReadFile& read) {
      Diagnostics problems;
      live_.call([&] {
        problems = load(read);
        if (problems.ok()) live_.now.faults.clear();
      });
      return problems;
    };
  }

  Live live_;
  std::optional<Editing> editing_;
  std::unique_ptr<Site> site_;
};

}  // namespace studio

Result<Studio> Studio::attach(Runtime& runtime, const StudioOptions& options) {
  auto attachment = std::make_unique<studio::Attachment>();
  if (Diagnostics problems = attachment->open(runtime, options); !problems.ok()) return problems;
  return Studio(std::move(attachment));
}

Studio::Studio(std::unique_ptr<studio::Attachment> attachment)
    : attachment_(std::move(attachment)) {}
Studio::Studio(Studio&&) noexcept = default;
Studio& Studio::operator=(Studio&&) noexcept = default;
Studio::~Studio() = default;

std::string Studio::address() const { return attachment_->address(); }

}  // namespace wits
