// Cache entries, which a shared store may fill with anything: the envelope and the records in it.

#include "Cache/Entry.h"
#include "Cache/Manifest.h"
#include "Fuzz.h"

namespace clc::test {
namespace {

template <typename Record>
std::optional<Record> checkRecord(std::string_view bytes) {
  std::optional<Record> record = deserialize<Record>(bytes);
  if (record) {
    std::string written = serialize(*record);
    std::optional<Record> again = deserialize<Record>(written);
    require(again && serialize(*again) == written, "a record survives a round trip");
  }
  return record;
}

} // namespace

void fuzzOne(std::string_view input) {
  const Digest key = {1, 2};
  require(cache::openEntry(key, *cache::sealEntry(key, input, cache::Tier::Local)) == input,
          "a value survives a round trip");

  // The input as an entry's zstd frame, under a right checksum.
  std::string body = (key.hex() + 'z').append(input);
  std::string entry = std::string(cache::entryMagic) + hashBytes(body).hex() + body;
  if (cache::openEntry(key, entry))
    require(!cache::openEntry({2, 1}, entry), "an entry belongs to one key");

  const Job job = {.source = {"/project/a.cl"}, .workingDirectory = "/project/build"};
  cache::JobView view(job);
  if (auto manifest = checkRecord<cache::Manifest>(input))
    for (const cache::Candidate &candidate : *manifest)
      require(view.replay(candidate, serialize(JobResult{})) || candidate.outputSize > 0,
              "a candidate replays");
  if (checkRecord<JobResult>(input)) {
    std::optional<JobResult> result = view.replay({}, std::string(input));
    require(result.has_value(), "a result replays");
    for (const Diagnostic &diagnostic : result->diagnostics)
      formatDiagnostic(diagnostic);
  }
}

} // namespace clc::test
