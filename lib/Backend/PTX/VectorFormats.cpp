#include "Backend/PTX/VectorFormats.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/Regex.h>

namespace clc::ptx {

std::vector<PrintfArguments> spellOutVectors(llvm::CallInst &call) {
  constexpr std::size_t mostArguments = 32;
  llvm::StringRef rest;
  if (llvm::none_of(call.args(),
                    [](const llvm::Value *each) { return each->getType()->isVectorTy(); }) ||
      !llvm::getConstantStringInfo(call.getArgOperand(0), rest))
    return {PrintfArguments(call.args())};

  llvm::IRBuilder<> builder(&call);
  std::vector<PrintfArguments> calls;
  std::string format;
  PrintfArguments arguments;
  auto finishCall = [&] {
    arguments.insert(arguments.begin(),
                     builder.CreateGlobalString(format, programPrefix + "_format", ConstSpace));
    calls.push_back(std::exchange(arguments, {}));
    format.clear();
  };

  enum { Whole, Before, Options, Lanes, Length, Conversion };
  const llvm::Regex specifier("^(([^%]|%%)*)(%[-+ #0-9.]*)(v[0-9]+)?([hljzt]*)([a-zA-Z])");
  llvm::SmallVector<llvm::StringRef> parts;
  for (llvm::Value *argument : llvm::drop_begin(call.args())) {
    if (!specifier.match(rest, &parts))
      break;
    // That is the inner group of the text before.
    parts.erase(parts.begin() + Options);
    rest = rest.drop_front(parts[Whole].size());
    format += parts[Before];
    bool hasLength = parts[Length] != "hl" && !argument->getType()->isFPOrFPVectorTy();
    const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(argument->getType());
    unsigned lanes = 1;
    if (vector && !parts[Lanes].drop_front(!parts[Lanes].empty()).getAsInteger(10, lanes))
      lanes = std::min(lanes, vector->getNumElements());
    for (unsigned lane = 0; lane < lanes; ++lane) {
      if (arguments.size() == mostArguments)
        finishCall();
      format += ((lane ? "," : "") + parts[Options] + (hasLength ? parts[Length] : "") +
                 parts[Conversion])
                    .str();
      arguments.push_back(vector ? builder.CreateExtractElement(argument, lane) : argument);
    }
  }
  format += rest;
  finishCall();
  return calls;
}

} // namespace clc::ptx
