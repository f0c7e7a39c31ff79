#pragma once

#include <array>
#include <string>

#include "core/text.hpp"

namespace wits::bench {

/// An agent's beliefs about a scene of `objects` things, as Turtle: twenty to a zone, in stacks of
/// five. It has ten triples for each, and ten more.
inline std::string belief_scene(int objects) {
  constexpr std::array kinds{"Part", "Tool", "Container", "Fixture"};
  const auto metres = [](int quarters) {
    constexpr std::array fractions{".0", ".25", ".5", ".75"};
    return join('"', quarters / 4, fractions.at(quarters % 4), "\"^^xsd:double");
  };
  std::string text = join(R"(
    PREFIX : <http://www.dfki.de/mosim-ns#>
    PREFIX w: <http://example.org/world/>
    PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
    PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
    w:avatar a :Avatar ; :state :Idle ; :locatedNextTo w:zone3 ; :cameFrom w:zone4 ;
      :holding w:object8 ; :posX )",
                          metres(200), " ; :posZ ", metres(120), R"( .
    w:cosim a :CoSimulator ; :host "127.0.0.1" ; :port 9011 .
  )");
  for (int at = 0; at < objects; ++at) {
    text += join("w:object", at, " a :MSceneObject, :", kinds.at(at % 4), " ; rdfs:label 'Object_",
                 at, "' ; :id '", at, "' ; :isLocatedAt w:zone", at / 20,
                 " ; :on w:", at % 5 != 0 ? join("object", at - 1) : "floor",
                 " ; :state :", at % 7 == 0 ? "Broken" : "Ready", " ; :transform w:transform", at,
                 " .\n");
    text += join("w:transform", at, " :posX ", metres(at * 37 % 401), " ; :posZ ",
                 metres(at * 91 % 397), " .\n");
  }
  return text;
}

}  // namespace wits::bench
