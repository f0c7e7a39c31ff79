#include "wits/studio.hpp"

#include "capi/objects.hpp"

namespace wits::capi {
namespace {

/// A brain keeps its reader, so this one is still good after the reload, when it reads the disk.
void read_for_studio(void* user, const char* path, wits_file* file) {
  const Instance* const wits = Instance::of(static_cast<const wits_instance*>(user));
  if (wits == nullptr || wits->studio_reader == nullptr || path == nullptr) return;
  give_result(file, (*wits->studio_reader)(path));
}

Diagnostics reload_for_studio(Instance& wits, const wits_studio_desc& desc, const ReadFile& read) {
  const ReadFile* const outer = std::exchange(wits.studio_reader, &read);
  // The step has not begun, so the host may use the instance.
  const bool was_busy = std::exchange(wits.busy, false);
  wits.report({});
  wits_error error = WITS_ERROR_CALLBACK;
  const bool returned =
      wits.shielded([&] { error = desc.reload(desc.user, read_for_studio, wits.outside()); });
  wits.busy = was_busy;
  wits.studio_reader = outer;
  Diagnostics problems = returned ? wits.last_problems() : Diagnostics();
  if (error == WITS_OK) return problems.ok() ? problems : Diagnostics();
  if (problems.ok())
    problems.error({}, std::string("the game could not reload: ") + wits_error_text(error));
  return problems;
}

StudioOptions studio_options(Instance& wits, const wits_studio_desc& desc) {
  if (desc.port < -1 || desc.port > UINT16_MAX)
    refuse(WITS_ERROR_OUT_OF_RANGE, "there is no such port");
  StudioOptions options{.folder = text_or(desc.folder)};
  if (desc.name != nullptr) options.name = desc.name;
  if (desc.port >= 0) options.port = static_cast<std::uint16_t>(desc.port);
  if (desc.reload != nullptr) {
    options.reload = [&wits, desc](const ReadFile& read) {
      return reload_for_studio(wits, desc, read);
    };
  }
  return options;
}

}  // namespace
}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_attach_studio(wits_runtime runtime, const wits_studio_desc* desc,
                              wits_text* address) {
  clear(address);
  return run(runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(runtime);
    needed(address, "address");
    const auto options = studio_options(wits, read_desc(desc, wits_default_studio_desc));
    object.studio =
        std::make_shared<wits::Studio>(wits.take(wits::Studio::attach(object.own(), options)));
    *address = wits.answer_text(object.studio->address());
  });
}

wits_error wits_detach_studio(wits_runtime runtime) {
  return run(runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(runtime);
    refuse_while_stepping(object);
    if (!object.studio) refuse(WITS_ERROR_INVALID, "Studio is not attached to the runtime");
    object.studio = nullptr;
  });
}
