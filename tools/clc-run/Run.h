// One run of an application under the layer, with all that is gathered from it.

#ifndef CLC_TOOLS_CLC_RUN_RUN_H
#define CLC_TOOLS_CLC_RUN_RUN_H

#include "Findings.h"
#include "Profile.h"
#include "Recording.h"
#include "Stats.h"
#include "layer/protocol/Channel.h"

namespace clc::tool {

struct RunSettings {
  std::optional<std::string> record;
  std::optional<std::string> replay;
  bool compile = false;
  std::string compileOptions;
  bool embedSource = false;
  bool stats = false;
  bool explain = false;
  bool check = false;
  std::optional<std::string> profile; ///< The path of the trace, or empty.
};

class Run {
public:
  explicit Run(const RunSettings &settings) : settings(settings) {}

  Status prepare();
  /// Returns the status as wait() gives it, unless this process can simply become the application.
  int complete(const Arguments &command, const InheritedSignals &signals);

private:
  bool needsSource() const { return settings.record || settings.compile || settings.check; }
  bool watchesLaunches() const { return settings.check || settings.profile; }

  Status listen();
  void receive(std::string_view message);
  void observe(std::string_view message);
  Diagnostics finishBuilds();
  Diagnostics finishLaunches();

  const RunSettings &settings;
  std::optional<Supervisor> supervisor;
  std::optional<Recording> recording;
  Stats stats;
  Findings findings;
  std::optional<Profile> profile;
  Diagnostics layerProblems;
  std::set<std::uint32_t> busyProcesses;
  layer::Listener builds, launches;
};

} // namespace clc::tool

#endif
