/* Threads that share one list, and the lists of psl_latest. */

#include "dropin.h"

#include <pthread.h>
#include <utime.h>

static const psl_ctx_t *shared;

static void *ask(void *wrong_answers)
{
    int round;
    for (round = 0; round < 50; round++) {
        psl_ctx_t *latest = psl_latest("threads.dat");
        *(int *)wrong_answers += !same(psl_registrable_domain(shared, "a.b.*.kobe.jp"), "b.*.kobe.jp") +
                                 (psl_suffix_wildcard_count(shared) <= 0) +
                                 psl_is_cookie_domain_acceptable(shared, "www.example.co.uk", "co.uk") +
                                 !same(psl_registrable_domain(latest, "a.b.threads.test"), "b.threads.test");
        psl_free(latest);
    }
    return NULL;
}

void test_threads(const char *list_path)
{
    const struct utimbuf future = {2100000000, 2100000000};
    psl_ctx_t *fresh = psl_load_file(list_path);
    pthread_t threads[8];
    int wrong_answers[COUNT(threads)] = {0};
    size_t at;
    shared = fresh;
    write_file("threads.dat", "threads.test\n");
    CHECK(utime("threads.dat", &future) == 0);
    for (at = 0; at < COUNT(threads); at++)
        CHECK(pthread_create(&threads[at], NULL, ask, &wrong_answers[at]) == 0);
    for (at = 0; at < COUNT(threads); at++)
        CHECK(pthread_join(threads[at], NULL) == 0 && wrong_answers[at] == 0);
    psl_free(fresh);
}
