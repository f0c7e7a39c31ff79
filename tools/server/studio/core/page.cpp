#include "page.hpp"

#include <cstdlib>

#include "core/text.hpp"
#include "wits/host.hpp"

// WITS_STUDIO_PAGE is the folder of the built front end. The assembler takes its files in as they
// are, each with a zero after it.
#ifdef WITS_STUDIO_PAGE
#include "stamp.hpp"
#define WITS_CONTENTS_OF(file) ".incbin \"" WITS_STUDIO_PAGE "/" file "\"\n"
#else
#define WITS_CONTENTS_OF(file) ""
#endif
// NOLINTBEGIN(*-avoid-c-arrays, bugprone-macro-parentheses)
#define WITS_EMBED(symbol, file)                                                             \
  asm(".pushsection .rodata\n" #symbol ":\n" WITS_CONTENTS_OF(file) ".byte 0\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char symbol[]

WITS_EMBED(wits_studio_html, "index.html");
WITS_EMBED(wits_studio_js, "studio.js");
WITS_EMBED(wits_studio_css, "studio.css");
// NOLINTEND(*-avoid-c-arrays, bugprone-macro-parentheses)

namespace wits::studio {
namespace {

http::Route page_route(const char* path, const char* file, const char* type,
                       std::string_view built_in) {
  const char* const named = std::getenv("WITS_STUDIO_DIR");  // NOLINT(concurrency-mt-unsafe)
  const std::string folder = named != nullptr ? named : "";
  const auto serve = [=](const http::Request& /*request*/) -> http::Response {
    const Result<std::string> bytes =
        folder.empty() ? std::string(built_in) : read_file(join(folder, "/", file));
    if (!bytes) return http::plain(404, to_string(bytes.diagnostics()));
    if (folder.empty() && built_in.empty()) {
      return http::plain(404,
                         "this build has no page; configure it with -DWITS_STUDIO_PAGE=ON, or set "
                         "WITS_STUDIO_DIR to studio/dist");
    }
    return {200, join(type, "; charset=utf-8"), *bytes};
  };
  return {"GET", path, serve};
}

}  // namespace

std::vector<http::Route> page_routes() {
  return {page_route("/", "index.html", "text/html", wits_studio_html),
          page_route("/studio.js", "studio.js", "text/javascript", wits_studio_js),
          page_route("/studio.css", "studio.css", "text/css", wits_studio_css)};
}

}  // namespace wits::studio
