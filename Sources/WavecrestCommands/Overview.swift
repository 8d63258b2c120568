// WavecrestCommands is the `wavecrest` program. `Wavecrest.main` picks a command by the first
// argument, and runs it.
//
// Terms:
//
//   command       One thing that the program does, such as `serve` or `peaks`. See `Command`.
//   flag          An option on the command line: the option `barWidth` is the flag `--bar-width`.
//   operand       An argument that is not a flag, such as a file's name, a URL or `-`.
//   setting       A value that configures the server or the decoders. It comes from a flag, a
//                 `WAVECREST_` variable or an env file. `Setting` has the table of them.
//   view command  A command that runs a view on files, with no server and no store. Each family of
//                 views in the catalog gets one; see `ViewCommand`.
//   form          Which view of a family is written, such as `svg` or `png`.
//
// Folders:
//
//   Arguments     Parsing of flags, and the help.
//   Audiowaveform The drop-in for that program: its flags, raw input and pictures.
//   Settings      Reading and checking of settings.
//   Serving       `serve`, and the commands that go with a server: `sign`, `token`, `health` and
//                 `openapi`.
//   Viewing       The view commands, and `check`, which has reports of its own.
