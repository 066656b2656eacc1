#include "Profile.h"

#include "Support/File.h"
#include "Support/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

namespace clc::tool {
namespace {

using Cells = std::vector<std::string>;

/// To within 0.2%, so that few different values occur.
std::uint64_t roundDuration(std::uint64_t nanoseconds) {
  constexpr int keptBits = 9;
  int dropped = std::max(static_cast<int>(std::bit_width(nanoseconds)) - keptBits, 0);
  return (nanoseconds + (std::uint64_t{1} << dropped >> 1)) >> dropped << dropped;
}

std::string spellRange(const std::vector<std::uint64_t> &sizes) {
  std::string text;
  for (std::uint64_t size : sizes)
    text += fmt::format("{}{}", text.empty() ? "" : "x", size);
  return text.empty() ? "-" : text;
}

std::string spellKnown(std::optional<std::uint64_t> number) {
  return number ? std::to_string(*number) : "-";
}

/// The first row has the headings. Without another, the result is empty.
std::string alignColumns(const std::vector<Cells> &lines) {
  if (lines.size() == 1)
    return "";
  std::vector<std::size_t> widths(lines[0].size());
  for (const Cells &cells : lines)
    for (std::size_t i = 0; i < cells.size(); ++i)
      widths[i] = std::max(widths[i], cells[i].size());
  std::string text;
  for (const Cells &cells : lines) {
    text += fmt::format("{:<{}}", cells[0], widths[0]);
    for (std::size_t i = 1; i < cells.size(); ++i)
      text += fmt::format("  {:>{}}", cells[i], widths[i]);
    text += '\n';
  }
  return text + '\n';
}

/// Perfetto wants the events of a track not to overlap, so a queue whose commands do gets more.
class Tracks {
public:
  /// The track's number, and whether it is new. Commands must come in the order of their starts.
  std::pair<std::size_t, bool> place(const layer::Command &command) {
    auto free = std::ranges::find_if(tracks, [&](const Track &track) {
      return track.queue == command.queue && track.end <= command.start;
    });
    bool isNew = free == tracks.end();
    Track &track = isNew ? tracks.emplace_back() : *free;
    track = {command.queue, command.start + command.duration};
    return {&track - tracks.data() + 1, isNew};
  }

private:
  struct Track {
    std::uint32_t queue;
    std::uint64_t end;
  };

  std::vector<Track> tracks;
};

} // namespace

std::uint64_t Profile::Row::median() const {
  std::uint64_t seen = 0;
  for (auto [duration, times] : durations)
    if (seen += times; 2 * seen >= count)
      return std::min(duration, longest.duration);
  return 0;
}

void Profile::add(std::uint32_t process, const layer::Command &command) {
  Row &row = rows[{command.isKernel, command.name}];
  row.rangeVaries |= row.count > 0 && (command.globalSize != row.longest.globalSize ||
                                       command.localSize != row.longest.localSize);
  if (command.duration >= row.longest.duration)
    row.longest = command;
  ++row.count;
  row.time += command.duration;
  row.bytes += command.bytes;
  ++row.durations[roundDuration(command.duration)];
  if (!tracePath.empty())
    traced[process].push_back(command);
}

std::string Profile::table() const {
  if (rows.empty())
    return "No kernel or transfer has run.\n";
  std::vector<const Row *> sorted;
  std::uint64_t total = 0;
  for (const auto &[key, row] : rows) {
    sorted.push_back(&row);
    total += row.time;
  }
  std::ranges::stable_sort(sorted, std::greater(), &Row::time);

  std::vector<Cells> kernels = {{"Kernel", "Launches", "Total ms", "Median us", "Share", "Global",
                                 "Local", "Private B", "Local B", "Registers", "Spilled B"}};
  std::vector<Cells> transfers = {{"Transfer", "Count", "Total ms", "Median us", "Share", "Bytes"}};
  for (const Row *row : sorted) {
    const layer::Command &command = row->longest;
    Cells cells = {printable(command.name), std::to_string(row->count),
                   fmt::format("{:.3f}", double(row->time) / 1e6),
                   fmt::format("{:.1f}", double(row->median()) / 1e3),
                   fmt::format("{:.1f}%", total ? 100 * double(row->time) / double(total) : 0)};
    if (command.isKernel)
      cells.insert(cells.end(), {spellRange(command.globalSize) + (row->rangeVaries ? "*" : ""),
                                 spellRange(command.localSize), spellKnown(command.privateMemory),
                                 spellKnown(command.localMemory), spellKnown(command.registers),
                                 spellKnown(command.spills)});
    else
      cells.push_back(row->bytes ? std::to_string(row->bytes) : "-");
    (command.isKernel ? kernels : transfers).push_back(std::move(cells));
  }
  return alignColumns(kernels) + alignColumns(transfers);
}

Status Profile::writeTrace() const {
  using Json = nlohmann::ordered_json;
  if (tracePath.empty())
    return ok();
  std::uint64_t origin = UINT64_MAX;
  for (const auto &[process, commands] : traced)
    origin = std::min(origin, std::ranges::min(commands, {}, &layer::Command::start).start);

  std::vector<std::string> events;
  auto add = [&](const Json &event) {
    events.push_back(event.dump(-1, ' ', false, Json::error_handler_t::replace));
  };
  for (auto [process, commands] : traced) {
    std::ranges::stable_sort(commands, {}, &layer::Command::start);
    Tracks tracks;
    for (const layer::Command &command : commands) {
      auto [track, isNew] = tracks.place(command);
      if (isNew)
        add({{"name", "thread_name"},
             {"ph", "M"},
             {"pid", process},
             {"tid", track},
             {"args", {{"name", fmt::format("queue {}", command.queue)}}}});
      Json details = command.isKernel ? Json{{"global", spellRange(command.globalSize)},
                                             {"local", spellRange(command.localSize)}}
                                      : Json{{"bytes", command.bytes}};
      add({{"name", command.name},
           {"cat", command.isKernel ? "kernel" : "transfer"},
           {"ph", "X"},
           {"pid", process},
           {"tid", track},
           {"ts", double(command.start - origin) / 1e3},
           {"dur", double(command.duration) / 1e3},
           {"args", details}});
    }
  }
  return writeFile(tracePath, "{\"traceEvents\": [\n" + join(events, ",\n") + "\n]}\n");
}

} // namespace clc::tool
