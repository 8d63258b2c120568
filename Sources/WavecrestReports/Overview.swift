// WavecrestReports words the results of `wavecrest check` and `wavecrest diff` for people and for
// CI services. It reads the typed results of those views, and returns text. It does no input or
// output.
//
// Terms:
//
//   finding    Whether one file kept to one limit, such as `maxTruePeak`, in words.
//   fault      A place in the audio that breaks a limit, such as a long silence.
//   outcome    A file's result as a whole: passed, failed or unreadable.
//   report     The text for all the files, in one of the forms that `CheckReport` lists. Those for
//              people begin with the totals, and only count the files that passed.
//
// File names and error messages may hold any text. Each form escapes them in its own way, so that
// they cannot be taken for markup, workflow commands or terminal codes.
