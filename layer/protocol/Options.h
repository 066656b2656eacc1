// An application's options, for our own compiler.

#ifndef CLC_LAYER_PROTOCOL_OPTIONS_H
#define CLC_LAYER_PROTOCOL_OPTIONS_H

#include "Support/Arguments.h"

namespace clc::layer {

/// Splits them as drivers do, to which an apostrophe is no quote: -DV='1' defines a character.
Arguments wordsOf(const std::string &options);

} // namespace clc::layer

#endif
