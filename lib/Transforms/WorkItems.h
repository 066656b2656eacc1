// get_global_id and the other functions that take a dimension.

#ifndef CLC_TRANSFORMS_WORKITEMS_H
#define CLC_TRANSFORMS_WORKITEMS_H

#include <utility>

namespace clc::transforms {

constexpr unsigned workDimensions = 3;

/// With what each returns for a dimension that is out of range.
constexpr std::pair<const char *, unsigned> workItemQueries[] = {
    {"_Z13get_global_idj", 0},     {"_Z12get_local_idj", 0},           {"_Z12get_group_idj", 0},
    {"_Z17get_global_offsetj", 0}, {"_Z15get_global_sizej", 1},        {"_Z14get_local_sizej", 1},
    {"_Z14get_num_groupsj", 1},    {"_Z23get_enqueued_local_sizej", 1}};

} // namespace clc::transforms

#endif
