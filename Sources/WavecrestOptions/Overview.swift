// WavecrestOptions: the options of views, styles, routes and commands.
//
// An option is declared once, and that declaration drives the query parser, the command's flags,
// the help, the API description and the player's attributes.
//
// - An `Option` has a name, a line of help, and a `ValueKind`, which parses its text.
// - An `OptionSpec` is an option without its Swift type. A "table" is a list of them.
// - `Options` holds what one caller gave, checked against a table.
// - An `OptionError` names the option at fault. A "front end" (the HTTP service or the command)
//   words it, spelling the names as `barWidth` or as `--bar-width`.
