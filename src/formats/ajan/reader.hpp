#pragma once

#include "formats/ajan/translator.hpp"
#include "formats/load/reading.hpp"

namespace wits::formats {
struct Syntax;
}

namespace wits::ajan {

/// Lets brain YAML hold what this reader makes, so that it can be converted and recorded.
void add_syntax(formats::Syntax& syntax);

/// Adds each template and tree of the file as a behaviour. What they refer to may lie in the files
/// that were read before, or beside it. A file of plain data becomes ajan:DomainKnowledge.
void read_ajan_brain(std::string_view bytes, const std::string& path, formats::Reading& reading);

/// Every problem that lies in one file, which sees the declarations of `others`.
Diagnostics check_ajan_file(const std::string& path, std::span<const std::string> others,
                            const ReadFile& read);

/// What agents can be made from: the templates of the given files, or if there are none, their
/// trees that are no part of another.
std::vector<const Resource*> models_in(const Files& files);

/// Adds a template or a tree, and gives the name of its behaviour.
std::string add_model(Translator& translator, const Resource& model);

}  // namespace wits::ajan
