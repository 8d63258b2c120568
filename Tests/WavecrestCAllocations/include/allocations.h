#pragma once

/// How many blocks this thread has asked for so far.
long wavecrest_allocation_count(void);
