# Replaces WORKER with a copy that BOLT has ordered by a profile of TRAINER's compiles. The linker's
# file stays beside TRAINER, for the benchmark. If a step fails, the worker is only slower.

cmake_minimum_required(VERSION 3.25)
cmake_path(GET TRAINER PARENT_PATH folder)
set(scratch "${folder}/scratch")
file(REMOVE_RECURSE "${scratch}")
file(MAKE_DIRECTORY "${scratch}")
file(COPY_FILE "${WORKER}" "${folder}/linked-worker")

macro(give_up reason)
  message(WARNING "clc-worker keeps the linker's order of code, and is slower: ${reason}")
  return()
endmacro()

macro(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}" TIMEOUT 900
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    file(WRITE "${scratch}/errors" "${errors}")
    give_up("${ARGV0} ended with '${status}'; see ${scratch}/errors")
  endif()
endmacro()

macro(train worker outputs)
  run("${TRAINER}" "${worker}" "${CMAKE_CURRENT_LIST_DIR}/Sample.cl" ${outputs})
endmacro()

# To put counters into all functions at once takes 8 GB. So each round has a quarter of them, by the
# length of their names; BOLT adds a slash and more to that of a local one.
foreach(rest RANGE 3)
  run("${BOLT}" "${WORKER}" -o counting --instrument --instrumentation-file=counts
      "--funcs=([^/]{4})*[^/]{${rest}}(/.*)?")
  train(./counting counting.out)
  if(NOT EXISTS "${scratch}/counts")
    give_up("the worker with counters wrote no profile")
  endif()
  file(READ "${scratch}/counts" counts)
  file(APPEND "${scratch}/profile" "${counts}")
  file(REMOVE "${scratch}/counts")
endforeach()

# Without --use-gnu-stack the table of segments moves, and strip then breaks the file.
run("${BOLT}" "${WORKER}" -o ordered --data=profile --lite --use-gnu-stack --reorder-blocks=ext-tsp
    --reorder-functions=hfsort+ --split-functions --split-all-cold)

train("${WORKER}" linked.out)
train(./ordered ordered.out)
run("${CMAKE_COMMAND}" -E compare_files linked.out ordered.out)
file(CHMOD "${scratch}/ordered" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
     GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
file(RENAME "${scratch}/ordered" "${WORKER}")
file(REMOVE_RECURSE "${scratch}")
