import WavecrestCommands

await Wavecrest.main()
