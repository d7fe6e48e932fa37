/* Prints what the library says, for comparing with another library. */

#include "dropin.h"

static void each_line(const psl_ctx_t *psl, void (*print)(const psl_ctx_t *, const char *))
{
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        char *exact;
        line[strcspn(line, "\n")] = '\0';
        exact = strdup(line);
        print(psl, exact);
        putchar('\n');
        free(exact);
    }
    free(line);
}

/* The offsets of the suffix and the domain, a digit for each type, and a digit for each end of the name as a Domain. */
static void print_name(const psl_ctx_t *psl, const char *name)
{
    const char *domain = psl_registrable_domain(psl, name), *dot;
    int type;
    printf("%ld %ld %d", (long)(psl_unregistrable_domain(psl, name) - name), domain ? (long)(domain - name) : -1L,
           psl_is_public_suffix(psl, name));
    for (type = 0; type < 8; type++)
        putchar('0' + psl_is_public_suffix2(psl, name, type));
    printf(" %d", psl_is_cookie_domain_acceptable(psl, name, name));
    for (dot = strchr(name, '.'); dot && dot[1]; dot = strchr(dot + 1, '.'))
        putchar('0' + psl_is_cookie_domain_acceptable(psl, name, dot + 1));
}

static void print_lower(const psl_ctx_t *unused, const char *text)
{
    char *lower = NULL;
    (void)unused;
    CHECK_FOR(text, psl_str_to_utf8lower(text, "utf-8", NULL, &lower) == PSL_SUCCESS && fputs(lower, stdout) >= 0);
    psl_free_string(lower);
}

void print_answers(const psl_ctx_t *psl)
{
    each_line(psl, print_name);
}

void print_lowered(void)
{
    each_line(NULL, print_lower);
}
