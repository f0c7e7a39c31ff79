#pragma once

#include "wits/builder.hpp"

namespace wits::xml {

/// Format 4 XML with a `<TreeNodesModel>`, or an error for each part that has no equivalent.
/// There is a warning for each part that BehaviorTree.CPP would not run as Wits does.
Result<std::string> write_xml_brain(const BrainBuilder& builder);

}  // namespace wits::xml
