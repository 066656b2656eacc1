// The container that --record adds to.

#ifndef CLC_TOOLS_CLC_RUN_RECORDING_H
#define CLC_TOOLS_CLC_RUN_RECORDING_H

#include "Common/Supervisor.h"
#include "RecordedModules.h"

namespace clc::tool {

/// Before the application runs: whether the container is absent or whole, and can be written.
Status checkRecording(const std::string &path);

class Recording {
public:
  /// `folder` takes temporary files.
  Recording(std::string path, bool embedsSource, const std::string &folder);

  /// Call it while the application waits.
  void add(layer::Report report);
  /// For a report that did not arrive whole.
  void noteLoss();

  /// Finishes the binaries in child processes, and adds all to the container. Any number of
  /// processes may do so at once. If a build is missing, the others are added, and it is an error.
  Status finish(Supervisor &supervisor);

private:
  struct Build : layer::RecordedBuild {
    std::string subject;
  };

  void refuse(const std::string &what, const Diagnostics &causes);
  Status finishBinaries(Build &build, Supervisor &supervisor) const;
  Status checkPrivacy(const Build &build, const PackModule &module) const;
  Status write();

  std::string path, folder;
  bool embedsSource;
  RecordedModules modules;
  std::vector<Build> builds;
  Diagnostics problems;
};

} // namespace clc::tool

#endif
