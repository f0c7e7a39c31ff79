// The defaults of the optional parts' descriptors, which every build has.

#include "capi/handles.hpp"
#include "wits/pddl.hpp"
#include "wits/recording.hpp"

using namespace wits::capi;

wits_error wits_default_recorder_desc(wits_recorder_desc* desc, size_t size) {
  const wits::RecorderOptions usual;
  return give_defaults(
      desc, size, {.keep_seconds = usual.keep_seconds, .keyframe_steps = usual.keyframe_steps});
}

wits_error wits_default_pddl_desc(wits_pddl_desc* desc, size_t size) {
  const wits::pddl::Options usual;
  return give_defaults(desc, size,
                       {.weight = usual.weight,
                        .max_work = usual.max_work,
                        .max_memory_bytes = usual.max_memory_bytes});
}

wits_error wits_default_studio_desc(wits_studio_desc* desc, size_t size) {
  return give_defaults(desc, size, {.port = -1});
}
