// WavecrestWeb: the player, the embed page and the playground.
//
// `files/` holds them as plain HTML, CSS and JavaScript modules, which the build compiles into the
// program. `WebFiles` hands them to the service, together with two modules that `OptionTables`
// generates from the Swift tables of styles and options.
//
// The player (`files/player.js`) is the element `<wavecrest-player>`. Its terms:
//
// - The controller holds one player's state. The other parts know it as `player`.
// - Peaks are the levels loaded from the service: an overview of the whole audio, and the detail
//   of a zoomed view.
// - The extent is the stretch of time that can be shown, and the viewport the part of it that is.
// - A place is a position from 0 to 1 across the viewport.
// - The stage owns the canvas. Its frame is one object with all that is needed to draw.
// - A lane is the row of levels of one channel, or of all channels merged.
// - A style (`player/styles/`) draws a lane. A feature (`player/features/`), such as markers or
//   zoom, adds behaviour. Each is a module that is fetched only when an attribute calls for it.
// - The core is all that the controller imports. `scripts/embed-web-files` joins it into one file.
//
// The playground (`files/index.html`, `files/playground/`) is the page at `/`.
