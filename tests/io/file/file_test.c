#include "support/test.h"

#include <tread/io/file.h>

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// Each test runs in an empty folder of its own.
static char folder[] = TREAD_BUILD_DIR "/file-test-XXXXXX";

static int visit_files(int (*visit)(const char *))
{
    DIR *listing = opendir(".");
    int count = 0;
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            count += visit == NULL || visit(entry->d_name) == 0;
        }
    }
    return listing != NULL && closedir(listing) == 0 ? count : -1;
}

static int count_files(void)
{
    return visit_files(NULL);
}

static int empty_folder(void **state __attribute__((unused)))
{
    return visit_files(remove) < 0;
}

static tread_output *start_writing(const char *path, const char *text)
{
    tread_output *output = NULL;
    assert_ok(tread_output_open(path, &output, &error));
    assert_ok(tread_output_write(output, text, strlen(text), &error));
    return output;
}

static void write_whole(const char *path, const char *text)
{
    assert_ok(tread_output_commit(start_writing(path, text), &error));
}

static void assert_holds(const char *path, const char *text)
{
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(tread_io_read(path, 100, &bytes, &size, &error));
    assert_int_equal(size, strlen(text));
    assert_string_equal(bytes, text);
    tread_io_free(bytes);
}

static unsigned permissions_of(const char *path)
{
    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    return file.st_mode & 0777;
}

TEST(reading_names_what_is_wrong)
{
    void *bytes = NULL;
    size_t size = 0;
    write_whole("five", "12345");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_fails(tread_io_read("none", 9, &bytes, &size, &error), TREAD_NOT_FOUND, "none: no such");
    assert_fails(tread_io_read("five", 4, &bytes, &size, &error), TREAD_LIMIT, "has 5 bytes");
    assert_fails(tread_io_read(".", 9, &bytes, &size, &error), TREAD_INVALID, "a folder");
    assert_fails(tread_io_read("pipe", 9, &bytes, &size, &error), TREAD_INVALID, "a pipe");
    assert_null(bytes);
    assert_ok(tread_io_read("five", 5, &bytes, &size, NULL));
    tread_io_free(bytes);
}

TEST(old_file_stays_until_the_commit)
{
    write_whole("out", "old");
    tread_output *output = start_writing("out", "newer");
    assert_ok(tread_output_flush(output, &error));
    assert_holds("out", "old");
    assert_ok(tread_output_commit(output, &error));
    assert_holds("out", "newer");
    assert_int_equal(count_files(), 1);
}

TEST(discarding_leaves_nothing)
{
    write_whole("out", "old");
    tread_output_discard(start_writing("out", "newer"));
    tread_output_discard(start_writing("other", "newer"));
    tread_output_discard(NULL);
    assert_holds("out", "old");
    assert_int_equal(count_files(), 1);
}

TEST(killed_writer_leaves_the_old_file)
{
    write_whole("out", "old");
    pid_t child = fork();
    if (child == 0) {
        tread_output_flush(start_writing("out", "newer"), NULL);
        raise(SIGKILL);
    }
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(WIFSIGNALED(ending));
    assert_holds("out", "old");
}

TEST(permissions_are_kept_or_follow_the_umask)
{
    mode_t before = umask(027);
    write_whole("out", "old");
    assert_int_equal(permissions_of("out"), 0640);
    assert_int_equal(chmod("out", 0766), 0);
    write_whole("out", "");
    umask(before);
    assert_int_equal(permissions_of("out"), 0766);
    assert_holds("out", "");
}

TEST(symbolic_links_are_followed)
{
    assert_int_equal(symlink("target", "near"), 0);
    assert_int_equal(symlink("./near", "far"), 0);
    write_whole("far", "made");
    assert_holds("target", "made");
    write_whole("far", "replaced");
    assert_holds("target", "replaced");
    assert_int_equal(count_files(), 3);
}

TEST(unwritable_paths_are_refused)
{
    tread_output *output = NULL;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_fails(tread_output_open("loop", &output, &error), TREAD_IO_FAILED, "loop: cannot be");
    assert_fails(tread_output_open("no/out", &output, &error), TREAD_IO_FAILED, "no/out: cannot");
    assert_fails(tread_output_open(".", &output, &error), TREAD_IO_FAILED, "directory");
    assert_fails(tread_output_open("", &output, &error), TREAD_INVALID, "path");
    assert_null(output);
    assert_int_equal(count_files(), 1);
}

TEST(failed_write_spoils_the_commit)
{
    write_whole("out", "old");
    tread_output *output = start_writing("out", "more than eight bytes");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, before.rlim_max});
    tread_status flushed = tread_output_flush(output, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_fails(flushed, TREAD_IO_FAILED, "out: cannot be written");
    assert_fails(tread_output_commit(output, &error), TREAD_IO_FAILED, "out: cannot be written");
    assert_holds("out", "old");
    assert_int_equal(count_files(), 1);
}

TEST(failed_rename_leaves_no_temporary)
{
    tread_output *output = start_writing("out", "new");
    assert_int_equal(mkdir("out", 0700), 0);
    assert_fails(tread_output_commit(output, &error), TREAD_IO_FAILED, "out: cannot be written");
    assert_int_equal(count_files(), 1);
}

TEST(pipe_is_written_directly)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reading_end = open("pipe", O_RDONLY | O_NONBLOCK);
    write_whole("pipe", "through");
    char text[16] = {0};
    assert_int_equal(read(reading_end, text, sizeof text - 1), 7);
    assert_string_equal(text, "through");
    close(reading_end);
}

TEST(file_behind_standard_output_is_added_to)
{
    write_whole("log", "first ");
    int log = open("log", O_WRONLY | O_APPEND);
    int saved = dup(STDOUT_FILENO);
    if (log < 0 || saved < 0) {
        fail();
        return;
    }
    fflush(stdout);
    dup2(log, STDOUT_FILENO);
    write_whole("log", "second");
    dup2(saved, STDOUT_FILENO);
    close(saved);
    close(log);
    assert_holds("log", "first second");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(reading_names_what_is_wrong, empty_folder),
        cmocka_unit_test_teardown(old_file_stays_until_the_commit, empty_folder),
        cmocka_unit_test_teardown(discarding_leaves_nothing, empty_folder),
        cmocka_unit_test_teardown(killed_writer_leaves_the_old_file, empty_folder),
        cmocka_unit_test_teardown(permissions_are_kept_or_follow_the_umask, empty_folder),
        cmocka_unit_test_teardown(symbolic_links_are_followed, empty_folder),
        cmocka_unit_test_teardown(unwritable_paths_are_refused, empty_folder),
        cmocka_unit_test_teardown(failed_write_spoils_the_commit, empty_folder),
        cmocka_unit_test_teardown(failed_rename_leaves_no_temporary, empty_folder),
        cmocka_unit_test_teardown(pipe_is_written_directly, empty_folder),
        cmocka_unit_test_teardown(file_behind_standard_output_is_added_to, empty_folder),
    };
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return 1;
    }
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return rmdir(folder) == 0 ? failed : 1;
}
