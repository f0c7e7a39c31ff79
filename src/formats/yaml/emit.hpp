#pragma once

#include "formats/yaml/document.hpp"

/// Makes documents and their text. To write a brain, see formats/brain/writer.hpp.
namespace wits::yaml {

using Fields = std::vector<Entry>;

Item scalar(std::string text);
Item list_of(std::vector<Item> items);
Item map_of(Fields fields);
/// Adds a field, or gives a new value to the one with this key.
void put(Fields& fields, std::string key, Item value);

/// Text that `parse` reads back as the same tree, whatever its scalars contain. Small collections
/// take one line.
std::string emit(const Item& document);

}  // namespace wits::yaml
