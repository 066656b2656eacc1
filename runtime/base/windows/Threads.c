#include "runtime/base/System.h"

#include <windows.h>

#include <process.h>
#include <stdlib.h>

struct Mutex {
  SRWLOCK handle;
};

Mutex *clc_mutex_create(void) {
  Mutex *mutex = malloc(sizeof *mutex);
  if (mutex)
    InitializeSRWLock(&mutex->handle);
  return mutex;
}

void clc_mutex_destroy(Mutex *mutex) { free(mutex); }

void clc_mutex_lock(Mutex *mutex) { AcquireSRWLockExclusive(&mutex->handle); }

void clc_mutex_unlock(Mutex *mutex) { ReleaseSRWLockExclusive(&mutex->handle); }

void clc_call_once(bool *isDone, void (*function)(void)) {
  static SRWLOCK lock = SRWLOCK_INIT;
  AcquireSRWLockExclusive(&lock);
  if (!*isDone)
    function();
  *isDone = true;
  ReleaseSRWLockExclusive(&lock);
}

unsigned clc_processor_count(void) {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwNumberOfProcessors;
}

typedef struct Queue {
  size_t next, count;
  ParallelStep *work, *finish;
  void *data;
  SRWLOCK lock;
} Queue;

static unsigned __stdcall serve(void *argument) {
  Queue *queue = argument;
  AcquireSRWLockExclusive(&queue->lock);
  while (queue->next < queue->count) {
    size_t index = queue->next++;
    ReleaseSRWLockExclusive(&queue->lock);
    queue->work(index, queue->data);
    AcquireSRWLockExclusive(&queue->lock);
    if (queue->finish)
      queue->finish(index, queue->data);
  }
  ReleaseSRWLockExclusive(&queue->lock);
  return 0;
}

/// A driver's compiler runs on it, and gets as much stack as on Linux.
static HANDLE startThread(Queue *queue) {
  return (HANDLE)_beginthreadex(NULL, 8 << 20, serve, queue, STACK_SIZE_PARAM_IS_A_RESERVATION,
                                NULL);
}

void clc_run_in_parallel(size_t count, unsigned threads, ParallelStep *work, ParallelStep *finish,
                         void *data) {
  size_t wanted = threads ? threads : clc_processor_count();
  if (wanted > count)
    wanted = count;

  Queue queue = {0, count, work, finish, data, SRWLOCK_INIT};
  HANDLE *others = wanted > 1 ? calloc(wanted - 1, sizeof *others) : NULL;
  size_t started = 0;
  while (others && started + 1 < wanted && (others[started] = startThread(&queue)) != NULL)
    ++started;
  serve(&queue);
  while (started > 0) {
    WaitForSingleObject(others[--started], INFINITE);
    CloseHandle(others[started]);
  }
  free(others);
}
