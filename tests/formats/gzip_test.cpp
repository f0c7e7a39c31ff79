#include "rdf/store/gzip.hpp"

#include "formats/outline.hpp"

namespace wits::test {
namespace {

using namespace std::string_literals;

constexpr const char* unpacked_triple = "<urn:a> <urn:b> <urn:c> .\n";

std::string packed_triple() {
  return "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\xb3\x29\x2d\xca\xb3\x4a\xb4\x53\xb0\x01"
         "\xd1\x49\x50\x3a\xd9\x4e\x41\x8f\x0b\x00\x6f\xe5\x64\xc2\x1a\x00\x00\x00"s;
}

TEST(Gzip, InflatesOnlyWholeFilesWithinTheLimit) {
  const std::string packed = packed_triple();
  const auto refusal = [](const std::string& bytes, std::size_t limit) {
    return to_string(rdf::inflated("a.nt.gz", bytes, limit).diagnostics());
  };
  EXPECT_EQ(*rdf::inflated("a.nt", packed), packed);
  EXPECT_EQ(*rdf::inflated("A.NT.GZ", packed + packed), join(unpacked_triple, unpacked_triple));
  EXPECT_THAT(refusal(packed, 10), testing::HasSubstr("larger than the limit"));
  for (const std::string& bad : {""s, packed.substr(0, 30), packed + "x", "plain"s})
    EXPECT_THAT(refusal(bad, 100), testing::HasSubstr("a.nt.gz: this is not a whole gzip file"));
}

TEST(Gzip, BrainsReadItWhereverTheyReadRdf) {
  for (const std::string section : {"include: a.ttl.gz", "beliefs: {files: a.ttl.gz}"}) {
    BrainBuilder builder;
    const Files files{{"b.yaml", "wits: 1\n" + section}, {"a.ttl.gz", packed_triple()}};
    EXPECT_EQ(to_string(read_brain("b.yaml", builder, reader_of(files))), "");
    std::string faculties;
    for (const Node& faculty : builder.faculties) faculties += outline(faculty, {});
    EXPECT_THAT(faculties, testing::HasSubstr(unpacked_triple)) << section;
  }
}

}  // namespace
}  // namespace wits::test
