/* psl_str_to_utf8lower. */

#include "dropin.h"

#include <locale.h>

static const struct {
    const char *text, *encoding, *lower;
} rows[] = {
    {"", NULL, ""},
    {"WWW.Example.COM", "no such encoding", "www.example.com"},
    {"B\303\234CHER.de", "UTF-8", "b\303\274cher.de"},
    {"BU\314\210CHER.de", "utf-8", "b\303\274cher.de"},
    {"\357\274\243O\357\274\216UK", "utf-8", "co.uk"},
    {"\316\221\316\243", "utf-8", "\316\261\317\202"},
    {"B\334CHER.de", "iso-8859-1", "b\303\274cher.de"},
    {"\362\346", "KOI8-R", "\321\200\321\204"},
    {"\223\214\213\236.JP", "Shift_JIS", "\346\235\261\344\272\254.jp"},
    {"\340", "CP1255", "\327\220"},
    {"A\377.com", "utf-8", "a\357\277\275.com"},
    {"\334", "no such encoding", NULL},
    {"\334", "ASCII", NULL},
    {"a\202", "Shift_JIS", NULL},
};

/* A NULL result stands for PSL_ERR_TO_UTF8. */
static void check_lower(const char *text, const char *encoding, const char *wanted)
{
    char untouched[] = "", *lower = untouched;
    const psl_error_t outcome = wanted ? PSL_SUCCESS : PSL_ERR_TO_UTF8;
    CHECK_FOR(text, psl_str_to_utf8lower(text, encoding, NULL, NULL) == outcome);
    CHECK_FOR(text, psl_str_to_utf8lower(text, encoding, "tr", &lower) == outcome);
    CHECK_FOR(text, wanted ? lower != untouched && same(lower, wanted) : lower == untouched);
    if (lower != untouched)
        psl_free_string(lower);
}

void test_text(void)
{
    char *lower = NULL;
    char *long_text = repeated("", "\334", 5000, ""), *long_lower = repeated("", "\303\274", 5000, "");
    size_t row;
    for (row = 0; row < COUNT(rows); row++)
        check_lower(rows[row].text, rows[row].encoding, rows[row].lower);
    check_lower(long_text, "iso-8859-1", long_lower);
    free(long_text);
    free(long_lower);

    CHECK(setlocale(LC_CTYPE, "C.UTF-8") != NULL);
    check_lower("I\303\234", NULL, "i\303\274");
    CHECK(setlocale(LC_CTYPE, "C") != NULL);
    check_lower("I\303\234", NULL, NULL);

    CHECK(psl_str_to_utf8lower(NULL, NULL, NULL, &lower) == PSL_ERR_INVALID_ARG && !lower);
    CHECK(psl_str_to_utf8lower("\303\234", "utf-8", NULL, &lower) == PSL_SUCCESS);
    free(lower);
    psl_free_string(NULL);
}
