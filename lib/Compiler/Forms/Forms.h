// The forms in which a device can get a module. Each is a row of one table, and the rest of the
// compiler knows a form only by its row.

#ifndef CLC_COMPILER_FORMS_FORMS_H
#define CLC_COMPILER_FORMS_FORMS_H

#include "Container/Container.h"
#include "Reflection/BuildSummary.h"
#include "Target/TargetOptions.h"
#include "Worker/Job.h"

namespace clc {

/// For a form whose builds each serve the GPUs from one generation on.
struct Generations {
  OptionSpec option;
  /// The option's value. The newest comes first.
  Result<std::vector<unsigned>> (*parse)(std::string_view value);
  /// See generationsFor.
  Result<std::vector<unsigned>> (*choose)(const TargetOptions &, const Device *);
  /// The options that tell a source, and the back end, of one generation.
  std::string (*forSource)(unsigned generation);
  std::string (*forBackEnd)(unsigned generation);
};

/// How clc-backend-worker makes a form from a finished module. A container holds the result as the
/// only source of a build.
struct BackEnd {
  OptionSpec option;          ///< Asks clc-compile or clc-link for a bare file.
  std::string_view extension; ///< Of that file.
  bool isSpirv = false;
  std::string_view stockDevice; ///< One for which --for makes this form.
  /// A bare file is only for a device that the form suits, and by default for the stock device.
  bool needsDevice = false;
  /// As -cl-ext takes them: what a build has beyond the device's own OpenCL.
  std::vector<std::string> moreFeatures = {};
  std::optional<Generations> generations = {};
  /// Tells the back end's job of the device, which is null if none is known.
  void (*fitJob)(Job &, const Device *) = nullptr;
  /// What a later link must know of the device, as parseDevice reads it.
  std::string (*describe)(const Device &) = nullptr;
  /// What a device must have to run the result, in the words of its API.
  std::vector<std::string> (*needsOf)(std::string_view made) = nullptr;
  /// Judges a device that the rules for OpenCL don't cover. `kernel` limits the check to one.
  Status (*check)(const Device &, std::string_view file, std::string_view made,
                  const std::optional<std::string> &kernel) = nullptr;
};

struct Form {
  BuildForm id;
  FormName name;
  bool (*suits)(const Device &);
  /// Makes a job that is complete for the target give the module that this form needs. The device
  /// is that of --for, or null.
  void (*fitJob)(Job &, const Device *) = nullptr;
  /// Whom its builds are for, if not the vendor of the device's driver.
  std::string_view vendor = {};
  /// The needs that it meets by itself, whatever the driver reports.
  std::vector<LimitKind> waivedLimits = {};
  std::optional<BackEnd> backEnd = {};

  void waiveLimits(Limits &needs) const;
};

/// The best first.
std::span<const Form> allForms();
const Form &formOf(BuildForm id);

/// The options of all back ends: those that ask for one, and those that choose generations.
std::vector<OptionSpec> backEndOptions();
/// The form that has that option; null for any other.
const Form *formEmittedBy(std::string_view option);
const Form *formWithGenerationsFrom(std::string_view option);

/// Records one of them. A command asks for one form at most. If that needs a device, it gets its
/// default in `finishEmitting`, after the last option.
Status takeBackEndOption(const ParsedOption &option, const Form *&emitted, TargetOptions &target);
Status finishEmitting(const Form *emitted, TargetOptions &target);

/// The form of a device that takes neither OpenCL's SPIR-V nor its source; null for any other.
const Form *onlyFormOf(const Device &device);

/// Whether a bare file of that form can be made for the device, which may be null.
Status checkEmittable(const Form &form, const Device *device);

/// Builds without code for --for: the best form, and then source if that is allowed and suits.
Result<std::vector<DeviceBuild>> planForms(const Device &device, bool mayEmbedSource);

/// For which generations of GPU that form is made: those of the options, or else that of the
/// device, which may be null. The newest comes first, and 0 stands for all.
Result<std::vector<unsigned>> generationsFor(BuildForm form, const TargetOptions &options,
                                             const Device *device);

/// For a command without --for, where generations mean something only to the form that it emits.
Status checkGenerationsApply(const Form *emitted, const TargetOptions &options);

/// A warning that tells the first of the errors for which a device has only one of two forms.
Diagnostic warnOfLostForm(const DeviceBuild &lost, BuildForm kept, const Diagnostics &errors);

} // namespace clc

#endif
