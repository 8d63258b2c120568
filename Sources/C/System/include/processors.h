// Which processor a thread runs on.
#pragma once

int wavecrest_usable_processors(void);
int wavecrest_current_processor(void);

/// If this thread is on `crowded`, moves it that many processors on, and leaves it free to move.
void wavecrest_leave_processor(int crowded, int steps);
