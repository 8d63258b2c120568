// The ways in which a process gives up rights.
#pragma once

#include <stdbool.h>

int wavecrest_die_with_parent(void);
int wavecrest_make_non_dumpable(void);

bool wavecrest_has_seccomp(void);
bool wavecrest_has_landlock(void);

/// Denies this process all files but those beneath `descriptors`, which it may read and run.
int wavecrest_landlock(const int *descriptors, int count);
