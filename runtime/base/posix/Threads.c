// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE // For sched_getaffinity.

#include "runtime/base/System.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct Mutex {
  pthread_mutex_t handle;
};

Mutex *clc_mutex_create(void) {
  Mutex *mutex = malloc(sizeof *mutex);
  if (mutex && pthread_mutex_init(&mutex->handle, NULL) == 0)
    return mutex;
  free(mutex);
  return NULL;
}

void clc_mutex_destroy(Mutex *mutex) {
  if (mutex)
    pthread_mutex_destroy(&mutex->handle);
  free(mutex);
}

void clc_mutex_lock(Mutex *mutex) { pthread_mutex_lock(&mutex->handle); }

void clc_mutex_unlock(Mutex *mutex) { pthread_mutex_unlock(&mutex->handle); }

void clc_call_once(bool *isDone, void (*function)(void)) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  if (__atomic_load_n(isDone, __ATOMIC_ACQUIRE))
    return;
  pthread_mutex_lock(&mutex);
  if (!*isDone)
    function();
  __atomic_store_n(isDone, true, __ATOMIC_RELEASE);
  pthread_mutex_unlock(&mutex);
}

unsigned clc_processor_count(void) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return (unsigned)CPU_COUNT(&allowed);
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

typedef struct Queue {
  size_t next, count;
  ParallelStep *work, *finish;
  void *data;
  pthread_mutex_t mutex;
} Queue;

static void *serve(void *argument) {
  Queue *queue = argument;
  pthread_mutex_lock(&queue->mutex);
  while (queue->next < queue->count) {
    size_t index = queue->next++;
    pthread_mutex_unlock(&queue->mutex);
    queue->work(index, queue->data);
    pthread_mutex_lock(&queue->mutex);
    if (queue->finish)
      queue->finish(index, queue->data);
  }
  pthread_mutex_unlock(&queue->mutex);
  return NULL;
}

void clc_run_in_parallel(size_t count, unsigned threads, ParallelStep *work, ParallelStep *finish,
                         void *data) {
  size_t wanted = threads ? threads : clc_processor_count();
  if (wanted > count)
    wanted = count;

  // This thread works too, so the steps get done even if no other can be started.
  Queue queue = {0, count, work, finish, data, PTHREAD_MUTEX_INITIALIZER};
  pthread_t *others = wanted > 1 ? calloc(wanted - 1, sizeof *others) : NULL;
  size_t started = 0;
  while (others && started + 1 < wanted &&
         pthread_create(&others[started], NULL, serve, &queue) == 0)
    ++started;
  serve(&queue);
  while (started > 0)
    pthread_join(others[--started], NULL);
  free(others);
  pthread_mutex_destroy(&queue.mutex);
}
