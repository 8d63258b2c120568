#include "confinement.h"

#include <errno.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int wavecrest_die_with_parent(void) { return prctl(PR_SET_PDEATHSIG, SIGKILL); }

int wavecrest_make_non_dumpable(void) { return prctl(PR_SET_DUMPABLE, 0); }

bool wavecrest_has_seccomp(void) {
    // A kernel with filters gets as far as finding that there is none to read.
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) == -1 && errno == EFAULT;
}

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool wavecrest_has_landlock(void) { return landlock_version() >= 1; }

int wavecrest_landlock(const int *descriptors, int count) {
    struct landlock_ruleset_attr everything = {
        .handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
    int rules = syscall(SYS_landlock_create_ruleset, &everything, sizeof everything, 0);
    if (rules < 0) return -1;
    for (int i = 0; i < count; i++) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE,
            .parent_fd = descriptors[i]};
        // This fails for a file in memory, which Landlock leaves readable anyway.
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    int result = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (result == 0) result = syscall(SYS_landlock_restrict_self, rules, 0);
    close(rules);
    return result;
}
